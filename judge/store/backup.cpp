#include "judge/store/backup.hpp"

#include <sys/stat.h>

#include <cstdio>

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/store/holdings.hpp"
#include "judge/store/offers.hpp"
#include "judge/store/schema.hpp"
#include "judge/store/untouched.hpp"

namespace judge::store {
namespace {

std::string column_for(const std::string& carried) {
  return carried == "judge0.yaml" ? "judge0_languages" : "languages";
}

constexpr const char* kDraftName = "draft.db";

[[noreturn]] void refuse_to_replace(const Path& target, const std::string& cause) {
  throw InputError{target.string() + " " + cause + "; choose another name, or replace it", Remedy::Replace,
                   Refusal::Conflict};
}

/// By its name alone: to open and close a database would drop this process's locks on it.
bool is_part_of_course(const Path& file) {
  const Path real = fs::weakly_canonical(fs::absolute(file));
  const Path folder = real.parent_path();
  const Strings course_files{"judge.db", "judge.db-wal", "judge.db-shm", "processes.lock"};
  if (!contains(course_files, real.filename().native())) return false;
  return fs::exists(folder / "judge.db-wal") || fs::exists(folder / "processes.lock");
}

/// By SQLite's file header: our application id, and not in WAL mode as a database in use is.
bool is_backup(const Path& file) {
  constexpr size_t kHeaderSize = 100;
  constexpr size_t kWriteVersionOffset = 18;
  constexpr char kWithoutLog = 1;
  constexpr size_t kApplicationIdOffset = 68;
  const std::string header = read_all(open_regular(file, UINT64_MAX), kHeaderSize);
  if (header.size() != kHeaderSize) return false;
  return header[kWriteVersionOffset] == kWithoutLog && header.substr(kApplicationIdOffset).starts_with("JUDG");
}

bool has_bytes(const Path& file) { return fs::exists(file) && fs::file_size(file) > 0; }

Path new_draft_folder(const Path& target) {
  Path folder = fs::absolute(target).parent_path() / (".backup-" + random_hex(8));
  sandbox::check(::mkdir(folder.c_str(), 0700), "cannot write", target.native());
  return folder;
}

void add_extras(const Path& file, const BackupExtras& extras) {
  Connection db{file};
  db.script("PRAGMA synchronous = OFF; BEGIN");
  for (const std::string& problem : extras.offered) add_restored_offer(db, problem);
  for (const auto& [name, bytes] : extras.files)
    db.run("UPDATE course SET " + column_for(name) + " = ?", {Blob{bytes}});
  db.run("COMMIT");
}

/// Throws an InputError unless the draft has all that the backup at the target has.
void require_to_lose_nothing(const Path& target, const Path& draft) {
  std::optional<Holdings> earlier;
  try {
    read_untouched(target, [&](Connection& db) {
      if (!is_from_newer_judge(db)) earlier = holdings_of(db);
    });
  } catch (const std::runtime_error& error) {
    refuse_to_replace(target, std::string{"is a backup that cannot be read ("} + error.what() + ")");
  }
  if (!earlier) refuse_to_replace(target, "is a backup from a newer judge");

  Holdings fresh;
  read_untouched(draft, [&](Connection& db) { fresh = holdings_of(db); });
  if (!are_of_one_course(*earlier, fresh)) refuse_to_replace(target, "is the backup of another course");
  if (const Strings lacking = lacking_in(fresh, *earlier); !lacking.empty())
    refuse_to_replace(target, "has more in it than this course: " + join(lacking, ", "));
}

}  // namespace

void require_place_for_backup(const Path& target, bool replace) {
  const Path folder = fs::absolute(target).parent_path();
  if (is_part_of_course(target))
    throw InputError{target.string() + " is part of a course, and not a backup; choose another name",
                     Refusal::Conflict};
  if (fs::exists(target) && !fs::is_regular_file(target))
    throw InputError{target.string() + " is not a regular file; name the file to write", Refusal::Conflict};
  // It is not made, since it may be a disk that has not been mounted.
  if (!fs::exists(folder)) throw InputError{"there is no folder " + folder.string() + "; make it, or choose another"};
  if (::access(folder.c_str(), W_OK) != 0 || !fs::is_directory(folder))
    throw InputError{"cannot write to " + folder.string() + "; choose a folder of your own"};
  if (!replace && has_bytes(target) && !is_backup(target)) refuse_to_replace(target, "is there, and is not a backup");
}

BackupDraft::BackupDraft(const Database& database, Path target, const BackupExtras& extras)
    : target_{std::move(target)}, folder_{new_draft_folder(target_)} {
  const Path draft = folder_.path() / kDraftName;
  const Fd file = Fd::open(draft, O_WRONLY | O_CREAT | O_EXCL, 0600);
  try {
    Connection{database.file()}.run("VACUUM INTO ?", {draft.native()});
    add_extras(draft, extras);
  } catch (const std::system_error& error) {
    throw std::system_error{error.code(), "cannot write " + target_.string()};
  }
  sandbox::check(::fsync(file.get()), "cannot write", target_.native());
  ::posix_fadvise(file.get(), 0, 0, POSIX_FADV_DONTNEED);  // So that the checks read the disk, and not memory.

  read_untouched(draft, [&](Connection& db) {
    const std::string fault = db.one<std::string>("PRAGMA integrity_check(1)").value_or("");
    if (fault != "ok")
      throw std::runtime_error{"the copy of the course is unsound (" + fault + "), so " + target_.string() +
                               " is as it was; check both disks, and if this comes again, restore the last backup"};
    damage_ = find_damage(db);
  });
}

void BackupDraft::commit(bool replace) const {
  const Path draft = folder_.path() / kDraftName;
  require_place_for_backup(target_, replace);
  if (!replace && has_bytes(target_)) require_to_lose_nothing(target_, draft);
  sandbox::check(::rename(draft.c_str(), target_.c_str()), "cannot write", target_.native());
  const Fd target_folder = Fd::open(folder_.path().parent_path(), O_RDONLY);
  ::fsync(target_folder.get());
}

std::optional<std::string> backed_up_file(Connection& db, const std::string& name) {
  return db.one<std::string>("SELECT " + column_for(name) + " FROM course");
}

void forget_backed_up_file(Connection& db, const std::string& name) {
  db.run("UPDATE course SET " + column_for(name) + " = NULL");
}

}  // namespace judge::store
