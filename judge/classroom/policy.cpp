#include "judge/classroom/policy.hpp"

#include <fmt/format.h>

#include "judge/classroom/attempts.hpp"
#include "judge/classroom/deadlines.hpp"
#include "judge/classroom/explanation.hpp"
#include "judge/classroom/keeping.hpp"
#include "judge/classroom/rulings.hpp"
#include "judge/classroom/tally.hpp"

namespace judge {
namespace {

class Marking {
 public:
  Marking(const Assignment& assignment, const Coursework& work, int64_t slip_days)
      : assignment_{assignment}, work_{work}, slip_days_{slip_days}, on_whole_{rulings_on(work.decisions, {})} {}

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
    grade_.total = on_whole_.applied_to(tally.total(), assignment_.max_score());
    grade_.excused = on_whole_.base ? on_whole_.excuses() : tally.all_excused();
    note(on_whole_);
    note_withdrawn();
    note_reservations();
    return std::move(grade_);
  }

 private:
  /// Returns its points; empty while they are not known.
  std::optional<double> add_part(const Assignment::Part& part) {
    const Attempts attempts = attempts_at(part.problem, assignment_, work_, slip_days_);
    const Rulings rulings = rulings_on(work_.decisions, part.problem);
    Grade::Part own{.problem = part.problem,
                    .excused = rulings.excuses(),
                    .overruled = rulings.base || on_whole_.base,
                    .attempts = attempts.used};
    std::optional<double> points;
    if (const auto& counted = attempts.counted) {
      own.submission = counted->submission->id;
      own.late = counted->late;
      own.penalty_percent = counted->penalty_percent;
      own.kept = counted->kept;
      own.undated = !own.overruled && is_undated(*counted->submission);
      own.submitted_at = counted->submission->submitted_at;
      own.attempt = counted->number;
      if (counted->share) own.judged = *counted->share * part.points;
      if (counted->share) points = counted->worth() * part.points;
    } else if (!work_.reservations.work_may_be_missing()) {
      points = 0;
    }
    points = rulings.applied_to(points, part.points);
    if (attempts.counted || !rulings.all().empty()) own.score = points;
    grade_.parts.push_back(own);

    if (!attempts.after_close.empty()) note(part, "work that came after it closed does not count");
    if (!attempts.over_limit.empty()) note(part, "work beyond the limit on attempts does not count");
    if (!rulings.base) note_judging(part, attempts);
    if (own.undated) note_undated(part, *attempts.counted->submission);
    if (!on_whole_.base) note(rulings);
    return points;
  }

  [[nodiscard]] bool is_undated(const Submission& submission) const {
    const auto deadline = grade_.deadlines.first();
    return !submission.submitted_at && !submission.late && deadline &&
           submission.received_at > *deadline + assignment_.grace && !contains(work_.marking_batches, submission.batch);
  }

  void note_undated(const Assignment::Part& part, const Submission& submission) {
    const bool had_closed = phase_of(assignment_, grade_.deadlines, submission.received_at) == Phase::Closed;
    if (assignment_.late_percent == 0 && !had_closed) return;
    note(part, "it has no time of hand-in, and was imported after the deadline; it counts as in time");
    grade_.flagged = true;
  }

  void note(const Assignment::Part& part, const std::string& text) {
    grade_.notes.push_back(part.problem + ": " + text);
  }

  void note(const Rulings& rulings) {
    for (const Decision* decision : rulings.all()) {
      grade_.notes.push_back(decision_text(*decision, assignment_.zone) + ": " + decision->reason);
      grade_.absent = false;
      grade_.voided |= decision->kind == DecisionKind::Void;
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
    const Candidate& unkept = *attempts.by_judging;
    note(part, "its published mark is kept, for " + format_score(counted.worth() * part.points) +
                   (unkept.share ? ", not " + format_score(unkept.worth() * part.points) : ""));
  }

  /// Once the teacher has ruled on every problem, nothing is left to doubt.
  void note_reservations() {
    if (std::ranges::all_of(grade_.parts, &Grade::Part::overruled)) return;
    const auto is_covered = [](const Grade::Part& part) { return part.submission || part.overruled; };
    const Strings notes = work_.reservations.notes(std::ranges::all_of(grade_.parts, is_covered));
    append(grade_.notes, notes);
    grade_.flagged |= !notes.empty();
  }

  const Assignment& assignment_;
  const Coursework& work_;
  int64_t slip_days_;
  const Rulings on_whole_;
  Grade grade_;
};

/// Work that waits for a verdict is taken to be right, so that its days are there for it.
int64_t slip_days_to_spend(const Assignment& assignment, const Coursework& work) {
  const auto is_past_due = [&](const Submission& s) {
    return s.late || (assignment.due && s.submitted_at > assignment.due);
  };
  if (work.slip_days == 0 || assignment.late_percent == 0 || std::ranges::none_of(work.submissions, is_past_due))
    return 0;
  Coursework hoped = work;
  hoped.reservations = {};
  for (Submission& submission : hoped.submissions)
    if (!submission.judgement.score) submission.judgement = {.verdict = Verdict::AC, .score = 1, .max_score = 1};
  const auto total_with = [&](int64_t days) { return Marking{assignment, hoped, days}.grade().total.value_or(0); };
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
  const Coursework& marked = restated ? *restated : work;
  Grade grade = Marking{assignment, marked, slip_days_to_spend(assignment, marked)}.grade();
  grade.explanation = explanation_of(grade, assignment, work.decisions);
  return grade;
}

}  // namespace judge
