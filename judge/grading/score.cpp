#include "judge/grading/score.hpp"

#include <cmath>
#include <numeric>

namespace judge {
namespace {

/// Thirds of 100 must add up to 100.
double rounded(double score) { return std::round(score * 1e6) / 1e6; }

Verdict verdict_of(const Group& group, const std::vector<Earned>& members) {
  using enum Verdict;
  const auto present = [&](Verdict verdict) { return std::ranges::count(members, verdict, &Earned::verdict) > 0; };
  if (present(JE)) return JE;
  if (group.verdict == VerdictRule::AlwaysAccept || (group.accept_if_any && present(AC))) return AC;
  if (group.verdict == VerdictRule::Worst)
    for (const Verdict verdict : {RE, MLE, TLE, OLE, WA, PE})
      if (present(verdict)) return verdict;
  const auto failed = std::ranges::find_if(members, [](const Earned& member) { return member.verdict != AC; });
  return failed == members.end() ? AC : failed->verdict;
}

double score_of(const Group& group, const std::vector<Earned>& members, Verdict verdict) {
  if (members.empty()) return 0;
  const double sum = std::accumulate(members.begin(), members.end(), 0.0,
                                     [](double total, const Earned& member) { return total + member.score; });
  switch (group.scoring) {
    case Scoring::All: return verdict == Verdict::AC ? group.points : 0;
    case Scoring::Min: return std::ranges::min(members, {}, &Earned::score).score;
    case Scoring::Max: return std::ranges::max(members, {}, &Earned::score).score;
    case Scoring::Average: return sum / static_cast<double>(members.size());
    case Scoring::Each:
    case Scoring::Grader: break;
  }
  return sum;
}

class Fold {
 public:
  Fold(const std::vector<TestResult>& results, const Grader& grader)
      : results_{results}, grader_{grader}, asked_(results.size()) {}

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
    const TestResult& result = results_[*leaf.test];
    const Verdict verdict = result.verdict.value_or(Verdict::AC);
    if (result.points && leaf.bounded && leaf.points == 0) return {verdict, 0};
    if (result.points)
      return {leaf.bounded && *result.points > leaf.points + 1e-6 ? Verdict::JE : verdict, *result.points};
    if (result.fraction) return {verdict, *result.fraction * leaf.points};
    return {verdict, verdict == Verdict::AC ? leaf.points : leaf.reject_points};
  }

  Earned fold_members(const Group& group) {
    std::vector<Earned> members;
    for (const Group& member : group.members) {
      const Earned earned = visit(member);
      if (member.counts || earned.verdict == Verdict::JE) members.push_back(earned);
      if (earned.verdict == Verdict::JE) return earned;
      if (earned.verdict != Verdict::AC && (group.stops || group.scoring == Scoring::All)) break;
    }
    if (group.scoring == Scoring::Grader && grader_) return grader_(group, members);
    const Verdict verdict = verdict_of(group, members);
    return {verdict, score_of(group, members, verdict)};
  }

  Earned visit(const Group& group) {
    if (group.test) return visit_test(group);
    const size_t place = scored_.groups.size();
    if (!group.name.empty()) scored_.groups.push_back({group.name, {}, 0, group.points});
    for (const std::string& need : group.needs)
      if (const Verdict verdict = verdicts_[need]; verdict != Verdict::AC) return {verdicts_[group.name] = verdict, 0};

    const Earned total = fold_members(group);
    verdicts_[group.name] = total.verdict;
    if (!group.name.empty()) scored_.groups[place] = {group.name, total.verdict, rounded(total.score), group.points};
    return total;
  }

  const std::vector<TestResult>& results_;
  const Grader& grader_;
  std::vector<bool> asked_;
  std::map<std::string, Verdict> verdicts_;
  Scored scored_;
};

}  // namespace

Scored score(const Group& tree, const std::vector<TestResult>& results, const Grader& grader) {
  return Fold{results, grader}.of(tree);
}

}  // namespace judge
