#pragma once

#include <optional>
#include <stop_token>

#include "judge/grading/grade.hpp"
#include "judge/model/feedback.hpp"

namespace judge {

struct Job {
  int64_t id = 0;
  std::string lease;  ///< A result counts only while this is the job's lease.
  SubmissionId submission = 0;
  bool live = false;  ///< Someone may be watching its tests.
  Task task;
  std::optional<Judgement> to_explain;  ///< Set if the job is to give feedback on this, and not to judge.
  std::stop_source give_way;            ///< Fires when it should make room for more urgent work.
};

/// Where workers get jobs. Every job that is taken goes back through exactly one of `finish`, `explained`, `fail` and
/// `release`. All of it is called from several threads at once.
class JobSource {
 public:
  virtual ~JobSource() = default;

  /// Waits for a job. Returns nothing once `stop` fires.
  virtual std::optional<Job> take(const std::stop_token& stop) = 0;
  virtual void progress(const Job& job, const TestResult& test) = 0;
  virtual void finish(const Job& job, Judgement judgement) = 0;
  virtual void explained(const Job& job, const Feedback& feedback) = 0;
  /// The judge failed, not the submission. Does not throw.
  virtual void fail(const Job& job, const std::exception& error) = 0;
  /// It was interrupted, through no fault of its own. Does not throw.
  virtual void release(const Job& job) = 0;
};

}  // namespace judge
