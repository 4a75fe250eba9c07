#include "judge/cluster/remote_job_source.hpp"

#include <fmt/format.h>

#include "judge/cluster/protocol.hpp"
#include "judge/cluster/remote_job.hpp"
#include "judge/files/hash.hpp"
#include "judge/wire/json.hpp"

namespace judge::cluster {

using namespace std::chrono_literals;

Courier::Courier(Broker& broker, const Cache& cache, WorkerInfo self, Takes takes)
    : broker_{broker}, cache_{cache}, takes_{std::move(takes)}, self_{std::move(self)} {
  subscriptions_ = {broker_.listen("judge.ready", 1, [this](const NatsMessage& message) { expect(message.data); }),
                    broker_.listen("judge.withdrawn", 1, [this](const NatsMessage& message) {
                      const std::scoped_lock lock{mutex_};
                      for (const auto& [id, held] : held_)
                        if (held.lease == message.data) held.give_way.request_stop();
                    })};
  watchman_ = std::jthread{[this](const std::stop_token& stop) { keep_watch(stop); }};
}

void Courier::keep_watch(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  do {
    broker_.tell("judge.workers", to_json(self_));
    for (const auto& [id, held] : held_) broker_.tell(held.delivery.reply, kInProgress);
  } while (!std::condition_variable_any{}.wait_for(lock, stop, 1s, [&] { return stop.stop_requested(); }));
}

Strings Courier::offer_languages(const WorkerInfo& worker) {
  const std::scoped_lock lock{mutex_};
  Strings lost = std::exchange(self_.languages, worker.languages);
  std::erase_if(lost, [&](const std::string& language) { return contains(worker.languages, language); });
  self_.definitions = worker.definitions;
  self_.declined = worker.declined;
  broker_.tell("judge.workers", to_json(self_));
  return lost;
}

void Courier::leave() {
  const std::scoped_lock lock{mutex_};
  self_.slots = 0;
  broker_.tell("judge.workers", to_json(self_));
}

void Courier::expect(const std::string& queue) {
  const auto is_it = [&](const auto& own) { return queue_of(own.first, own.second) == queue; };
  const std::scoped_lock lock{mutex_};
  if (contains(promising_, queue) || std::ranges::none_of(self_.definitions, is_it)) return;
  promising_.push_back(queue);
  changed_.notify_one();
}

std::optional<Job> Courier::take(const std::stop_token& stop) {
  while (true) {
    std::unique_lock lock{mutex_};
    if (!changed_.wait(lock, stop, [&] { return !promising_.empty(); }) || stop.stop_requested()) return {};
    const std::string queue = promising_.front();
    promising_.pop_front();
    lock.unlock();
    const auto connection = broker_.connection();
    const auto delivery = connection ? connection->pull(kJobStream, queue) : std::nullopt;
    if (!delivery) continue;
    expect(queue);
    if (auto job = accept(*delivery, stop)) return job;
  }
}

std::optional<Job> Courier::accept(const NatsMessage& delivery, const std::stop_token& stop) {
  constexpr int64_t kMostDeliveries = 5;
  Job job;
  std::unique_lock lock{mutex_};
  Held& held = held_.emplace(job.id = ++last_id_, Held{delivery, "", job.give_way}).first->second;
  try {
    const auto notice = from_json<JobNotice>(delivery.data);
    held.lease = job.lease = notice.lease;
    lock.unlock();
    if (deliveries_of(delivery) > kMostDeliveries) throw std::runtime_error{"each worker that took this fell silent"};
    const auto text = text_of(notice.task);
    if (!text) throw sandbox::Cancelled{};  // The daemon no longer wants it.
    auto task = from_json<RemoteTask>(*text);
    if (task.course_languages != self_.course_languages || !takes_(task.language, stop)) throw sandbox::Cancelled{};
    job.task.revision = revision_of(task.manifest);
    unpack_task(std::move(task), job);
    for (const auto& [duty, program] : job.task.revision->programs) {
      if (duty < Duty::Checker || takes_(program.language, stop)) continue;
      hand_back(job, {.lacks = program.language});
      return {};
    }
    return job;
  } catch (const std::exception& error) {
    if (lock) lock.unlock();
    dynamic_cast<const sandbox::Cancelled*>(&error) ? release(job) : fail(job, error);
    return {};
  }
}

std::optional<std::string> Courier::insist(const std::string& subject, std::string_view data) {
  for (const Time deadline = now() + 1min; now() < deadline; std::this_thread::sleep_for(200ms)) {
    if (auto answer = ask_once(broker_, subject, data)) return answer;
    if (const std::scoped_lock lock{mutex_}; self_.slots == 0) break;
  }
  return {};
}

void Courier::fetch(const Hash& content, const Fd& into) {
  const auto ask = [this](const std::string& subject) { return insist(subject, ""); };
  if (!download(ask, content, [&](std::string_view piece) { write_all(into, piece); }))
    throw std::runtime_error{"the daemon does not have the file " + content};
}

std::optional<std::string> Courier::text_of(const Hash& content) {
  return download_text([this](const std::string& subject) { return insist(subject, ""); }, content);
}

std::shared_ptr<const Revision> Courier::revision_of(const Hash& manifest) {
  constexpr size_t kMostKept = 64;
  if (const std::scoped_lock lock{mutex_}; revisions_.contains(manifest)) return revisions_.at(manifest);
  const auto text = text_of(manifest);
  if (!text) throw sandbox::Cancelled{};
  auto revision = std::make_shared<const Revision>(from_json<Revision>(*text));
  const std::scoped_lock lock{mutex_};
  if (revisions_.size() >= kMostKept) revisions_.clear();
  return revisions_[manifest] = std::move(revision);
}

void Courier::progress(const Job& job, const TestResult& test) {
  if (job.is_live()) broker_.tell("judge.progress." + job.lease, to_json(test));
}

void Courier::hand_back(const Job& job, const RemoteOutcome& outcome) {
  const std::string text = to_json(outcome);
  const std::string run = random_hex(6);
  const size_t step = piece_size(broker_);
  std::optional<std::string> answer = std::string{static_cast<char>(job.lease.empty() ? Piece::Unknown : Piece::More)};
  for (size_t offset = 0; answer && static_cast<Piece>(answer->front()) == Piece::More && offset < text.size();
       offset += step)
    answer = insist(fmt::format("judge.outcomes.{}.{}.{}.{}", job.lease, run, offset, text.size()),
                    std::string_view{text}.substr(offset, step));
  // Unless the daemon answered, JetStream gives the job out again.
  const std::scoped_lock lock{mutex_};
  if (const auto held = held_.extract(job.id); held && answer)
    broker_.tell(held.mapped().delivery.reply, kAcknowledged);
}

void Courier::finish(const Job& job, JobResult result) { hand_back(job, remote_outcome_of(std::move(result))); }
void Courier::release(const Job& job) { hand_back(job, {}); }

void Courier::fail(const Job& job, const std::exception& error) {
  broker_.log(std::string{"a job failed here: "} + error.what());
  const std::string reason = "on " + self_.name + ", " + error.what();
  if (!is_disk_full(error) && !cache_.trouble()) {
    hand_back(job, {.error = reason});
    return;
  }
  hand_back(job, {.obstacle = reason});
  std::this_thread::sleep_for(3s);  // The job is due again before that, so another worker can take it.
}

}  // namespace judge::cluster
