#include "judge/store/write_ahead_log.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <fstream>

#include "judge/model/errors.hpp"

namespace judge::store {
namespace {

// This byte of the header is 2 in a database that uses a log, and 1 in a backup.
constexpr int kWriteVersionAt = 18;
constexpr char kUsesLog = 2;

bool uses_log(const Path& database) {
  std::ifstream file{database, std::ios::binary};
  if (!file) return true;  // Opening it with SQLite will report that it cannot be read.
  file.seekg(kWriteVersionAt);
  return file.get() == kUsesLog;
}

}  // namespace

Path log_of(const Path& database) { return database.native() + "-wal"; }

// The log is made after the database, so it is looked for first.
void refuse_foreign_log(const Path& database) {
  std::error_code no_log;
  const auto log_size = fs::file_size(log_of(database), no_log);
  if (no_log || log_size == 0) return;
  if (!fs::exists(database))
    throw InputError{fmt::format(
        "{0} is missing, while its latest changes are still in {0}-wal. Move it back. To restore a backup or to start "
        "a new course instead, stop the daemon and use an empty folder",
        database.native())};
  if (!uses_log(database))
    throw InputError{fmt::format(
        "{0} has been replaced, and {0}-wal belongs to the file that was there before. Put that one back. To restore "
        "a backup instead, stop the daemon and copy the backup into an empty folder",
        database.native())};
}

OverwriteWatch::OverwriteWatch(const Connection& db) {
  db.check(sqlite3_file_control(db.handle(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file_)));
}

bool OverwriteWatch::is_overwritten() const {
  char version = 0;
  file_->pMethods->xRead(file_, &version, 1, kWriteVersionAt);
  return version != kUsesLog;
}

void keep_log_apart(const Connection& db) {
  sqlite3_db_config(db.handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
}

}  // namespace judge::store
