// Answers of the commands that are not about one submission.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/model/cluster.hpp"
#include "judge/model/feedback.hpp"
#include "judge/model/message.hpp"
#include "judge/model/revision.hpp"
#include "judge/model/submission.hpp"
#include "judge/model/verdict.hpp"

namespace judge {

struct ProblemList {
  std::vector<ProblemSummary> problems;
};

/// Something that only some problems need.
struct OptionalTool {
  std::string name, package;
  bool installed = false;
};

/// What `judge doctor` found.
struct DoctorReport {
  struct Language {
    std::string id, name;
    bool installed = false;
    std::string toolchain;
    std::map<Verdict, Verdict> verdicts;  ///< What each known program should get, and what it got.
    std::string remedy;
  };

  bool ok = false;
  bool namespaces = false;
  int landlock_abi = 0;
  Strings cgroups;  ///< Those in which a judge on this machine, such as the daemon, limits the programs that it runs.
  size_t jobs = 0;
  std::string data, cache;
  std::vector<Language> languages;
  std::vector<OptionalTool> tools;
  Strings remedies;
  std::vector<WorkerInfo> workers;  ///< Of the course's daemon, on other machines.
  Messages warnings;                ///< They do not keep it from judging.
};

struct StressReport {
  size_t tried = 0;
  size_t set_aside = 0;  ///< More inputs, which it fails, but to which a validator or an accepted solution objects.
  std::string objector;  ///< To the first of those.
  std::optional<Counterexample> counterexample;
  std::optional<std::string> compile_error, saved;
};

/// What `judge problem verify` found.
struct Verification {
  struct Example {
    std::string path;
    std::vector<Verdict> expected;
    std::optional<Verdict> verdict;
    std::optional<double> score;
    Millis time{}, limit{};
    std::string message;
    bool ok = false;
    std::optional<std::string> skipped;  ///< Why it was not judged.
  };

  std::string problem;
  bool ok = false;
  size_t tests = 0;
  Millis time_limit{};
  std::vector<Example> submissions;
  Messages errors, warnings, notes;
};

/// What `judge problem infer` learnt.
struct InferredFormat {
  std::string problem;
  std::string input_format;            ///< Empty if none was found.
  std::string obstacle;                ///< Why it gives no counterexamples.
  size_t tests = 0, unread_tests = 0;  ///< Different ones. The unread are too large.
  Strings examples;                    ///< Inputs that were made from it.
  Messages notes;
};

/// What `judge audit` found.
struct AuditReport {
  struct Caught {
    SubmissionId id = 0;
    std::string user, name, problem;
    Counterexample counterexample;
    std::optional<Crash> crash;
    std::optional<std::string> saved;
  };

  size_t audited = 0;
  std::vector<Caught> caught;
  std::map<std::string, std::string> notes;  ///< By problem, on those that were not caught.
};

/// What `judge test` found.
struct PracticeReport {
  Judgement judgement;
  std::optional<Feedback> feedback;
};

}  // namespace judge
