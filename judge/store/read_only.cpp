#include "judge/store/read_only.hpp"

#include <sqlite3.h>

#include "judge/model/errors.hpp"
#include "judge/store/schema.hpp"
#include "judge/store/untouched.hpp"
#include "judge/store/write_ahead_log.hpp"

namespace judge::store {
namespace {

std::vector<Path> files_of_database(const Path& database) {
  return {database, log_of(database), database.native() + "-shm"};
}

/// Page by page, so that damage in one place does not keep the rest from being read.
void copy_pages(Connection& from, const Path& target) {
  const Connection to{target};
  to.script("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF");
  sqlite3_backup* copying = sqlite3_backup_init(to.handle(), "main", from.handle(), "main");
  if (!copying) to.check(sqlite3_errcode(to.handle()));
  constexpr int kAllPages = -1;
  const int status = sqlite3_backup_step(copying, kAllPages);
  sqlite3_backup_finish(copying);
  to.check(status);
}

}  // namespace

std::optional<std::string> obstacle_to_writing(const Path& database) {
  if (::access(database.c_str(), F_OK) != 0) return {};
  std::vector<Path> needed{fs::absolute(database).parent_path()};
  append(needed, files_of_database(database));
  for (const Path& path : needed) {
    if (::access(path.c_str(), W_OK) == 0) continue;
    const int error = errno;
    if (error != ENOENT) return path.string() + " cannot be written (" + std::generic_category().message(error) + ")";
  }
  return {};
}

PrivateCopy::PrivateCopy(const Path& database) try {
  for (const Path& part : files_of_database(database))
    if (::access(part.c_str(), R_OK) != 0 && errno != ENOENT)
      throw InputError{"cannot read " + part.string() + "; run this as its owner, or ask for a backup", Remedy::BackUp};
  fs::create_directory(file().parent_path());
  fs::permissions(file().parent_path(), fs::perms::owner_all);
  read_untouched(database, [&](Connection& original) {
    is_course(original);  // If it is no database, this throws, and the error names it and not the copy.
    fs::remove(file());
    copy_pages(original, file());
  });
  Connection copy{file()};
  copy.script("PRAGMA synchronous = OFF");
  const bool is_migrated_here = is_from_older_judge(copy);
  migrate(copy, database);
  // The migration has made up an id for the course, and the next copy would get a different one.
  if (is_migrated_here) copy.run("UPDATE course SET id = NULL");
} catch (const std::system_error& error) {
  if (!is_disk_full(error)) throw;
  throw std::runtime_error{database.string() +
                           " is read-only, so it is read through a copy, for which the temporary folder has no room; "
                           "set TMPDIR to a larger one"};
}

}  // namespace judge::store
