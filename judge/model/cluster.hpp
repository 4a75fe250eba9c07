#pragma once

// What a daemon and its workers on other machines tell each other.

#include <map>
#include "judge/model/execution.hpp"
#include "judge/model/submission.hpp"

namespace judge {

struct WorkerInfo {
  std::string name;
  size_t slots = 0;  ///< How many jobs it runs at once; 0 when it leaves.
  Strings languages;
  std::map<std::string, Hash> definitions;      ///< By language. It gets jobs only where this is the course's.
  std::map<std::string, std::string> declined;  ///< Why it takes no jobs in each of the course's other languages.
  Hash course_languages;  ///< The `DaemonInfo::languages` that it works with. Empty in release 1.0.
};

struct DaemonInfo {
  std::string claim;  ///< Of two daemons on one account, the one whose claim sorts first keeps it.
  Hash languages;     ///< Of the course's definitions, as JSON.
};

/// All that the work queue holds of a job. The rest is fetched, so that no message is large.
struct JobNotice {
  std::string lease;
  Hash task;
};

struct RemoteTask {
  std::string lease;
  Hash manifest;  ///< Of the revision, as JSON.
  std::string language;
  Files files;
  std::vector<TestResult> reusable;
  bool live = false, trial = false;
  std::optional<std::string> trial_input;
  std::optional<Judgement> to_explain;
  std::optional<Execution> execution;  ///< It has no manifest and no files.
  Hash course_languages;               ///< A worker that has not loaded these definitions yet hands the job back.
};

/// With none of these, the job was interrupted.
struct RemoteOutcome {
  std::optional<Judgement> judgement;
  std::optional<Feedback> feedback;
  std::optional<ExecutionResult> executed;
  std::optional<std::string> error;
  std::optional<std::string> lacks;          ///< A language that it lacks, for the checker, interactor or grader.
  std::optional<std::string> not_installed;  ///< What else the problem needs, and how to get it.
  std::optional<std::string> obstacle;       ///< What keeps this worker from any job, such as a full disk.
};

}  // namespace judge
