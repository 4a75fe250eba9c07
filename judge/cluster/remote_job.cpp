#include "judge/cluster/remote_job.hpp"

namespace judge::cluster {

RemoteTask remote_task_of(const Job& job, const Hash& manifest) {
  RemoteTask task{.lease = job.lease,
                  .manifest = manifest,
                  .language = job.task.language,
                  .files = job.task.files,
                  .reusable = job.task.reusable,
                  .live = job.is<JudgeJob>(),  // The dispatcher wants to hear of every test.
                  .trial = job.is<RunJob>()};
  if (const auto* run = std::get_if<RunJob>(&job.kind)) task.trial_input = run->input;
  if (const auto* explaining = std::get_if<ExplainJob>(&job.kind)) task.to_explain = explaining->judgement;
  if (const auto* executing = std::get_if<ExecuteJob>(&job.kind)) task.execution = *executing->execution;
  return task;
}

void unpack_task(RemoteTask task, Job& job) {
  job.task.language = std::move(task.language);
  job.task.files = std::move(task.files);
  job.task.reusable = std::move(task.reusable);
  if (task.execution)
    job.kind = ExecuteJob{.execution = std::make_shared<const Execution>(std::move(*task.execution))};
  else if (task.trial)
    job.kind = RunJob{.input = std::move(task.trial_input)};
  else if (task.to_explain)
    job.kind = ExplainJob{.judgement = std::move(*task.to_explain)};
  else
    job.kind = JudgeJob{.live = task.live};
}

RemoteOutcome remote_outcome_of(JobResult result) {
  if (auto* feedback = std::get_if<Feedback>(&result)) return {.feedback = std::move(*feedback)};
  if (auto* executed = std::get_if<ExecutionResult>(&result)) return {.executed = std::move(*executed)};
  return {.judgement = std::get<Judgement>(std::move(result))};
}

std::optional<JobResult> result_in(RemoteOutcome outcome, const Job& job) {
  if (job.is<ExplainJob>()) return std::move(outcome.feedback);
  if (job.is<ExecuteJob>()) return std::move(outcome.executed);
  if (outcome.judgement && outcome.judgement->verdict) return std::move(outcome.judgement);
  return {};
}

}  // namespace judge::cluster
