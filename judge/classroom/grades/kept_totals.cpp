#include "judge/classroom/grades/kept_totals.hpp"

#include "judge/classroom/grades/attempts.hpp"
#include "judge/classroom/grades/keeping.hpp"
#include "judge/classroom/grades/policy.hpp"
#include "judge/classroom/grades/tally.hpp"

namespace judge {
namespace {

using PointsByProblem = std::map<std::string, double>;

bool keeps_a_total(const Decision& decision) { return decision.kind == DecisionKind::Keep && !decision.problem; }

/// Release 1.0 left a kept total standing over a later score that took nothing from what judging gave.
bool left_the_total_standing(const Decision& decision, const Assignment& assignment, const Coursework& work) {
  const bool is_old_score = decision.from_schema_1 && decision.kind == DecisionKind::Score && !decision.undone_at;
  const Assignment::Part* part = assignment.part_for(decision.problem.value_or(""));
  if (!is_old_score || !part) return false;
  const auto judged = attempts_at(part->problem, assignment, work, /*slip_days=*/0).by_judging;
  return !judged || *decision.score >= judged->worth() * part->points;
}

/// With today's judgements and kept marks, and the other decisions as they stood when the total was kept. There were no
/// marks by staff then, so those come on top.
Coursework as_when_kept(const Assignment& assignment, const Coursework& today, const Decision& keep) {
  Coursework work = today;
  for (Submission& submission : work.submissions) submission.judgement = without_marks(submission.judgement);
  std::erase_if(work.decisions, [&](const Decision& decision) {
    if (decision.kind == DecisionKind::Keep) return keeps_a_total(decision);
    return decision.id > keep.id && !left_the_total_standing(decision, assignment, today);
  });
  for (Decision& decision : work.decisions) {
    const bool was_undone_since = decision.undone_at && *decision.undone_at > keep.at;
    if (was_undone_since && decision.kind != DecisionKind::Keep) decision.undone_at.reset();
  }
  return work;
}

/// What the total lacks goes first to the problems that have fallen, then to any below full marks, and the rest to the
/// total itself.
std::vector<Decision> additions_for(const Decision& keep, const Assignment& assignment, const Coursework& work) {
  const Coursework then = as_when_kept(assignment, work, keep);
  const Grade grade = grade_of(assignment, then);
  if (!grade.total || shown_score(*grade.total) >= *keep.score) return {};

  // Where a problem is excused, a point of another adds more than one to the total.
  Tally tally;
  for (size_t i = 0; i < grade.parts.size(); ++i) tally.add(0, assignment.parts[i].points, grade.parts[i].excused);
  double lacking = (*keep.score - *grade.total) / tally.scale();

  PointsByProblem added;
  const auto raise_towards = [&](const PointsByProblem& ceilings) {
    for (const Grade::Part& part : grade.parts) {
      if (part.overruled) continue;
      const double ceiling = ceilings.contains(part.problem) ? ceilings.at(part.problem) : 0;
      const double room = std::max(ceiling - part.score.value_or(0) - added[part.problem], 0.0);
      const double more = std::min(lacking, room);
      added[part.problem] += more;
      lacking -= more;
    }
  };
  PointsByProblem published;
  for (const Decision& mark : keeps_for(assignment, then)) published[*mark.problem] = *mark.score;
  raise_towards(published);
  PointsByProblem full_marks;
  for (const Assignment::Part& part : assignment.parts) full_marks[part.problem] = part.points;
  raise_towards(full_marks);

  std::vector<Decision> additions;
  const auto add = [&](const std::optional<std::string>& problem, double points) {
    if (points > kTolerance)
      additions.push_back({.kind = DecisionKind::Add,
                           .problem = problem,
                           .score = points,
                           .reason = "kept at the published " + format_score(*keep.score)});
  };
  add(std::nullopt, lacking * tally.scale());
  for (const auto& [problem, points] : added) add(problem, points);
  return additions;
}

}  // namespace

std::optional<Coursework> with_kept_total_restated(const Assignment& assignment, const Coursework& work) {
  const Decision* last_keep = nullptr;
  for (const Decision& decision : work.decisions)
    if (keeps_a_total(decision) && !decision.undone_at) last_keep = &decision;
  if (!last_keep) return {};
  Coursework restated = work;
  restated.decisions.clear();
  for (const Decision& decision : work.decisions) {
    if (&decision == last_keep) append(restated.decisions, additions_for(decision, assignment, work));
    if (!keeps_a_total(decision)) restated.decisions.push_back(decision);
  }
  return restated;
}

}  // namespace judge
