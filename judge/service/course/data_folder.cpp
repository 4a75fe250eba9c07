#include "judge/service/course/data_folder.hpp"

#include <fmt/core.h>

#include "judge/files/mounts.hpp"
#include "judge/model/errors.hpp"
#include "judge/store/backup.hpp"
#include "judge/store/contents.hpp"

namespace judge {
namespace {

/// Returns where a file that backups carry is, if the course has it. One that is in the folder already stays.
Path restore_file(const std::string& name, const Path& data, store::Database& database) {
  Path file = data / name;
  const std::optional<std::string> backed_up =
      database.read([&](store::Connection& db) { return store::backed_up_file(db, name); });
  if (!backed_up) return file;
  if (!fs::exists(file)) {
    file = database.file().parent_path() / name;
    write_file(file, *backed_up);
    sandbox::check(::fsync(Fd::open(file, O_RDONLY).get()), "cannot write", file.native());
    ::fsync(Fd::open(file.parent_path(), O_RDONLY).get());
  }
  if (!database.why_read_only()) database.write([&](store::Connection& db) { store::forget_backed_up_file(db, name); });
  return file;
}

}  // namespace

Path database_in(const Path& data) {
  Path file = data / "judge.db";
  if (::access(file.c_str(), F_OK) == 0) return file;
  std::error_code error;
  if (fs::create_directories(data, error)) fs::permissions(data, fs::perms::owner_all);
  if (!error && ::access(data.c_str(), W_OK | X_OK) != 0) error = {errno, std::generic_category()};
  if (error)
    throw InputError{"cannot keep data in " + data.string() + ": " + error.message() + "; choose another data folder",
                     Remedy::ChooseDataFolder};
  return file;
}

Judgehost::Options for_course(Judgehost::Options options, const Path& data, store::Database& database) {
  options.jobs = std::max<size_t>(options.jobs, 1);  // For preparing problems.
  options.secrets.push_back(data);
  if (database.why_read_only()) {
    const Path copy = database.file().parent_path();
    options.secrets.push_back(copy);
    if (options.cache == data / "cache") options.cache = copy / "cache";
  }
  restore_file("judge0.yaml", data, database);
  if (const Path languages = restore_file("languages.yaml", data, database); fs::exists(languages))
    options.more_languages.push_back(languages);
  options.fetch = [&database](const Hash& content, const Fd& into) {
    database.read([&](store::Connection& db) { store::copy_content(db, content, into); });
  };
  return options;
}

Messages warnings_about_folder(const Path& data, const store::Database& database) {
  Messages warnings;
  if (const std::string type = file_system_of(data); is_network_file_system(type))
    warnings.emplace_back(
        fmt::format(
            "{} is on a network file system ({}). The database needs locks and shared memory that work only on one "
            "machine's own disk, so it can be damaged there. Keep backups here, and move the data folder to a local "
            "disk",
            data.native(), type),
        Remedy::ChooseDataFolder);
  if (const auto& cause = database.why_read_only())
    warnings.emplace_back("the course is read-only: " + *cause + ". It takes no work until that is made writable");
  return warnings;
}

}  // namespace judge
