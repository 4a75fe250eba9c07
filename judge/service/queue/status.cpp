#include "judge/service/queue/status.hpp"

#include "judge/service/rights.hpp"
#include "judge/store/contests.hpp"
#include "judge/store/stranded.hpp"
#include "judge/store/workers.hpp"

namespace judge {
namespace {

std::vector<WorkerInfo> workers_of(Course& course, store::Connection& db) {
  if (!course.has_remote_workers) return {};
  return store::present_workers(db, now());
}

std::string why_nobody_takes(const std::string& language, const std::vector<WorkerInfo>& workers,
                             const std::optional<std::string>& broker_trouble) {
  if (broker_trouble) return "no worker can be reached: " + *broker_trouble;
  if (workers.empty()) return "no worker is connected that could judge " + language + "; start one";
  constexpr size_t kMostNamed = 3;
  Strings reasons;
  for (const WorkerInfo& worker : workers)
    if (worker.declined.contains(language) && reasons.size() < kMostNamed)
      reasons.push_back("on " + worker.name + ", " + worker.declined.at(language));
  if (reasons.empty()) return "no worker takes " + language + "; install it on one";
  return "no worker takes " + language + ": " + join(reasons, "; ");
}

void add_machines_troubles(Course& course, std::vector<Trouble>& troubles) {
  if (!course.has_disk_space())
    troubles.push_back({.summary = "the disk is nearly full, so intake is paused; free some space", .halts = true});
  if (const auto cache = course.judgehost.cache().trouble())
    troubles.push_back({.summary = "the cache cannot be written", .detail = cache->text, .halts = true});
  if (const auto obstacle = course.dispatcher.obstacle())
    troubles.push_back(
        {.summary = "jobs are waiting, because their results cannot be stored", .detail = *obstacle, .halts = true});
  if (const auto broker = course.broker_trouble())
    troubles.push_back({.summary = "the broker is lost, so workers on other machines get no jobs", .detail = *broker});
}

void add_queues_state(Course& course, ServiceStatus& status) {
  course.database.read([&](store::Connection& db) {
    status.jobs = store::queue_size(db);
    status.workers = workers_of(course, db);
    for (const auto& [reason, count] : store::stranded_counts(db))
      status.troubles.push_back({.summary = "no worker can run " + counted(count, "waiting job"), .detail = reason});
    const store::StrandedReasons reasons = store::stranded_reasons(db);
    for (const std::string& language : course.judgehost.languages().job_ids())
      status.stranded_languages += reasons.count(language);
  });
}

bool is_any_contest_frozen(Course& course) {
  if (course.database.loss()) return true;
  return std::ranges::any_of(course.database.read(store::all_contests),
                             [&](const Contest& contest) { return contest.is_frozen_at(course.clock()); });
}

}  // namespace

ServiceStatus read_status(Course& course, const Viewer& viewer) {
  ServiceStatus status{.trials = course.dispatcher.trials().size(),
                       .own_slots = course.slots,
                       .verdicts_given = course.dispatcher.verdicts_given(),
                       .problems = course.publisher.unsettled()};
  if (const auto loss = course.database.loss()) {
    status.troubles.push_back(
        {.summary = "the database's file is gone, so nothing is taken in", .detail = *loss, .halts = true});
  } else {
    add_machines_troubles(course, status.troubles);
    add_queues_state(course, status);
    const store::QueueSize executions = course.dispatcher.executions().size();
    status.jobs.queued += executions.queued;
    status.jobs.running += executions.running;
    status.free_disk = fs::space(course.data).available;
  }
  status.jobs.queued += status.trials.queued;
  status.jobs.running += status.trials.running;
  status.worker_count = status.workers.size();
  for (const WorkerInfo& worker : status.workers) status.remote_slots += worker.slots;
  const auto is_broken = [](const auto& problem) { return !problem.second.fault.empty(); };
  if (const auto broken = static_cast<size_t>(std::ranges::count_if(status.problems, is_broken)))
    status.troubles.push_back({.summary = counted(broken, "problem") + " cannot be published"});

  if (may(viewer, Action::ReadQueue)) return status;
  // Beside the public list of submissions, a count of verdicts would give each away, and so would its time in the
  // queue.
  if (is_any_contest_frozen(course)) {
    status.verdicts_given.clear();
    status.jobs = {};
    status.trials = {};
  }
  status.workers.clear();
  status.problems.clear();
  for (Trouble& trouble : status.troubles) trouble.detail.clear();
  return status;
}

void note_stranded_jobs(Course& course) {
  store::StrandedReasons reasons = course.dispatcher.stranded_revisions();
  Strings served;
  if (course.has_remote_workers && course.slots > 0) served = course.judgehost.installed_languages();
  const std::optional<std::string> broker_trouble = course.broker_trouble();
  const bool is_new = course.database.read([&](store::Connection& db) {
    const std::vector<WorkerInfo> workers = workers_of(course, db);
    if (!broker_trouble)
      for (const WorkerInfo& worker : workers) append(served, worker.languages);
    // Without workers elsewhere the daemon takes every job, and one in a language that it lacks ends as JE.
    if (course.has_remote_workers)
      for (const std::string& language : store::waiting_languages(db))
        if (!contains(served, language)) reasons[language] = why_nobody_takes(language, workers, broker_trouble);
    return reasons != store::stranded_reasons(db);
  });
  if (is_new) course.database.write([&](store::Connection& db) { store::set_stranded_reasons(db, reasons); });
}

}  // namespace judge
