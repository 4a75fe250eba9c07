#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "judge/judge0/executor.hpp"
#include "judge/worker/job.hpp"

namespace judge {

std::string host_name();

/// A thread for each job that the judgehost may run at once. All take their jobs from one source.
class Workers {
 public:
  /// `name` goes into their judgements.
  Workers(Judgehost& judgehost, JobSource& source, std::string name = host_name());
  /// Interrupts the jobs under way and hands them back.
  ~Workers();

  /// Takes no more jobs, and returns when those under way are finished or `give_up` fires.
  void drain(const std::stop_token& give_up);

  [[nodiscard]] size_t busy() const { return busy_; }

 private:
  void work();
  [[nodiscard]] size_t idle_cores_per_job() const;
  JobResult run(const Job& job, const JudgeJob& kind);
  JobResult run(const Job& job, const ExplainJob& kind);
  JobResult run(const Job& job, const RunJob& kind);
  JobResult run(const Job& job, const ExecuteJob& kind);

  Judgehost& judgehost_;
  JobSource& source_;
  std::string name_;
  judge0::Executor executor_{judgehost_};
  std::stop_source stop_taking_;
  std::stop_source interrupt_jobs_;
  std::atomic<size_t> busy_ = 0;
  std::vector<std::jthread> threads_;
};

/// The cores that this process may use, by its affinity and its control group's quota.
size_t usable_cores();

}  // namespace judge
