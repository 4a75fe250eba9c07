#include "judge/classroom/grades/policy.hpp"

#include <fmt/format.h>

#include "judge/classroom/assignments/deadlines.hpp"
#include "judge/classroom/grades/attempts.hpp"
#include "judge/classroom/grades/decisions_in_force.hpp"
#include "judge/classroom/grades/explanation.hpp"
#include "judge/classroom/grades/kept_totals.hpp"
#include "judge/classroom/grades/tally.hpp"
#include "judge/classroom/grades/unmarked.hpp"

namespace judge {
namespace {

/// Works out one student's grade, with a given number of slip days spent.
class GradeCalculator {
 public:
  GradeCalculator(const Assignment& assignment, const Coursework& work, int64_t slip_days)
      : assignment_{assignment}, work_{work}, slip_days_{slip_days}, to_total_{adjustments_to_total(work.decisions)} {}

  Grade grade() && {
    grade_ = {.user = work_.user,
              .deadlines = deadlines_of(assignment_, work_.decisions),
              .absent = work_.submissions.empty() && !work_.reservations.unclear,
              .attempts_allowed = attempts_allowed(assignment_, work_.decisions),
              .slip_days = slip_days_,
              .slip_days_available = work_.slip_days};
    if (slip_days_ > 0) grade_.notes.push_back(counted(static_cast<size_t>(slip_days_), "slip day") + " used");
    Tally tally;
    for (const Assignment::Part& part : assignment_.parts) {
      const std::optional<double> points = add_part(part);
      tally.add(points, part.points, grade_.parts.back().excused);
    }
    grade_.total = to_total_.applied_to(tally.total(), assignment_.max_score());
    grade_.excused = to_total_.replacement ? to_total_.excuses() : tally.all_excused();
    note_adjustments(to_total_);
    note_withdrawn();
    note_reservations();
    return std::move(grade_);
  }

 private:
  /// Returns its points; empty while they are not known.
  std::optional<double> add_part(const Assignment::Part& part) {
    const Attempts attempts = attempts_at(part.problem, assignment_, work_, slip_days_);
    const Adjustments adjustments = adjustments_to(part.problem, work_.decisions);
    const std::optional<double> points = adjustments.applied_to(points_by_judging(part, attempts), part.points);

    Grade::Part graded{.problem = part.problem,
                       .excused = adjustments.excuses(),
                       .overruled = adjustments.replacement || to_total_.replacement,
                       .attempts = attempts.used};
    if (attempts.counted) describe_attempt(*attempts.counted, part.points, graded);
    // A problem with neither work nor a decision adds zero to the total, but shows no score.
    if (attempts.counted || !adjustments.all().empty()) graded.score = points;
    grade_.parts.push_back(graded);

    if (!attempts.after_close.empty()) note(part, "work that came after it closed does not count");
    if (!attempts.over_limit.empty()) note(part, "work beyond the limit on attempts does not count");
    if (!adjustments.replacement) note_judging(part, attempts);
    if (graded.undated) note_undated(part, *attempts.counted->submission);
    if (!graded.unmarked.empty()) {
      note(part, unmarked_note(graded.unmarked));
      grade_.flagged = true;
    }
    if (!to_total_.replacement) note_adjustments(adjustments);
    return points;
  }

  /// After the late penalty. Empty without a score, and without work if some of theirs may be missing.
  [[nodiscard]] std::optional<double> points_by_judging(const Assignment::Part& part, const Attempts& attempts) const {
    if (!attempts.counted) {
      if (work_.reservations.work_may_be_missing()) return {};
      return 0.0;
    }
    if (!attempts.counted->share) return {};
    return attempts.counted->worth() * part.points;
  }

  void describe_attempt(const Candidate& attempt, double full_marks, Grade::Part& part) const {
    part.submission = attempt.submission->id;
    part.late = attempt.late;
    part.penalty_percent = attempt.penalty_percent;
    part.kept = attempt.kept;
    part.undated = !part.overruled && is_undated(*attempt.submission);
    part.submitted_at = attempt.submission->submitted_at;
    part.attempt = attempt.number;
    if (!attempt.share) return;
    part.judged = *attempt.share * full_marks;
    part.marked = shown_score(share_with_marks(attempt.submission->judgement, /*tests_share=*/0) * full_marks);
    if (!part.overruled) part.unmarked = unmarked_attempts(assignment_, work_, attempt);
  }

