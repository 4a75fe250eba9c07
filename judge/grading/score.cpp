#include "judge/grading/score.hpp"

#include <cmath>

namespace judge {
namespace {

struct Earned {
  Verdict verdict = Verdict::AC;
  double score = 0;
};

/// Thirds of 100 must add up to 100.
double rounded(double score) { return std::round(score * 1e6) / 1e6; }

class Fold {
 public:
  explicit Fold(const std::vector<TestResult>& results) : results_{results}, asked_(results.size()) {}

  Scored of(const Group& tree) && {
    const Earned earned = visit(tree);
    scored_.verdict = earned.verdict;
    scored_.score = rounded(earned.score);
    return std::move(scored_);
  }

 private:
  Earned visit_test(const Group& leaf) {
    if (!asked_[*leaf.test]) scored_.tests.push_back(*leaf.test);
    asked_[*leaf.test] = true;
    const Verdict verdict = results_[*leaf.test].verdict.value_or(Verdict::AC);
    return {verdict, verdict == Verdict::AC ? leaf.points : 0};
  }

  Earned visit(const Group& group) {
    if (group.test) return visit_test(group);
    const size_t place = scored_.groups.size();
    if (!group.name.empty()) scored_.groups.emplace_back();

    Earned total;
    for (const Group& member : group.members) {
      const Earned earned = visit(member);
      total.score += earned.score;
      if (total.verdict == Verdict::AC || earned.verdict == Verdict::JE) total.verdict = earned.verdict;
      if (total.verdict != Verdict::AC && group.scoring == Scoring::All) break;
    }
    if (group.scoring == Scoring::All) total.score = total.verdict == Verdict::AC ? group.points : 0;

    if (!group.name.empty()) scored_.groups[place] = {group.name, total.verdict, rounded(total.score), group.points};
    return total;
  }

  const std::vector<TestResult>& results_;
  std::vector<bool> asked_;
  Scored scored_;
};

}  // namespace

Scored score(const Group& tree, const std::vector<TestResult>& results) { return Fold{results}.of(tree); }

}  // namespace judge
