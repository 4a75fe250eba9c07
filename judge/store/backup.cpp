#include "judge/store/backup.hpp"

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"

namespace judge::store {
namespace {

/// By SQLite's file header: our application id, and not in WAL mode as a database in use is.
bool is_backup(const Path& file) {
  constexpr size_t kWriteVersion = 18;
  constexpr size_t kApplicationId = 68;
  const std::string header = read_all(open_regular(file, UINT64_MAX), 100);
  return header.empty() ||
         (header.size() == 100 && header[kWriteVersion] == 1 && header.substr(kApplicationId, 4) == "JUDG");
}

}  // namespace

void back_up(const Database& database, const Path& target) {
  if (fs::exists(target) && !is_backup(target))
    throw InputError{target.string() + " is there, and is not a backup; choose another name", Refusal::Conflict};
  const Path folder = fs::absolute(target).parent_path();
  if (::access(folder.c_str(), W_OK) != 0)
    throw InputError{"cannot write to " + folder.string() + "; choose a folder of your own"};

  const Path draft = folder / (".backup-" + random_hex(8));
  try {
    const Fd file = Fd::open(draft, O_WRONLY | O_CREAT | O_EXCL, 0600);
    Connection{database.file()}.run("VACUUM INTO ?", {draft.native()});
    sandbox::check(::fsync(file.get()), "cannot write", target.native());
    fs::rename(draft, target);
    ::fsync(Fd::open(folder, O_RDONLY).get());
  } catch (...) {
    ::unlink(draft.c_str());
    throw;
  }
}

}  // namespace judge::store
