#include "judge/service/submissions/worth.hpp"

#include <fmt/core.h>

#include "judge/classroom/grades/attempts.hpp"
#include "judge/classroom/grades/policy.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/coursework_reader.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/visibility.hpp"
#include "judge/store/assignments.hpp"
#include "judge/store/contests.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

std::string why_it_cannot_count(const Submission& submission, const Assignment& assignment, const Coursework& work,
                                const Grade::Part& part) {
  if (submission.withdrawn) return "it was withdrawn before it was judged";
  const Attempts attempts = attempts_at(submission.problem, assignment, work, /*slip_days=*/0);
  if (contains(attempts.after_close, submission.id)) return "it came after " + assignment.name + " closed";
  if (contains(attempts.over_limit, submission.id)) return "it is beyond the limit on attempts";
  if (part.overruled) return "an adjustment by the staff stands in its place";
  if (part.submission == submission.id && part.penalty_percent >= 100)
    return "it is so late that it loses all its points";
  return "";
}

std::string what_counts(const Submission& submission, const Assignment& assignment, const Grade& grade,
                        const Grade::Part& part) {
  const std::string points =
      format_score(part.score.value_or(0)) + " of " + format_score(assignment.part_for(part.problem)->points);
  std::string text;
  if (part.submission == submission.id)
    text = fmt::format("It counts for {}, with {}", assignment.name, points);
  else
    text = fmt::format("Submission {} counts for {} instead, with {}", *part.submission, assignment.name, points);
  if (part.penalty_percent > 0) text += " after " + format_score(part.penalty_percent) + "% off for being late";
  text += ".";
  if (grade.slip_days > 0) text += " " + counted(static_cast<size_t>(grade.slip_days), "slip day") + " used.";
  if (grade.attempts_allowed) text += fmt::format(" {} of {} attempts used.", part.attempts, *grade.attempts_allowed);
  return text;
}

bool is_due_later(const Assignment& first, const Assignment& second) {
  if (!first.deadline()) return false;
  return !second.deadline() || *first.deadline() > *second.deadline();
}

/// Slip days go to the earliest deadline, also when its work is entered last.
Messages slip_day_shortages_after(store::Connection& db, const Assignment& assignment, const std::string& user) {
  CourseworkReader reader{db};
  Messages warnings;
  for (const Assignment& other : store::all_assignments(db)) {
    if (!is_due_later(other, assignment) || !reader.may_spend_slip_days(other, user)) continue;
    Coursework work = reader.own_work(other, user);
    const auto total = shown_score(grade_of(other, work).total);
    work.slip_days = std::min(reader.settings().slip_days, other.slip_days.value_or(kMostSlipDays));
    if (const auto with_all = shown_score(grade_of(other, work).total); with_all != total)
      warnings.emplace_back(fmt::format("{} is short of slip days, and gets {} and not {}", other.name,
                                        total_text(total, false), total_text(with_all, false)));
  }
  return warnings;
}

void add_worth_in(store::Connection& db, const Viewer& viewer, const Assignment& assignment, Submission& submission) {
  if (!assignment.part_for(submission.problem)) {
    submission.warnings.emplace_back("this counts for nothing: " + submission.problem + " is no longer part of " +
                                     assignment.name);
    return;
  }
  const Coursework work = shown_to(viewer, assignment, CourseworkReader{db}.own_work(assignment, submission.user));
  const Grade grade = grade_of(assignment, work);
  const Grade::Part& part = *std::ranges::find(grade.parts, submission.problem, &Grade::Part::problem);
  if (const std::string why = why_it_cannot_count(submission, assignment, work, part); !why.empty())
    submission.warnings.emplace_back("this counts for nothing: " + why);
  else if (part.submission && part.score)
    submission.counts = what_counts(submission, assignment, grade, part);
  if (grade.slip_days > 0) append(submission.warnings, slip_day_shortages_after(db, assignment, submission.user));
  const bool timed_on_arrival = submission.time_stated && submission.submitted_at == submission.received_at;
  const bool loses_points_for_time = part.submission == submission.id && part.penalty_percent > 0;
  if (may(viewer, Action::StateTime) && timed_on_arrival && loses_points_for_time) {
    submission.counts.text += " If it was handed in earlier, correct this one: submit it again with that time.";
    submission.counts.remedy = Remedy::StateTime;
  }
}

Message why_it_is_for_none(const Submission& submission, const Viewer& viewer, const std::vector<Assignment>& all) {
  if (submission.batch) return "its batch is for no assignment";
  Strings names;
  for (const Assignment& assignment : all)
    if (assignment.part_for(submission.problem)) names.push_back(assignment.name);
  if (names.empty()) return "no assignment has " + submission.problem;
  const std::string why = "it is not for " + join(names, " or ");
  if (!may(viewer, Action::StateTime)) return why;
  return {why + "; if that had closed, name it, and say when the work was handed in", Remedy::StateAssignmentAndTime};
}

void add_worth_in(store::Connection& db, const Contest& contest, Submission& submission) {
  if (store::is_practice(db, submission.id) ||
      !contest.runs_at(submission.submitted_at.value_or(submission.received_at)))
    submission.counts = "It is practice, and does not count for " + contest.name + ".";
  else if (!submission.withdrawn && contest.has_problem(submission.problem))
    submission.counts = "It is for the contest " + contest.name + ".";
}

std::string advice_on_stranger(store::Connection& db, const std::string& user) {
  const Message nearest = nearest_users(db, user);
  return nearest.text + (nearest.remedy == Remedy::ListUsers ? ". " : " ") +
         "Merging them with the right user undoes it";
}

}  // namespace

void add_worth(store::Connection& db, const Viewer& viewer, Submission& submission, Time moment) {
  if (const auto contest = store::find_contest(db, submission.assignment.value_or(""))) {
    add_worth_in(db, *contest, submission);
    return;
  }
  const User user = store::find_user(db, submission.user).value();
  const std::vector<Assignment> all = assignments_known_to(db, viewer, moment);
  const bool is_by_staff = !user.is_student() || (viewer.role == Role::Staff && user.id == viewer.user);
  if (is_by_staff && !submission.assignment) {
    if (!all.empty()) submission.counts = "What staff hand in as themselves counts for no grade.";
    return;
  }
  if (may(viewer, Action::ReadUsers) && user.provisional && !submission.batch && store::has_roster(db))
    submission.warnings.emplace_back(fmt::format("`{}` is not on the roster, and has become a user of their own; {}",
                                                 user.id, advice_on_stranger(db, user.id)),
                                     Remedy::MergeUsers);
  const auto own = std::ranges::find(all, submission.assignment, &Assignment::name);
  if (own != all.end())
    add_worth_in(db, viewer, *own, submission);
  else if (!all.empty() && !submission.assignment)
    submission.warnings.push_back(prefixed("this counts for no grade: ", why_it_is_for_none(submission, viewer, all)));
}

}  // namespace judge
