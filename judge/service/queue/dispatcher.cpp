#include "judge/service/queue/dispatcher.hpp"

namespace judge {

using namespace std::chrono_literals;

Dispatcher::Dispatcher(store::Database& database, Catalog& catalog, const Cache& cache, Options options)
    : cache_{cache},
      options_{std::move(options)},
      stored_{database, catalog, options_, [this](SubmissionId id) { events_.finished(id); }},
      watchman_{[this](const std::stop_token& stop) { keep_watch(stop); }} {}

void Dispatcher::wake() {
  const std::scoped_lock lock{mutex_};
  ++wakes_;
  changed_.notify_all();
}

void Dispatcher::make_way() {
  wake();
  const std::scoped_lock lock{mutex_};
  for (const auto& [lease, held] : held_)
    if (held.explains) held.give_way.request_stop();
}

std::optional<std::string> Dispatcher::obstacle() const {
  const std::scoped_lock lock{mutex_};
  return now() - obstacle_seen_ < 5s ? std::optional{obstacle_} : std::nullopt;
}

void Dispatcher::note_obstacle(const std::exception& error) {
  const std::scoped_lock lock{mutex_};
  if (options_.log && now() - obstacle_seen_ > 30s) options_.log(std::string{"jobs must wait: "} + error.what());
  obstacle_ = error.what();
  obstacle_seen_ = now();
}

std::optional<Job> Dispatcher::take(const std::stop_token& stop) {
  return await([this] { return poll(own_languages_ ? own_languages_() : store::AmongLanguages{}); }, stop);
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

// Trials and stored jobs take turns, so that neither can keep the other waiting.
std::optional<Job> Dispatcher::poll(const store::AmongLanguages& among) try {
  std::array<JobQueue*, 2> queues{&stored_, &trials_};
  if (takes_++ % 2) std::ranges::reverse(queues);
  for (JobQueue* queue : queues) {
    std::optional<Job> job = queue->take(among);
    if (!job) continue;
    const std::scoped_lock lock{mutex_};
    held_.emplace(job->lease, Held{.id = job->id,
                                   .explains = job->is<ExplainJob>(),
                                   .give_way = job->give_way,
                                   .stint = {.among = among, .began = now()}});
    return job;
  }
  return {};
} catch (const std::exception& error) {
  note_obstacle(error);
  return {};
}

JobQueue& Dispatcher::queue_of(const Job& job) {
  if (job.is<RunJob>()) return trials_;
  return stored_;
}

void Dispatcher::progress(const Job& job, const TestResult& test) try {
  if (job.is_live()) events_.test_done(job.submission, test);
  if (!options_.daemon) return;
  std::unique_lock lock{mutex_};
  const auto found = held_.find(job.lease);
  if (found == held_.end()) return;
  // A worker that took over from a silent one reports them again.
  if (std::ranges::count(found->second.stint.tests, test.name, &TestResult::name)) return;
  found->second.stint.tests.push_back(test);
  if (found->second.gives_way || now() < found->second.stint.began + StoredJobs::kShortStint) return;
  const Stint stint = found->second.stint;
  lock.unlock();
  if (!stored_.should_give_way(job, stint, trials_.has_waiting(stint.among))) return;
  lock.lock();
  if (held_.contains(job.lease)) held_.at(job.lease).gives_way = true;
  lock.unlock();
  job.give_way.request_stop();
} catch (const std::exception& error) {
  note_obstacle(error);
}

void Dispatcher::finish(const Job& job, JobResult result) {
  queue_of(job).finish(job, std::move(result));
  let_go(job);
  const std::scoped_lock lock{mutex_};
  stranded_.erase(job.task.revision->hash);
}

void Dispatcher::fail(const Job& job, const std::exception& error) {
  const bool must_wait = is_disk_full(error) || cache_.trouble();
  if (must_wait) note_obstacle(error);
  hand_back(job, [&](JobQueue& queue) { must_wait ? queue.put_back(job, 2s) : queue.fail(job, error.what()); });
}

void Dispatcher::release(const Job& job) {
  std::vector<TestResult> tests;
  {
    const std::scoped_lock lock{mutex_};
    if (const auto held = held_.find(job.lease); held != held_.end() && held->second.gives_way)
      tests = std::move(held->second.stint.tests);
  }
  hand_back(job, [&](JobQueue& queue) { tests.empty() ? queue.put_back(job, 0ms) : stored_.set_aside(job, tests); });
  wake();
}

void Dispatcher::strand(const Job& job, const std::string& reason) {
  hand_back(job, [&](JobQueue& queue) { queue.put_back(job, 2s); });
  const std::scoped_lock lock{mutex_};
  stranded_[job.task.revision->hash] = reason;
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
    held_.erase(job.lease);
  }
  events_.finished(job.submission);
}

void Dispatcher::recover() {
  if (stored_.recover()) wake();
}

void Dispatcher::stop_lost_jobs(const std::map<std::string, int64_t>& jobs) {
  const Strings leases = jobs.empty() ? Strings{} : stored_.lost(jobs);
  const std::scoped_lock lock{mutex_};
  for (const std::string& lease : leases)
    if (const auto held = held_.find(lease); held != held_.end()) held->second.give_way.request_stop();
}

void Dispatcher::keep_watch(const std::stop_token& stop) {
  Time renewed = now();
  std::unique_lock lock{mutex_};
  while (
      !changed_.wait_for(lock, stop, std::min<Millis>(options_.lease / 4, 1s), [&] { return stop.stop_requested(); })) {
    std::map<std::string, int64_t> held;
    for (const auto& [lease, job] : held_)
      if (job.id) held[lease] = job.id;
    lock.unlock();
    try {
      if (!held.empty() && now() - renewed >= options_.lease / 4) {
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
