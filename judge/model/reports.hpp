// Answers of the commands that are not about one submission.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/model/revision.hpp"
#include "judge/model/verdict.hpp"

namespace judge {

struct ProblemList {
  std::vector<ProblemSummary> problems;
};

/// What `judge doctor` found.
struct Checkup {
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
  size_t jobs = 0;
  std::string data, cache;
  std::vector<Language> languages;
  Strings remedies;
};

}  // namespace judge
