#include "judge/cluster/remote_dispatcher.hpp"

#include "judge/cluster/first_release.hpp"
#include "judge/cluster/protocol.hpp"
#include "judge/cluster/remote_job.hpp"
#include "judge/cluster/waiting.hpp"
#include "judge/cluster/worker_changes.hpp"
#include "judge/wire/json.hpp"

namespace judge::cluster {

using namespace std::chrono_literals;

namespace {

constexpr Millis kPollInterval = 20ms;

std::string subject_of(const Job& job) { return job.task.revision ? job.task.revision->id : "Judge0's API"; }

size_t free_slots_in(const std::string& queue, const CountByQueue& slots, const CountByQueue& jobs) {
  const size_t all = slots.at(queue);
  const size_t taken = jobs.contains(queue) ? jobs.at(queue) : 0;
  return all > taken ? all - taken : 0;
}

size_t free_slots(const CountByQueue& slots, const CountByQueue& jobs) {
  size_t free = 0;
  for (const auto& [queue, count] : slots) free += free_slots_in(queue, slots, jobs);
  return free;
}

/// A language has a second queue while workers of release 1.0 are there. They get what the others have no room for.
std::string choose_queue(const CountByQueue& slots, const CountByQueue& jobs, const std::string& preferred) {
  std::string chosen = slots.contains(preferred) ? preferred : slots.begin()->first;
  for (const auto& [queue, count] : slots) {
    if (free_slots_in(queue, slots, jobs) == 0) continue;
    if (queue == preferred) return preferred;
    chosen = queue;
  }
  return chosen;
}

}  // namespace

RemoteDispatcher::RemoteDispatcher(Course& course, Broker& broker, const CourseLanguages& languages, Millis lease)
    : dispatcher_{course.dispatcher},
      languages_{languages},
      broker_{broker},
      lease_{lease},
      upkeep_interval_{std::min<Millis>(lease / 2, 5s)},
      workers_{course.database, lease},
      files_{broker, course.judgehost},
      definitions_{files_.serve(languages.json())},
      stream_{broker, lease} {
  // Most of these threads wait for a commit, and the more wait together, the fewer commits there are.
  constexpr size_t kSenders = 8;
  constexpr size_t kReceivers = 16;
  subscriptions_ = {
      broker_.subscribe(kHeartbeatSubject, /*threads=*/1, [this](const NatsMessage& m) { on_heartbeat(m); }),
      broker_.subscribe(kProgressSubjects, /*threads=*/1, [this](const NatsMessage& m) { on_progress(m); }),
      broker_.subscribe(kOutcomeSubjects, kReceivers, [this](const NatsMessage& m) { on_outcome(m); })};
  for (size_t i = 0; i < kSenders; ++i) senders_.emplace_back([this](const std::stop_token& stop) { send_jobs(stop); });
  job_watcher_ = std::jthread{[this](const std::stop_token& stop) { watch_jobs(stop); }};
  stream_watcher_ = std::jthread{[this](const std::stop_token& stop) { watch_stream(stop); }};
}

RemoteDispatcher::~RemoteDispatcher() {
  senders_.clear();
  job_watcher_ = {};
  stream_watcher_ = {};
  subscriptions_.clear();
  for (const auto& [lease, sent] : sent_) dispatcher_.release(sent.job);
}

void RemoteDispatcher::drain(const std::stop_token& give_up) {
  for (std::jthread& sender : senders_) sender.request_stop();
  withdraw_if([](const SentJob& sent) { return sent.job.is<ExplainJob>(); });
  while (!give_up.stop_requested() && broker_.connection() && has_jobs_out())
    std::this_thread::sleep_for(kPollInterval);
}

CountByQueue RemoteDispatcher::jobs_by_queue() const {
  CountByQueue jobs;
  for (const auto& [lease, sent] : sent_) ++jobs[sent.queue];
  return jobs;
}

bool RemoteDispatcher::has_jobs_out() {
  const std::scoped_lock lock{mutex_};
  return !sent_.empty();
}

std::set<std::string> RemoteDispatcher::queues_in_use() {
  std::set<std::string> queues;
  const std::scoped_lock lock{mutex_};
  for (const auto& [lease, sent] : sent_)
    if (sent.sequence) queues.insert(sent.queue);
  return queues;
}

void RemoteDispatcher::update_sent(const std::string& lease, const std::function<void(SentJob&)>& change) {
  const std::scoped_lock lock{mutex_};
  const auto found = sent_.find(lease);
  if (found != sent_.end()) change(found->second);
}

void RemoteDispatcher::log_rarely(const Message& message) {
  if (now() < last_logged_at_.load() + 1min) return;
  last_logged_at_ = now();
  broker_.log(message);
}

std::optional<Job> RemoteDispatcher::job_for_free_slot() {
  if (!stream_.works()) return {};
  const Slots slots = workers_.slots();
  Strings languages;
  Strings for_executions;  // Workers of release 1.0 get none.
  {
    const std::scoped_lock lock{mutex_};
    if (sent_.size() + reserved_slots_ >= slots.total) return {};
    const CountByQueue jobs = jobs_by_queue();
    for (const auto& [language, queues] : slots.by_language) {
      if (free_slots(queues, jobs) > reserved_slots_) languages.push_back(language);
      const std::string own = languages_.queue(language);
      if (queues.contains(own) && free_slots_in(own, queues, jobs) > reserved_slots_)
        for_executions.push_back(language);
    }
    ++reserved_slots_;
  }
  std::optional<Job> job = dispatcher_.poll(languages, for_executions);
  const std::scoped_lock lock{mutex_};
  --reserved_slots_;
  if (!job) return {};
  const std::string& language = job->task.language;
  std::string queue = languages_.queue(language);
  if (!job->is<ExecuteJob>()) queue = choose_queue(slots.by_language.at(language), jobs_by_queue(), queue);
  sent_.emplace(job->lease, SentJob{.job = *job, .queue = queue});
  return job;
}

void RemoteDispatcher::send(const Job& job) {
  std::string queue;
  {
    const std::scoped_lock lock{mutex_};
    if (!sent_.contains(job.lease)) return;  // It has been withdrawn already.
    queue = sent_.at(job.lease).queue;
  }
  const bool is_for_first_release = queue != languages_.queue(job.task.language);
  if (is_for_first_release && !first_release_can_judge(job.task)) {
    leave_for_newer_worker(job);
    return;
  }
  const FileServer::ServedFile manifest = job.task.revision ? files_.serve_manifest(*job.task.revision) : nullptr;
  RemoteTask task = remote_task_of(job, manifest ? manifest->hash : "");
  task.course_languages = languages_.hash();
  const FileServer::ServedFile task_file = files_.serve(to_json(task));
  update_sent(job.lease, [&](SentJob& sent) {
    sent.task = task_file;
    sent.manifest = manifest;
  });
  const uint64_t sequence = stream_.send(queue, to_json(JobNotice{.lease = job.lease, .task = task_file->hash}));
  update_sent(job.lease, [&](SentJob& sent) { sent.sequence = sequence; });
  broker_.publish(kReadySubject, queue);
}

void RemoteDispatcher::leave_for_newer_worker(const Job& job) {
  {
    const std::scoped_lock lock{mutex_};
    if (!sent_.contains(job.lease)) return;
    sent_.erase(job.lease);
  }
  const std::string reason =
      "jobs for " + subject_of(job) + " need more than workers of release 1.0 can do; upgrade those";
  log_rarely(reason);
  dispatcher_.strand(job, reason);
}

void RemoteDispatcher::send_jobs(const std::stop_token& stop) {
  while (const auto job = dispatcher_.await([this] { return job_for_free_slot(); }, stop)) {
    try {
      send(*job);
      dispatcher_.wake();  // Another sender may have given up on a slot that this one had reserved.
    } catch (const BrokerError&) {
      withdraw(*job);  // The stream's next check says what is wrong.
    } catch (const std::exception& error) {
      log_rarely(prefixed("cannot send out a job: ", message_of(error)));
      withdraw(*job);
      sleep_unless_stopped(stop, 1s);
    }
  }
}

void RemoteDispatcher::on_heartbeat(const NatsMessage& message) {
  const Heartbeat heartbeat = heartbeat_from_json(message.data);
  const Hash& its_languages = heartbeat.worker.course_languages;
  const bool follows_earlier_daemon = !its_languages.empty() && its_languages != languages_.hash();
  if (follows_earlier_daemon) return;  // It is about to notice.
  const AdmittedWorker worker = languages_.admit(heartbeat);
  const auto before = workers_.update(worker.info);
  if (!before) return;
  for (const std::string& line : describe_changes(worker, *before)) broker_.log(line);
  dispatcher_.wake();
  workers_.save();
}

void RemoteDispatcher::on_progress(const NatsMessage& message) {
  const auto test = from_json<TestResult>(message.data);
  const std::scoped_lock lock{mutex_};
  const auto found = sent_.find(lease_in_progress(message));
  if (found != sent_.end()) dispatcher_.progress(found->second.job, test);
}

void RemoteDispatcher::on_outcome(const NatsMessage& message) {
  const OutcomePiece piece = outcome_piece_in(message);
  PieceStatus status = PieceStatus::Unknown;
  std::optional<SentJob> complete;
  {
    const std::scoped_lock lock{mutex_};
    if (const auto found = sent_.find(piece.lease); found != sent_.end()) {
      std::string& outcome = found->second.outcomes[piece.run];
      if (outcome.size() == piece.offset) outcome += message.data;  // Otherwise it is a repeat.
      status = outcome.size() < piece.total_size ? PieceStatus::More : PieceStatus::Last;
      if (status == PieceStatus::Last) {
        complete = std::move(found->second);
        sent_.erase(found);
      }
    }
  }
  if (complete) {
    dispatcher_.wake();
    record_outcome(complete->job, complete->outcomes.at(piece.run));
  }
  broker_.publish(message.reply, answer_with(status));
}

void RemoteDispatcher::record_outcome(const Job& job, const std::string& json) try {
  auto outcome = from_json<RemoteOutcome>(json);
  if (outcome.error) throw std::runtime_error{*outcome.error};
  if (outcome.lacks) {
    const std::string problem = subject_of(job);
    log_rarely("jobs for " + problem + " wait for a worker that also has " + *outcome.lacks +
               ", to check their output");
    dispatcher_.strand(job, "checking the output of " + problem + " takes " + *outcome.lacks +
                                ", which the workers lack; install it on one");
  } else if (outcome.not_installed) {
    log_rarely("jobs for " + subject_of(job) + " wait for a worker that has all it needs: " + *outcome.not_installed);
    dispatcher_.strand(job, *outcome.not_installed);
  } else if (outcome.obstacle) {
    log_rarely("jobs wait for a worker that can write its files: " + *outcome.obstacle);
    dispatcher_.strand(job, *outcome.obstacle);
  } else if (auto result = result_in(std::move(outcome), job)) {
    dispatcher_.finish(job, std::move(*result));
  } else {
    dispatcher_.release(job);
  }
} catch (const std::exception& error) {
  dispatcher_.fail(job, error);
}

void RemoteDispatcher::withdraw_if(const std::function<bool(const SentJob&)>& matches) {
  std::vector<SentJob> withdrawn;
  {
    const std::scoped_lock lock{mutex_};
    for (const auto& [lease, sent] : sent_)
      if (matches(sent)) withdrawn.push_back(sent);
    for (const SentJob& sent : withdrawn) sent_.erase(sent.job.lease);
  }
  for (const SentJob& sent : withdrawn) dispatcher_.release(sent.job);
  if (!withdrawn.empty()) dispatcher_.wake();
  for (const SentJob& sent : withdrawn) {
    broker_.publish(kWithdrawnSubject, sent.job.lease);
    if (sent.sequence) stream_.remove(*sent.sequence);
  }
}

void RemoteDispatcher::withdraw(const Job& job) {
  withdraw_if([&](const SentJob& sent) { return sent.job.lease == job.lease; });
}

/// A job leaves the stream only after its outcome is here, so one that is out and not there has been lost.
void RemoteDispatcher::withdraw_lost_jobs() {
  std::map<std::string, uint64_t> sequences;
  {
    const std::scoped_lock lock{mutex_};
    for (const auto& [lease, sent] : sent_)
      if (sent.sequence) sequences[lease] = *sent.sequence;
  }
  std::set<std::string> lost;
  for (const auto& [lease, sequence] : sequences)
    if (!stream_.holds(sequence, lease)) lost.insert(lease);
  // Their numbers may be other jobs' by now, so nothing is to be removed from the stream.
  for (const std::string& lease : lost) update_sent(lease, [](SentJob& sent) { sent.sequence.reset(); });
  withdraw_if([&](const SentJob& sent) { return lost.contains(sent.job.lease); });
}

void RemoteDispatcher::withdraw_jobs_without_worker() {
  const Slots slots = workers_.slots();
  withdraw_if([&](const SentJob& sent) { return !slots.has_worker_for(sent.job.task.language, sent.queue); });
}

void RemoteDispatcher::watch_stream(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  constexpr Millis kIntervalWhileBroken = 500ms;
  Clock::time_point worked_at = Clock::now();
  Clock::time_point checked_at;
  while (!sleep_unless_stopped(stop, kPollInterval)) {
    const Millis interval = stream_.works() ? upkeep_interval_ : kIntervalWhileBroken;
    if (Clock::now() < checked_at + interval) continue;
    checked_at = Clock::now();
    try {
      const bool works = stream_.check(queues_in_use());
      if (works) {
        dispatcher_.wake();
        withdraw_lost_jobs();
        worked_at = Clock::now();
      }
    } catch (const std::exception& error) {
      if (broker_.connection()) log_rarely(message_of(error));
    }
    // No worker can get the jobs that are out, and one that has them already has had its time.
    const bool is_broken_for_a_lease = Clock::now() > worked_at + lease_ && !stream_.works();
    if (is_broken_for_a_lease) withdraw_if([](const SentJob&) { return true; });
  }
}

void RemoteDispatcher::watch_jobs(const std::stop_token& stop) {
  constexpr Millis kAnnounceInterval = 500ms;
  Time saved_at = now();
  Time announced_at = now();
  while (!sleep_unless_stopped(stop, kPollInterval)) {
    try {
      withdraw_if([](const SentJob& sent) { return sent.job.give_way.stop_requested(); });
      if (now() > announced_at + kAnnounceInterval) {
        announced_at = now();
        withdraw_jobs_without_worker();
        // Nobody else announces a redelivery, and a worker may have missed the first announcement.
        for (const std::string& queue : queues_in_use()) broker_.publish(kReadySubject, queue);
      }
      if (now() > saved_at + upkeep_interval_) {
        saved_at = now();
        workers_.save();
      }
    } catch (const std::exception&) {
      continue;  // Whoever needs the disk next says what is wrong.
    }
  }
}

}  // namespace judge::cluster
