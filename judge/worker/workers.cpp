#include "judge/worker/workers.hpp"

#include <sched.h>
#include <sys/utsname.h>

#include <fstream>
#include <sstream>

#include "judge/feedback/explain.hpp"
#include "judge/grading/trial.hpp"

namespace judge {
namespace {

Strings words_in_file(const Path& path) {
  std::ostringstream text;
  text << std::ifstream{path}.rdbuf();
  return words_of(text.str());
}

size_t cores_in_affinity_mask() {
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  return static_cast<size_t>(CPU_COUNT(&allowed));
}

/// The control groups of this process that may have a CPU quota, relative to the root of their hierarchy.
std::vector<Path> own_cpu_cgroups() {
  std::vector<Path> groups;
  for (const std::string& line : words_in_file("/proc/self/cgroup")) {
    const Strings fields = split(line, ':');  // ID:CONTROLLERS:PATH
    if (fields.size() != 3) continue;
    const std::string& controllers = fields[1];
    const Path group = fields[2];
    const bool is_version_2 = controllers.empty();
    if (is_version_2 || contains(split(controllers, ','), "cpu")) groups.push_back(group.relative_path());
  }
  return groups;
}

/// `words` are a quota and its period. A quota of "max" or -1 is no limit.
size_t cores_in_quota(const Strings& words) {
  constexpr size_t kNoLimit = SIZE_MAX;
  if (words.size() != 2) return kNoLimit;
  const int64_t quota = parse_integer(words.front()).value_or(-1);
  if (quota <= 0) return kNoLimit;
  const int64_t period = std::max<int64_t>(parse_integer(words.back()).value_or(1), 1);
  return static_cast<size_t>(quota / period);
}

/// A group is also held to the quotas of the groups above it.
size_t cores_in_cgroup(const Path& group) {
  Strings version_1 = words_in_file("/sys/fs/cgroup/cpu" / group / "cpu.cfs_quota_us");
  append(version_1, words_in_file("/sys/fs/cgroup/cpu" / group / "cpu.cfs_period_us"));
  const Strings version_2 = words_in_file("/sys/fs/cgroup" / group / "cpu.max");
  const size_t cores = std::min(cores_in_quota(version_1), cores_in_quota(version_2));
  return group.empty() ? cores : std::min(cores, cores_in_cgroup(group.parent_path()));
}

}  // namespace

std::string host_name() {
  utsname system{};
  ::uname(&system);
  return system.nodename;
}

Workers::Workers(Judgehost& judgehost, JobSource& source, std::string name)
    : judgehost_{judgehost}, source_{source}, name_{std::move(name)} {
  for (size_t i = 0; i < judgehost.jobs(); ++i) threads_.emplace_back([this] { work(); });
}

Workers::~Workers() {
  stop_taking_.request_stop();
  interrupt_jobs_.request_stop();
}

void Workers::drain(const std::stop_token& give_up) {
  const std::stop_callback on_giving_up{give_up, [this] { interrupt_jobs_.request_stop(); }};
  stop_taking_.request_stop();
  threads_.clear();
}

void Workers::work() {
  while (const std::optional<Job> job = source_.take(stop_taking_.get_token())) {
    ++busy_;
    try {
      const std::stop_callback on_interrupt{interrupt_jobs_.get_token(), [&] { job->give_way.request_stop(); }};
      JobResult result = std::visit([&](const auto& kind) { return run(*job, kind); }, job->kind);
      source_.finish(*job, std::move(result));
    } catch (const sandbox::Cancelled&) {
      source_.release(*job);
    } catch (const std::exception& error) {
      source_.fail(*job, error);
    }
    --busy_;
  }
}

size_t Workers::idle_cores_per_job() const {
  const size_t running = busy_;
  return (judgehost_.jobs() - running) / std::max<size_t>(running, 1);
}

JobResult Workers::run(const Job& job, const JudgeJob&) {
  const Progress progress{.on_test = [&](const TestResult& test) { source_.progress(job, test); },
                          .idle_cores = [this] { return idle_cores_per_job(); },
                          .stop = job.give_way.get_token()};
  Judgement judgement = grade(judgehost_, job.task, progress);
  judgement.worker = name_;
  return judgement;
}

// Feedback is not worth delaying a shutdown, so `drain` interrupts it at once.
JobResult Workers::run(const Job& job, const ExplainJob& kind) {
  const std::stop_callback on_stop{stop_taking_.get_token(), [&] { job.give_way.request_stop(); }};
  return explain(judgehost_, job.task, kind.judgement, job.give_way.get_token());
}

JobResult Workers::run(const Job& job, const RunJob& kind) {
  return try_out(judgehost_, job.task, kind.input, job.give_way.get_token());
}

JobResult Workers::run(const Job& job, const ExecuteJob& kind) {
  return executor_.execute(*kind.execution, job.give_way.get_token());
}

size_t usable_cores() {
  size_t cores = cores_in_affinity_mask();
  for (const Path& group : own_cpu_cgroups()) cores = std::min(cores, cores_in_cgroup(group));
  return std::max<size_t>(cores, 1);
}

}  // namespace judge
