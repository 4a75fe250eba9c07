#include "judge/store/sqlite.hpp"

#include <sqlite3.h>

#include "judge/files/suspension.hpp"

namespace judge::store {
namespace {

struct Binder {
  sqlite3_stmt* statement;
  int place;

  int operator()(std::monostate) const { return sqlite3_bind_null(statement, place); }
  int operator()(int64_t number) const { return sqlite3_bind_int64(statement, place, number); }
  int operator()(double number) const { return sqlite3_bind_double(statement, place, number); }
  int operator()(const std::string& text) const {
    return sqlite3_bind_text64(statement, place, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8);
  }
  int operator()(Blob blob) const {
    const char* bytes = blob.bytes.empty() ? "" : blob.bytes.data();  // A null pointer would bind NULL.
    return sqlite3_bind_blob64(statement, place, bytes, blob.bytes.size(), SQLITE_STATIC);
  }
};

/// The last to close a database locks all of it, to move the log into it.
int close_database(sqlite3* handle) {
  const SuspensionGuard guard;
  return sqlite3_close_v2(handle);
}

}  // namespace

bool Row::is_null() const { return sqlite3_column_type(statement_, column_) == SQLITE_NULL; }

void Row::read_one(int64_t& value) {
  value = sqlite3_column_int64(statement_, column_);
  ++column_;
}

void Row::read_one(double& value) {
  value = sqlite3_column_double(statement_, column_);
  ++column_;
}

void Row::read_one(std::string& value) {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_, column_));
  value.assign(bytes ? bytes : "", static_cast<size_t>(sqlite3_column_bytes(statement_, column_)));
  ++column_;
}

Connection::Connection(const Path& file) : Connection{file, file, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE} {}

Connection Connection::reader(const Path& file, const std::string& parameters) {
  std::string escaped = replace_all(file, "%", "%25");
  escaped = replace_all(escaped, "?", "%3F");
  escaped = replace_all(escaped, "#", "%23");
  return {file, "file://" + escaped + "?" + parameters, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI};
}

Connection::Connection(Path file, const std::string& name, int flags)
    : file_{std::move(file)}, wait_{std::make_unique<Wait>(Wait{.file = file_})}, handle_{nullptr, close_database} {
  sqlite3* raw = nullptr;
  const int status = sqlite3_open_v2(name.c_str(), &raw, flags | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(raw);
  check(status);
  const auto on_busy = [](void* context, int earlier_calls) {
    Wait& wait = *static_cast<Wait*>(context);
    if (earlier_calls == 0) wait.current.emplace(wait.file);
    return wait.current->goes_on() ? 1 : 0;
  };
  sqlite3_busy_handler(raw, on_busy, wait_.get());
}

void Connection::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  const bool is_from_system = status == SQLITE_IOERR || status == SQLITE_CANTOPEN;
  const int cause = is_from_system ? sqlite3_system_errno(handle()) : 0;
  const bool is_out_of_space = status == SQLITE_FULL || cause == ENOSPC || cause == EDQUOT || cause == EFBIG;
  if (is_out_of_space) throw std::system_error{ENOSPC, std::generic_category(), "cannot write " + file_.string()};
  if (status == SQLITE_BUSY) throw std::runtime_error{why_locked(file_)};
  const char* remedy = status == SQLITE_CORRUPT ? "; check the disk, and restore a backup" : "";
  throw std::runtime_error{file_.string() + ": " + sqlite3_errmsg(handle()) + remedy};
}

void Connection::script(const std::string& sql) const {
  check(sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr));
}

int64_t Connection::run(const std::string& sql, const Values& values) {
  each(sql, values, [](Row&) {});
  return sqlite3_changes64(handle());
}

void Connection::each(const std::string& sql, const Values& values, const std::function<void(Row&)>& visit) {
  auto prepared = statements_.find(sql);
  if (prepared == statements_.end()) {
    sqlite3_stmt* raw = nullptr;
    check(sqlite3_prepare_v2(handle(), sql.c_str(), -1, &raw, nullptr));
    prepared = statements_.emplace(sql, Statement{raw, sqlite3_finalize}).first;
  }
  const Statement running{prepared->second.get(), sqlite3_reset};  // It is reset, and kept for the next call.
  int place = 1;
  for (const Value& value : values) {
    check(std::visit(Binder{.statement = running.get(), .place = place}, value.held));
    ++place;
  }
  int status = sqlite3_step(running.get());
  while (status == SQLITE_ROW) {
    Row row{running.get()};
    visit(row);
    status = sqlite3_step(running.get());
  }
  check(status);
}

int64_t Connection::last_id() const { return sqlite3_last_insert_rowid(handle()); }
bool Connection::in_transaction() const { return !sqlite3_get_autocommit(handle()); }

Transaction::~Transaction() {
  if (db_.in_transaction()) sqlite3_exec(db_.handle(), "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace judge::store