  /// It was imported after the deadline, and nothing says whether it was handed in before.
  [[nodiscard]] bool is_undated(const Submission& submission) const {
    if (submission.submitted_at || submission.late) return false;
    const bool site_marks_late_work = submission.batch && contains(work_.marking_batches, *submission.batch);
    if (site_marks_late_work) return false;
    const std::optional<Time> deadline = grade_.deadlines.first();
    return deadline && submission.received_at > *deadline + assignment_.grace;
  }

  void note_undated(const Assignment::Part& part, const Submission& submission) {
    const bool had_closed = phase_of(assignment_, grade_.deadlines, submission.received_at) == Phase::Closed;
    const bool time_matters = assignment_.late_percent != 0 || had_closed;
    if (!time_matters) return;
    note(part, "it has no time of hand-in, and was imported after the deadline; it counts as in time");
    grade_.flagged = true;
  }

  void note(const Assignment::Part& part, const std::string& text) {
    grade_.notes.push_back(part.problem + ": " + text);
  }

  void note_adjustments(const Adjustments& adjustments) {
    for (const Decision* decision : adjustments.all()) {
      grade_.notes.push_back(decision_text(*decision, assignment_.zone) + ": " + decision->reason);
      grade_.absent = false;
      if (decision->kind == DecisionKind::Void) grade_.voided = true;
    }
  }

  void note_withdrawn() {
    if (work_.withdrawn.empty()) return;
    grade_.notes.push_back(counted(work_.withdrawn.size(), "submission") + " withdrawn before being judged");
    grade_.absent = false;
  }

  void note_judging(const Assignment::Part& part, const Attempts& attempts) {
    if (!attempts.counted) {
      if (work_.reservations.unclear) note(part, kNothingGraded);
      return;
    }
    const Candidate& counted = *attempts.counted;
    if (!counted.share)
      note(part, why_no_score(*counted.submission));
    else if (counted.penalty_percent > 0)
      note(part, fmt::format("late, {}% off", format_score(counted.penalty_percent)));
    if (!counted.kept) return;
    std::string text = "its published mark is kept, for " + format_score(counted.worth() * part.points);
    if (attempts.by_judging->share) text += ", not " + format_score(attempts.by_judging->worth() * part.points);
    note(part, text);
  }

  /// No reservation matters once the teacher has scored, excused or voided every problem.
  void note_reservations() {
    if (std::ranges::all_of(grade_.parts, &Grade::Part::overruled)) return;
    const auto is_covered = [](const Grade::Part& part) { return part.submission || part.overruled; };
    const Strings notes = work_.reservations.notes(std::ranges::all_of(grade_.parts, is_covered));
    append(grade_.notes, notes);
    if (!notes.empty()) grade_.flagged = true;
  }

  const Assignment& assignment_;
  const Coursework& work_;
  int64_t slip_days_;
  const Adjustments to_total_;
  Grade grade_;
};

/// The fewest that give the best grade. Work without a score is taken for accepted, so that the days that it would need
/// are not spent elsewhere.
int64_t slip_days_to_spend(const Assignment& assignment, const Coursework& work) {
  if (work.slip_days == 0 || assignment.late_percent == 0) return 0;
  const auto is_past_due = [&](const Submission& submission) {
    if (submission.late) return true;
    return assignment.due && submission.submitted_at && *submission.submitted_at > *assignment.due;
  };
  if (std::ranges::none_of(work.submissions, is_past_due)) return 0;

  Coursework best_case = work;
  best_case.reservations = {};
  for (Submission& submission : best_case.submissions)
    if (!submission.judgement.score) submission.judgement = {.verdict = Verdict::AC, .score = 1, .max_score = 1};
  const auto total_with = [&](int64_t days) {
    return GradeCalculator{assignment, best_case, days}.grade().total.value_or(0);
  };
  const double best = total_with(work.slip_days);
  int64_t days = 0;
  while (total_with(days) < best - kTolerance) ++days;
  return days;
}

}  // namespace

std::string why_no_score(const Submission& submission) {
  if (submission.withdrawn) return "cancelled before it was judged; rejudge it by its number";
  return submission.judgement.verdict ? "JE, the judge failed; rejudge it" : "not judged yet";
}

Grade grade_of(const Assignment& assignment, const Coursework& work) {
  const std::optional<Coursework> restated = with_kept_total_restated(assignment, work);
  const Coursework& in_force = restated ? *restated : work;
  Grade grade = GradeCalculator{assignment, in_force, slip_days_to_spend(assignment, in_force)}.grade();
  grade.explanation = explanation_of(grade, assignment, work.decisions);
  return grade;
}

}  // namespace judge
