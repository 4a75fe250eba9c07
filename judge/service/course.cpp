#include "judge/service/course.hpp"

#include "judge/model/errors.hpp"
#include "judge/service/course/data_folder.hpp"
#include "judge/service/problems/problem_dirs.hpp"
#include "judge/store/workers.hpp"
#include "judge/worker/workers.hpp"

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
  if (!has_workers || !database.read([&](store::Connection& db) { return store::some_worker_has(db, language); }))
    throw;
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

void judge_here(Course& course, const std::vector<SubmissionId>& ids, const OnProgress& on_progress,
                store::JobKind kind) {
  using namespace std::chrono_literals;
  std::mutex mutex;
  std::condition_variable_any changed;
  bool news = false;
  const auto subscription = course.dispatcher.events().listen(Events::kEverySubmission, {.on_finished = [&] {
                                                                const std::scoped_lock lock{mutex};
                                                                news = true;
                                                                changed.notify_one();
                                                              }});
  const Workers workers{course.bench, course.dispatcher};

  std::vector<SubmissionId> left = ids;
  while (true) {
    left = course.database.read([&](store::Connection& db) { return store::unfinished(db, left, kind); });
    if (on_progress) on_progress(ids.size() - left.size(), ids.size());
    if (left.empty()) return;
    if (course.stop.stop_requested()) throw sandbox::Cancelled{};
    if (const auto obstacle = course.dispatcher.obstacle()) throw std::runtime_error{*obstacle};
    // A long list is not worth reading again after every verdict.
    std::this_thread::sleep_for(left.size() / 20 * 1ms);

    std::unique_lock lock{mutex};
    const bool heard = changed.wait_for(lock, course.stop, 250ms, [&] { return std::exchange(news, false); });
    lock.unlock();
    // Another command that had them may have ended.
    if (!heard && workers.busy() == 0) {
      course.database.write([&](store::Connection& db) { store::adopt_jobs(db, left, *course.dispatcher.runner()); });
      course.dispatcher.wake();
    }
  }
}

}  // namespace judge
