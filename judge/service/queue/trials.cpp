#include "judge/service/queue/trials.hpp"

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"

namespace judge {

Trials::Ticket Trials::add(const std::string& user, Task task, RunJob run) {
  const std::scoped_lock lock{mutex_};
  // One that still waits, as for a worker with its language, gives way.
  const auto is_users_and_waits = [&](const Pending& trial) { return trial.user == user && !trial.running; };
  if (const auto waiting = std::ranges::find_if(pending_, is_users_and_waits); waiting != pending_.end()) {
    waiting->outcome.set_value({.verdict = Verdict::JE});
    pending_.erase(waiting);
  }
  if (std::ranges::any_of(pending_, [&](const Pending& trial) { return trial.user == user && !trial.withdrawn; }))
    throw InputError{"your last trial has not ended yet; wait a moment", Refusal::Conflict};
  --last_id_;
  pending_.push_back({.user = user, .job = {.submission = last_id_, .task = std::move(task), .kind = std::move(run)}});
  return {.id = last_id_, .outcome = pending_.back().outcome.get_future().share()};
}

void Trials::withdraw(SubmissionId id) {
  const std::scoped_lock lock{mutex_};
  for (Pending& trial : pending_) {
    if (trial.job.submission != id) continue;
    trial.withdrawn = true;
    trial.job.give_way.request_stop();
  }
  forget_withdrawn();
}

void Trials::forget_withdrawn() {
  std::erase_if(pending_, [](const Pending& trial) { return trial.withdrawn && !trial.running; });
}

bool Trials::has_waiting(const store::AmongLanguages& among) const {
  const std::scoped_lock lock{mutex_};
  return std::ranges::any_of(pending_, [&](const Pending& trial) { return trial.waits_for(among); });
}

store::QueueSize Trials::size() const {
  const std::scoped_lock lock{mutex_};
  const auto running = static_cast<size_t>(std::ranges::count(pending_, true, &Pending::running));
  return {.queued = pending_.size() - running, .running = running};
}

std::optional<Job> Trials::take(const store::AmongLanguages& among) {
  const std::scoped_lock lock{mutex_};
  for (Pending& trial : pending_) {
    if (!trial.waits_for(among)) continue;
    trial.running = true;
    trial.job.lease = random_hex(12);
    trial.job.give_way = {};
    return trial.job;
  }
  return {};
}

void Trials::put_back(const Job& job, Millis delay) {
  if (delay > Millis{0}) {
    fail(job, "no worker can run this trial now");
    return;
  }
  const std::scoped_lock lock{mutex_};
  for (Pending& trial : pending_)
    if (trial.job.lease == job.lease) trial.running = false;
  forget_withdrawn();
}

void Trials::fail(const Job& job, const std::string& reason) {
  finish(job, Judgement{.verdict = Verdict::JE, .message = reason});
}

void Trials::finish(const Job& job, JobResult result) {
  const std::scoped_lock lock{mutex_};
  const auto trial = std::ranges::find_if(pending_, [&](const Pending& own) { return own.job.lease == job.lease; });
  if (trial == pending_.end()) return;
  trial->outcome.set_value(std::get<Judgement>(std::move(result)));
  pending_.erase(trial);
}

}  // namespace judge
