#pragma once

#include <optional>
#include <stop_token>
#include <variant>

#include "judge/files/cache.hpp"
#include "judge/grading/grade.hpp"
#include "judge/model/execution.hpp"
#include "judge/model/feedback.hpp"

namespace judge {

/// Gives a verdict and a score.
struct JudgeJob {
  bool live = false;  ///< Someone may be watching its tests.
};

/// Gives feedback on a judgement.
struct ExplainJob {
  Judgement judgement;
};

/// A trial: see `try_out`.
struct RunJob {
  std::optional<std::string> input;
};

/// Has no submission, and of its task only the language.
struct ExecuteJob {
  int64_t id = 0;
  std::shared_ptr<const Execution> execution;
};

/// Feedback for an ExplainJob, an ExecutionResult for an ExecuteJob, and a judgement for the others.
using JobResult = std::variant<Judgement, Feedback, ExecutionResult>;

struct Job {
  int64_t id = 0;
  std::string lease;  ///< A result counts only while this is the job's lease.
  SubmissionId submission = 0;
  Task task;
  std::variant<JudgeJob, ExplainJob, RunJob, ExecuteJob> kind;
  std::stop_source give_way;  ///< Fires when it should stop and be handed back.

  template <class Kind>
  [[nodiscard]] bool is() const {
    return std::holds_alternative<Kind>(kind);
  }
  [[nodiscard]] bool is_live() const { return is<JudgeJob>() && std::get<JudgeJob>(kind).live; }
};

/// Where workers get jobs. Every job that is taken goes back through exactly one of `finish`, `fail` and `release`.
/// All of it is called from several threads at once.
class JobSource {
 public:
  virtual ~JobSource() = default;

  /// Waits for a job. Returns nothing once `stop` fires.
  virtual std::optional<Job> take(const std::stop_token& stop) = 0;
  virtual void progress(const Job& job, const TestResult& test) = 0;
  virtual void finish(const Job& job, JobResult result) = 0;
  /// The judge failed, not the submission. Does not throw.
  virtual void fail(const Job& job, const std::exception& error) = 0;
  /// It was interrupted, through no fault of its own. Does not throw.
  virtual void release(const Job& job) = 0;
};

/// Whether a job failed because this machine cannot write its files. Any other job would fail too, so the job waits,
/// and does not use up one of its attempts.
bool failed_job_must_wait(const std::exception& error, const Cache& cache);

}  // namespace judge
