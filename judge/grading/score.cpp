#include "judge/grading/score.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

namespace judge {
namespace {

/// Checkers and graders print their scores with a few decimals.
constexpr double kRoundingError = 1e-3;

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

bool stops_at(const Group& group, const Group& member, const Earned& earned) {
  if (earned.verdict == Verdict::AC) return false;
  // After a test that failed with part of its points, a later one can still lower the minimum.
  if (group.scoring == Scoring::Min && member.test && earned.score > member.reject_points) return false;
  return group.stops || group.scoring == Scoring::All;
}

class TreeScorer {
 public:
  TreeScorer(const std::vector<TestResult>& results, const Grader& grader)
      : results_{results}, grader_{grader}, asked_(results.size()) {}

  Scored of(const Group& tree) && {
    const Earned earned = within_maximum(tree, visit(tree));
    scored_.verdict = scored_.fault.empty() ? earned.verdict : Verdict::JE;
    scored_.score = rounded(earned.score);
    return std::move(scored_);
  }

 private:
  Earned visit_test(const Group& leaf) {
    if (!asked_[*leaf.test]) scored_.tests.push_back(*leaf.test);
    asked_[*leaf.test] = true;
    const TestResult& result = results_[*leaf.test];
    const Verdict verdict = result.verdict.value_or(Verdict::AC);
    if (leaf.unscored && verdict == Verdict::AC && (result.points || result.fraction))
      return broken("the problem's checker gave a score on test " + result.name + ", which only passes or fails");
    if (result.points) return with_checkers_points(leaf, result, verdict);
    if (!result.fraction) return {verdict, verdict == Verdict::AC ? leaf.points : leaf.reject_points};
    const double part = *result.fraction * leaf.points;
    return {verdict, leaf.whole_points ? std::floor(part) : part};
  }

  Earned with_checkers_points(const Group& leaf, const TestResult& result, Verdict verdict) {
    const double points = *result.points;
    if (!leaf.bounded) return {verdict, points};
    if (leaf.points == 0) return {verdict, 0};
    if (points < 0 || points > leaf.points + kRoundingError)
      return broken(fmt::format("the problem's checker gave {} points on test {}, which is worth {}",
                                format_score(points), result.name, format_score(leaf.points)));
    return {verdict, std::min(points, leaf.points)};
  }

  Earned broken(std::string fault) {
    if (scored_.fault.empty()) scored_.fault = std::move(fault);
    return {Verdict::JE, 0};
  }

  /// Scoring goes on after this fault: while tests without a verdict are taken to pass, the sum can be too high for a
  /// time, and the remaining tests must still be run.
  Earned within_maximum(const Group& group, Earned earned) {
    if (!group.bounded) return earned;
    if (earned.score > group.points + kRoundingError)
      broken(fmt::format("the problem's checker or grader gave {} {} points, of a maximum of {}",
                         group.name.empty() ? "the solution" : "group " + group.name, format_score(earned.score),
                         format_score(group.points)));
    return {earned.verdict, std::min(earned.score, group.points)};
  }

  /// Marks the group and those within it as failed, so that no group that needs one of them is run.
  void skip(const Group& group, Verdict cause) {
    if (group.test) return;
    verdicts_[group.name] = cause;
    for (const Group& member : group.members) skip(member, cause);
  }

  Earned visit_members(const Group& group) {
    std::vector<Earned> members;
    std::optional<Verdict> stopped_by;
    for (const Group& member : group.members) {
      if (stopped_by) {
        skip(member, *stopped_by);
        continue;
      }
      const Earned earned = visit(member);
      if (earned.verdict == Verdict::JE) return earned;
      if (stops_at(group, member, earned)) stopped_by = earned.verdict;
      if (member.counts)
        members.push_back(earned);
      else if (stopped_by)
        members.push_back({earned.verdict, 0});
    }
    if (group.scoring == Scoring::Grader && grader_) return grader_(group, members);
    const Verdict verdict = verdict_of(group, members);
    return {verdict, score_of(group, members, verdict)};
  }

  Earned visit(const Group& group) {
    if (group.test) return visit_test(group);
    const size_t place = scored_.groups.size();
    const bool is_reported = !group.name.empty();
    if (is_reported) scored_.groups.push_back({.name = group.name, .max_score = group.points});
    for (const std::string& need : group.needs) {
      const Verdict verdict = verdicts_[need];
      if (verdict == Verdict::AC) continue;
      skip(group, verdict);
      return {verdict, 0};
    }

    Earned total = visit_members(group);
    if (is_reported) {
      total = within_maximum(group, total);
      scored_.groups[place].verdict = total.verdict;
      scored_.groups[place].score = rounded(total.score);
    }
    verdicts_[group.name] = total.verdict;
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
  return TreeScorer{results, grader}.of(tree);
}

}  // namespace judge
