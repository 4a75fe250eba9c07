#include "judge/cluster/remote_job_source.hpp"

#include "judge/cluster/protocol.hpp"
#include "judge/cluster/remote_job.hpp"
#include "judge/cluster/waiting.hpp"
#include "judge/files/hash.hpp"
#include "judge/grading/tasks/prerequisites.hpp"
#include "judge/wire/json.hpp"

namespace judge::cluster {

using namespace std::chrono_literals;

RemoteJobSource::RemoteJobSource(Broker& broker, const Cache& cache, Heartbeat heartbeat, TakesLanguage takes_language)
    : broker_{broker}, cache_{cache}, takes_language_{std::move(takes_language)}, heartbeat_{std::move(heartbeat)} {
  const auto on_ready = [this](const NatsMessage& message) { mark_ready(message.data); };
  const auto on_withdrawn = [this](const NatsMessage& message) { interrupt(message.data); };
  subscriptions_ = {broker_.subscribe(kReadySubject, /*threads=*/1, on_ready),
                    broker_.subscribe(kWithdrawnSubject, /*threads=*/1, on_withdrawn)};
  heartbeat_thread_ = std::jthread{[this](const std::stop_token& stop) { send_heartbeats(stop); }};
}

void RemoteJobSource::send_heartbeat() { broker_.publish(kHeartbeatSubject, heartbeat_to_json(heartbeat_)); }

void RemoteJobSource::send_heartbeats(const std::stop_token& stop) {
  do {
    const std::scoped_lock lock{mutex_};
    send_heartbeat();
    for (const auto& [id, held] : held_) broker_.publish(held.reply_subject, kInProgress);
  } while (!sleep_unless_stopped(stop, 1s));
}

Strings RemoteJobSource::update_languages(const Heartbeat& heartbeat) {
  const std::scoped_lock lock{mutex_};
  Strings lost = heartbeat_.worker.languages;
  std::erase_if(lost, [&](const std::string& language) { return contains(heartbeat.worker.languages, language); });
  heartbeat_.worker.languages = heartbeat.worker.languages;
  heartbeat_.worker.definitions = heartbeat.worker.definitions;
  heartbeat_.worker.declined = heartbeat.worker.declined;
  heartbeat_.not_installed = heartbeat.not_installed;
  send_heartbeat();
  return lost;
}

void RemoteJobSource::leave() {
  const std::scoped_lock lock{mutex_};
  heartbeat_.worker.slots = 0;
  send_heartbeat();
}

bool RemoteJobSource::is_leaving() {
  const std::scoped_lock lock{mutex_};
  return heartbeat_.worker.slots == 0;
}

void RemoteJobSource::mark_ready(const std::string& queue) {
  const std::scoped_lock lock{mutex_};
  if (contains(ready_queues_, queue)) return;
  const bool is_own_queue = std::ranges::any_of(heartbeat_.worker.definitions, [&](const auto& entry) {
    const auto& [language, fingerprint] = entry;
    return queue_of(language, fingerprint) == queue;
  });
  if (!is_own_queue) return;
  ready_queues_.push_back(queue);
  queue_ready_.notify_one();
}

void RemoteJobSource::interrupt(const std::string& lease) {
  const std::scoped_lock lock{mutex_};
  for (const auto& [id, held] : held_)
    if (held.lease == lease) held.give_way.request_stop();
}

std::optional<std::string> RemoteJobSource::wait_for_ready_queue(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  queue_ready_.wait(lock, stop, [&] { return !ready_queues_.empty(); });
  if (stop.stop_requested()) return {};
  std::string queue = std::move(ready_queues_.front());
  ready_queues_.pop_front();
  return queue;
}

std::optional<Job> RemoteJobSource::take(const std::stop_token& stop) {
  while (const auto queue = wait_for_ready_queue(stop)) {
    const auto connection = broker_.connection();
    if (!connection) continue;
    const auto delivery = connection->pull(kJobStream, *queue);
    if (!delivery) continue;
    mark_ready(*queue);  // It may hold more.
    if (auto job = accept(*delivery, stop)) return job;
  }
  return {};
}

std::optional<Job> RemoteJobSource::accept(const NatsMessage& delivery, const std::stop_token& stop) {
  constexpr int64_t kMostDeliveries = 5;
  Job job = hold(delivery);
  try {
    const auto notice = from_json<JobNotice>(delivery.data);
    set_lease(job, notice.lease);
    if (deliveries_of(delivery) > kMostDeliveries) throw std::runtime_error{"each worker that took this fell silent"};
    load_task(job, notice.task, stop);
    if (job.is<ExecuteJob>()) return job;
    const auto lacking = lacking_language(*job.task.revision, stop);
    if (!lacking) return job;
    hand_back(job, {.lacks = lacking});
  } catch (const sandbox::Cancelled&) {
    release(job);
  } catch (const std::exception& error) {
    fail(job, error);
  }
  return {};
}

Job RemoteJobSource::hold(const NatsMessage& delivery) {
  const std::scoped_lock lock{mutex_};
  ++last_id_;
  Job job{.id = last_id_};
  held_.emplace(job.id, HeldJob{.reply_subject = delivery.reply, .give_way = job.give_way});
  return job;
}

void RemoteJobSource::set_lease(Job& job, const std::string& lease) {
  job.lease = lease;
  const std::scoped_lock lock{mutex_};
  held_.at(job.id).lease = lease;
}

void RemoteJobSource::load_task(Job& job, const Hash& content, const std::stop_token& stop) {
  auto task = from_json<RemoteTask>(fetch_text(content));
  const bool has_same_languages = task.course_languages == heartbeat_.worker.course_languages;
  if (!has_same_languages || !takes_language_(task.language, stop)) throw sandbox::Cancelled{};
  if (!task.execution)
    job.task.revision = revisions_.get(task.manifest, [&] {
      return std::make_shared<const Revision>(from_json<Revision>(fetch_text(task.manifest)));
    });
  unpack_task(std::move(task), job);
}

std::optional<std::string> RemoteJobSource::lacking_language(const Revision& revision, const std::stop_token& stop) {
  for (const ProgramKind role : {ProgramKind::Checker, ProgramKind::Interactor, ProgramKind::Grader}) {
    if (!revision.programs.contains(role)) continue;
    const std::string& language = revision.programs.at(role).language;
    if (!takes_language_(language, stop)) return language;
  }
  return {};
}

std::optional<std::string> RemoteJobSource::request_with_retries(const std::string& subject, std::string_view data) {
  const Time deadline = now() + 1min;
  while (now() < deadline) {
    if (auto answer = request_from_daemon(broker_, subject, data)) return answer;
    if (is_leaving()) break;
    std::this_thread::sleep_for(200ms);
  }
  return {};
}

void RemoteJobSource::fetch(const Hash& content, const Fd& into) {
  const auto request = [this](const std::string& subject) { return request_with_retries(subject); };
  const bool found = download(request, content, [&](std::string_view piece) { write_all(into, piece); });
  if (!found) throw std::runtime_error{"the daemon does not have the file " + content};
}

std::string RemoteJobSource::fetch_text(const Hash& content) {
  const auto request = [this](const std::string& subject) { return request_with_retries(subject); };
  std::optional<std::string> text = download_text(request, content);
  if (!text) throw sandbox::Cancelled{};
  return std::move(*text);
}

void RemoteJobSource::progress(const Job& job, const TestResult& test) {
  if (job.is_live()) broker_.publish(progress_subject(job.lease), to_json(test));
}

bool RemoteJobSource::send_outcome(const std::string& lease, const RemoteOutcome& outcome) {
  const std::string text = to_json(outcome);
  const std::string run = random_hex(6);
  const size_t length = piece_size(broker_);
  for (size_t offset = 0; offset < text.size(); offset += length) {
    const OutcomePiece piece{.lease = lease, .run = run, .offset = offset, .total_size = text.size()};
    const auto answer = request_with_retries(outcome_subject(piece), std::string_view{text}.substr(offset, length));
    if (!answer) return false;
    if (status_in(*answer) != PieceStatus::More) break;
  }
  return true;
}

void RemoteJobSource::hand_back(const Job& job, const RemoteOutcome& outcome) {
  // A job has no lease if its notice could not be read. There is nothing to tell the daemon then.
  const bool is_done = job.lease.empty() || send_outcome(job.lease, outcome);
  const std::scoped_lock lock{mutex_};
  const auto held = held_.find(job.id);
  if (held == held_.end()) return;
  // Without an acknowledgement, JetStream gives the job out again.
  if (is_done) broker_.publish(held->second.reply_subject, kAcknowledged);
  held_.erase(held);
}

void RemoteJobSource::finish(const Job& job, JobResult result) { hand_back(job, remote_outcome_of(std::move(result))); }

void RemoteJobSource::release(const Job& job) { hand_back(job, RemoteOutcome{}); }

void RemoteJobSource::fail(const Job& job, const std::exception& error) {
  const std::string reason = "on " + heartbeat_.worker.name + ", " + error.what();
  if (dynamic_cast<const NotInstalled*>(&error)) {
    hand_back(job, {.not_installed = reason});
    return;
  }
  broker_.log(prefixed("a job failed here: ", message_of(error)));
  if (!failed_job_must_wait(error, cache_)) {
    hand_back(job, {.error = reason});
    return;
  }
  hand_back(job, {.obstacle = reason});
  std::this_thread::sleep_for(3s);  // The job is due again before that, so another worker can take it.
}

}  // namespace judge::cluster
