#include "judge/service/queue/dispatcher.hpp"

namespace judge {
namespace {

using namespace std::chrono_literals;

constexpr Millis kObstacleLasts = 5s;
constexpr Millis kObstacleIsNewAfter = 30s;
constexpr Millis kRetryDelay = 2s;

}  // namespace

Dispatcher::Dispatcher(store::Database& database, Catalog& catalog, const Cache& cache, Options options)
    : cache_{cache},
      options_{std::move(options)},
      stored_{database, catalog, options_, [this](SubmissionId id) { events_.finished(id); }},
      executions_{database, options_.log},
      lease_keeper_{[this](const std::stop_token& stop) { keep_watch(stop); }} {}

void Dispatcher::wake() {
  const std::scoped_lock lock{mutex_};
  ++wakes_;
  changed_.notify_all();
}

void Dispatcher::wake_and_preempt_feedback() {
  wake();
  const std::scoped_lock lock{mutex_};
  for (const auto& [lease, held] : held_)
    if (held.explains) held.give_way.request_stop();
}

std::optional<std::string> Dispatcher::obstacle() const {
  const std::scoped_lock lock{mutex_};
  if (now() - obstacle_seen_ >= kObstacleLasts) return {};
  return obstacle_;
}

void Dispatcher::note_obstacle(const std::exception& error) {
  const std::scoped_lock lock{mutex_};
  if (options_.log && now() - obstacle_seen_ > kObstacleIsNewAfter)
    options_.log(std::string{"jobs must wait: "} + error.what());
  obstacle_ = error.what();
  obstacle_seen_ = now();
}

std::optional<Job> Dispatcher::take(const std::stop_token& stop) {
  const auto poll_own_languages = [this] {
    store::AmongLanguages among;
    if (own_languages_) among = own_languages_();
    return poll(among, among);
  };
  return await(poll_own_languages, stop);
}

std::optional<Job> Dispatcher::await(const std::function<std::optional<Job>()>& attempt, const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (!stop.stop_requested()) {
    const uint64_t seen = wakes_;
    lock.unlock();
    if (auto job = attempt()) return job;
    lock.lock();
    // Nobody announces a job whose delay is over, or one that another process added.
    changed_.wait_for(lock, stop, 200ms, [&] { return wakes_ != seen; });
  }
  return {};
}

// On the course's side, trials and stored jobs take turns, so that neither can keep the other waiting.
std::array<JobQueue*, 3> Dispatcher::queues_in_turn(Turns::Side first) {
  std::array<JobQueue*, 3> queues{&stored_, &trials_, &executions_};
  if (trials_go_first_) std::swap(queues[0], queues[1]);
  if (first == Turns::Side::Executions) std::ranges::rotate(queues, queues.end() - 1);
  return queues;
}

std::optional<Job> Dispatcher::poll(const store::AmongLanguages& among,
                                    const store::AmongLanguages& for_executions) try {
  std::unique_lock lock{mutex_};
  const Turns::Side first = turns_.first();
  const std::array<JobQueue*, 3> queues = queues_in_turn(first);
  lock.unlock();
  for (JobQueue* queue : queues) {
    std::optional<Job> job = queue->take(queue == &executions_ ? for_executions : among);
    if (!job) continue;
    const Turns::Side side = job->is<ExecuteJob>() ? Turns::Side::Executions : Turns::Side::Course;
    lock.lock();
    turns_.begin(side, /*out_of_turn=*/side != first);
    if (side == Turns::Side::Course) trials_go_first_ = queue == &stored_;
    held_.emplace(job->lease, Held{.id = job->id,
                                   .side = side,
                                   .explains = job->is<ExplainJob>(),
                                   .give_way = job->give_way,
                                   .slice = {.among = among, .began = now()}});
    return job;
  }
  return {};
} catch (const std::exception& error) {
  note_obstacle(error);
  return {};
}

JobQueue& Dispatcher::queue_of(const Job& job) {
  if (job.is<RunJob>()) return trials_;
  if (job.is<ExecuteJob>()) return executions_;
  return stored_;
}

bool Dispatcher::others_wait(const store::AmongLanguages& among) {
  if (trials_.has_waiting(among)) return true;
  {
    const std::scoped_lock lock{mutex_};
    if (turns_.held_by(Turns::Side::Executions) > 0) return false;
  }
  return executions_.has_waiting(among);
}

void Dispatcher::progress(const Job& job, const TestResult& test) try {
  if (job.is_live()) events_.test_done(job.submission, test);
  if (!options_.daemon) return;
  const std::optional<TimeSlice> slice = note_test(job, test);
  if (slice && stored_.should_give_way(job, *slice, others_wait(slice->among))) ask_to_give_way(job);
} catch (const std::exception& error) {
  note_obstacle(error);
}

std::optional<TimeSlice> Dispatcher::note_test(const Job& job, const TestResult& test) {
  const std::scoped_lock lock{mutex_};
  if (!held_.contains(job.lease)) return {};
  Held& held = held_.at(job.lease);
  // A worker that took over from a silent one reports them again.
  if (std::ranges::count(held.slice.tests, test.name, &TestResult::name) > 0) return {};
  held.slice.tests.push_back(test);
  if (held.gives_way || now() < held.slice.began + StoredJobs::kShortSlice) return {};
  return held.slice;
}

void Dispatcher::ask_to_give_way(const Job& job) {
  {
    const std::scoped_lock lock{mutex_};
    if (held_.contains(job.lease)) held_.at(job.lease).gives_way = true;
  }
  job.give_way.request_stop();
}

void Dispatcher::finish(const Job& job, JobResult result) {
  queue_of(job).finish(job, std::move(result));
  let_go(job);
  const std::scoped_lock lock{mutex_};
  if (job.task.revision) stranded_.erase(job.task.revision->hash);
}

void Dispatcher::fail(const Job& job, const std::exception& error) {
  if (failed_job_must_wait(error, cache_)) {
    note_obstacle(error);
    hand_back(job, [&](JobQueue& queue) { queue.put_back(job, kRetryDelay); });
  } else {
    hand_back(job, [&](JobQueue& queue) { queue.fail(job, error.what()); });
  }
}

void Dispatcher::release(const Job& job) {
  const std::vector<TestResult> tests = tests_to_keep(job);
  if (tests.empty())
    hand_back(job, [&](JobQueue& queue) { queue.put_back(job, 0ms); });
  else
    hand_back(job, [&](JobQueue&) { stored_.set_aside(job, tests); });
  wake();
}

std::vector<TestResult> Dispatcher::tests_to_keep(const Job& job) {
  const std::scoped_lock lock{mutex_};
  const auto held = held_.find(job.lease);
  if (held == held_.end() || !held->second.gives_way) return {};
  return held->second.slice.tests;
}

void Dispatcher::strand(const Job& job, const std::string& reason) {
  hand_back(job, [&](JobQueue& queue) { queue.put_back(job, kRetryDelay); });
  const std::scoped_lock lock{mutex_};
  if (job.task.revision) stranded_[job.task.revision->hash] = reason;
}

std::map<Hash, std::string> Dispatcher::stranded_revisions() const {
  const std::scoped_lock lock{mutex_};
  return stranded_;
}

void Dispatcher::hand_back(const Job& job, const std::function<void(JobQueue&)>& step) {
  try {
    step(queue_of(job));
  } catch (const std::exception& error) {
    note_obstacle(error);
  }
  let_go(job);
}

void Dispatcher::let_go(const Job& job) {
  {
    const std::scoped_lock lock{mutex_};
    if (const auto held = held_.extract(job.lease))
      turns_.end(held.mapped().side, std::chrono::steady_clock::now() - held.mapped().since);
  }
  if (!job.is<ExecuteJob>()) events_.finished(job.submission);
}

void Dispatcher::recover() {
  if (stored_.recover()) wake();
}

void Dispatcher::stop_lost_jobs(const std::map<std::string, int64_t>& jobs) {
  if (jobs.empty()) return;
  const Strings leases = stored_.lost(jobs);
  const std::scoped_lock lock{mutex_};
  for (const std::string& lease : leases)
    if (const auto held = held_.find(lease); held != held_.end()) held->second.give_way.request_stop();
}

void Dispatcher::keep_watch(const std::stop_token& stop) {
  const Millis renewal_period = options_.lease / 4;
  const Millis pause = std::min<Millis>(renewal_period, 1s);
  const auto is_stopped = [&] { return stop.stop_requested(); };
  Time renewed = now();
  std::unique_lock lock{mutex_};
  while (!changed_.wait_for(lock, stop, pause, is_stopped)) {
    std::map<std::string, int64_t> held;
    for (const auto& [lease, job] : held_)
      if (job.id) held[lease] = job.id;
    lock.unlock();
    try {
      if (!held.empty() && now() - renewed >= renewal_period) {
        stored_.renew(held);
        renewed = now();
      }
      stop_lost_jobs(held);
      recover();
    } catch (const std::exception& error) {
      note_obstacle(error);
    }
    lock.lock();
  }
}

}  // namespace judge
