#include "judge/service/course.hpp"

#include "judge/model/errors.hpp"
#include "judge/service/course/data_folder.hpp"
#include "judge/service/problems/problem_dirs.hpp"
#include "judge/store/workers.hpp"

namespace judge {
namespace {

std::vector<Path> all_problem_dirs(std::vector<Path> problem_dirs, const Path& data) {
  for (const Path& problem_dir : problem_dirs)
    if (!fs::exists(problem_dir))
      throw InputError{"there is no folder of problems " + problem_dir.string(), Refusal::NotFound};
  problem_dirs.push_back(data / "problems");
  return problem_dirs;
}

}  // namespace

Course::Course(const Options& options)
    : data{fs::absolute(options.data)},
      problem_dirs{all_problem_dirs(options.problem_dirs, data)},
      stop{options.stop},
      clock{options.clock},
      slots{options.judgehost.jobs},
      submission_rate{options.submissions_per_minute, "submissions"},
      database{database_in(data)},
      judgehost{for_course(options.judgehost, data, database)},
      catalog{database, judgehost, problem_dirs, options.given},
      publisher{catalog, stop},
      dispatcher{database, catalog, judgehost.cache(), options.dispatch},
      send_to_platforms{options.send_to_platforms} {
  for (const Path& problem_dir : options.problem_dirs) judgehost.keep_secret(problem_dir);
  if (!options.dispatch.daemon) return;
  database.require_writable();
  note_served_problem_dirs(database, problem_dirs);
}

void Course::require_language(const std::string& language) try {
  judgehost.toolchain(language);
} catch (const InputError&) {
  const bool worker_has_it =
      has_remote_workers && database.read([&](store::Connection& db) { return store::some_worker_has(db, language); });
  if (!worker_has_it) throw;
}

bool Course::has_language(const std::string& language) try {
  require_language(language);
  return true;
} catch (const InputError&) {
  return false;
}

bool Course::has_disk_space() const { return fs::space(data).available >= 32 * kMiB; }

void Course::require_writable_disk() const {
  database.require_writable();
  if (!has_disk_space())
    throw std::system_error{ENOSPC, std::generic_category(), "less than 32 MB are left for " + data.string()};
}

}  // namespace judge
