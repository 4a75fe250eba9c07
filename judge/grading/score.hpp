#pragma once

#include <functional>

#include "judge/model/judgement.hpp"
#include "judge/model/rules.hpp"

namespace judge {

struct Earned {
  Verdict verdict = Verdict::AC;
  double score = 0;
};

/// A problem's own way to combine what a group's members earn, for `Scoring::Grader`.
using Grader = std::function<Earned(const Group& group, const std::vector<Earned>& members)>;

struct Scored {
  Verdict verdict = Verdict::AC;
  double score = 0;
  std::vector<GroupResult> groups;
  std::vector<size_t> tests;  ///< Those that count, each once, in the order in which they are run.
  std::string fault;          ///< Why it is JE, if a score cannot be, such as one beyond a stated bound.
};

/// Works out the verdict and the score of the tree of tests. It asks only for results that matter: a group that is lost
/// does not ask for the rest. A test whose verdict is still empty is taken to pass, so this also tells a run in
/// progress which tests it may yet need. Without a `grader`, its groups are summed.
Scored score(const Group& tree, const std::vector<TestResult>& results, const Grader& grader = {});

}  // namespace judge
