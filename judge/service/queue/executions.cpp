#include "judge/service/queue/executions.hpp"

#include "judge/files/hash.hpp"
#include "judge/service/queue/stored_jobs.hpp"
#include "judge/store/executions.hpp"
#include "judge/wire/json.hpp"

namespace judge {

std::optional<int64_t> Executions::next_ready(const store::AmongLanguages& among) {
  if (!is_open()) return {};
  const Time moment = now();
  std::vector<int64_t> not_ready;
  for (const auto& [id, attempt] : attempts_)
    if (attempt.running || attempt.not_before > moment) not_ready.push_back(id);
  return database_.read([&](store::Connection& db) { return store::next_execution(db, among, not_ready); });
}

bool Executions::has_waiting(const store::AmongLanguages& among) {
  const std::scoped_lock lock{mutex_};
  return next_ready(among).has_value();
}

std::set<int64_t> Executions::running() const {
  std::set<int64_t> ids;
  const std::scoped_lock lock{mutex_};
  for (const auto& [id, attempt] : attempts_)
    if (attempt.running) ids.insert(id);
  return ids;
}

store::QueueSize Executions::size() const {
  if (!is_open()) return {};
  const size_t unfinished = database_.read(store::unfinished_executions);
  const size_t under_way = std::min(running().size(), unfinished);
  return {.queued = unfinished - under_way, .running = under_way};
}

std::optional<Job> Executions::take(const store::AmongLanguages& among) {
  std::unique_lock lock{mutex_};
  const std::optional<int64_t> id = next_ready(among);
  if (!id) return {};
  attempts_[*id].running = true;
  lock.unlock();

  Job job{.lease = random_hex(12), .kind = ExecuteJob{.id = *id}};
  try {
    auto stored = database_.read([&](store::Connection& db) { return store::read_execution(db, *id, /*whole=*/true); });
    if (!stored) throw std::runtime_error{"it has expired"};
    job.task.language = stored->execution.method.language;
    std::get<ExecuteJob>(job.kind).execution = std::make_shared<const Execution>(std::move(stored->execution));
    return job;
  } catch (const std::exception& error) {
    fail(job, error.what());
    return {};
  }
}

void Executions::finish(const Job& job, JobResult result) {
  const auto& executing = std::get<ExecuteJob>(job.kind);
  const Time moment = now();
  const auto& outcome = std::get<ExecutionResult>(result);
  const store::ExecutionEnd end{.at = moment,
                                .expires_at = moment + keep_.load(),
                                .calls_back = executing.execution && executing.execution->callback_url,
                                .status = outcome.status,
                                .json = to_json(outcome)};
  database_.write([&](store::Connection& db) { store::finish_execution(db, executing.id, end); });
  {
    const std::scoped_lock lock{mutex_};
    attempts_.erase(executing.id);
  }
  on_finished.call(executing);
}

void Executions::fail(const Job& job, const std::string& reason) {
  const int64_t id = std::get<ExecuteJob>(job.kind).id;
  std::unique_lock lock{mutex_};
  Attempt& attempt = attempts_[id];
  // It is no longer running, even if its end cannot be stored below.
  attempt = {.not_before = now() + std::chrono::seconds{1}, .failures = attempt.failures + 1};
  if (attempt.failures < StoredJobs::kMaxFailures) return;
  lock.unlock();
  if (log_) log_("a run for Judge0's API ends as an internal error: " + reason);
  ++failed_;
  finish(job, ExecutionResult{.status = ExecutionStatus::InternalError,
                              .message = "the judge failed at this three times; the server's log says why"});
}

void Executions::put_back(const Job& job, Millis delay) {
  const std::scoped_lock lock{mutex_};
  Attempt& attempt = attempts_[std::get<ExecuteJob>(job.kind).id];
  attempt.running = false;
  attempt.not_before = now() + delay;
}

}  // namespace judge
