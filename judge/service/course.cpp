#include "judge/service/course.hpp"

#include "judge/model/errors.hpp"
#include "judge/service/course/data_folder.hpp"
#include "judge/service/problems/problem_dirs.hpp"
#include "judge/store/workers.hpp"

namespace judge {
namespace {

std::vector<Path> all_shelves(std::vector<Path> shelves, const Path& data) {
  for (const Path& shelf : shelves)
    if (!fs::exists(shelf)) throw InputError{"there is no folder of problems " + shelf.string(), Refusal::NotFound};
  shelves.push_back(data / "problems");
  return shelves;
}

}  // namespace

Course::Course(const Options& options)
    : data{fs::absolute(options.data)},
      shelves{all_shelves(options.shelves, data)},
      stop{options.stop},
      clock{options.clock},
      slots{options.workbench.jobs},
      submission_rate{options.submissions_per_minute, "submissions"},
      database{database_in(data)},
      bench{for_course(options.workbench, data, database)},
      catalog{database, bench, shelves, options.given},
      publisher{catalog, stop},
      dispatcher{database, catalog, bench.cache(), options.dispatch} {
  for (const Path& shelf : options.shelves) bench.keep_secret(shelf);
  if (!options.dispatch.daemon) return;
  database.require_writable();
  note_served_shelves(database, shelves);
}

void Course::require_language(const std::string& language) try {
  bench.toolchain(language);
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

bool Course::has_room() const { return fs::space(data).available >= 32 * kMiB; }

void Course::require_room() const {
  database.require_writable();
  if (!has_room())
    throw std::system_error{ENOSPC, std::generic_category(), "less than 32 MB are left for " + data.string()};
}

}  // namespace judge
