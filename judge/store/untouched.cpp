#include "judge/store/untouched.hpp"

#include "judge/model/errors.hpp"
#include "judge/store/write_ahead_log.hpp"

namespace judge::store {
namespace {

/// What lies beside a database. Opened in the usual way, even to read, SQLite would make both files and write to one.
struct SideFiles {
  bool log = false, index = false;
  std::optional<fs::file_time_type> written;  ///< The database's. It is noted only if no lock keeps writers away.

  bool operator==(const SideFiles&) const = default;
};

SideFiles side_files_of(const Path& file) {
  SideFiles found{.log = fs::exists(log_of(file)), .index = fs::exists(file.native() + "-shm")};
  if (!found.log || !found.index) found.written = fs::last_write_time(file);
  return found;
}

Connection open_untouched(const Path& file, const SideFiles& beside) {
  if (!beside.log) return Connection::reader(file, "immutable=1");
  Connection db = Connection::reader(file, beside.index ? "readonly_shm=1" : "vfs=unix-none");
  keep_log_apart(db);
  if (!beside.index) db.script("PRAGMA locking_mode = EXCLUSIVE");  // That builds the log's index in memory.
  return db;
}

}  // namespace

void read_untouched(const Path& database, const std::function<void(Connection&)>& read) {
  constexpr int kMostAttempts = 20;
  const Path file = fs::canonical(database);
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    const SideFiles before = side_files_of(file);
    try {
      Connection db = open_untouched(file, before);
      db.run("BEGIN");
      read(db);
    } catch (const std::runtime_error&) {
      if (side_files_of(file) == before) throw;
      continue;
    }
    if (side_files_of(file) == before) return;
  }
  throw InputError{database.string() + " keeps changing while it is read; ask its owner for a backup", Remedy::BackUp};
}

}  // namespace judge::store
