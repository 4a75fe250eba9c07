#include "judge/service/assignments/decisions.hpp"

#include "judge/classroom/assignments/deadlines.hpp"
#include "judge/classroom/grades/decision_warnings.hpp"
#include "judge/classroom/grades/policy.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/coursework_reader.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/course/settings.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/assignments.hpp"

namespace judge {
namespace {

using store::Connection;

void check_extension(const Assignment& assignment, const Decision& decision) {
  const auto local = [&](Time time) { return format_local_time(time, assignment.zone); };
  const auto first = assignment.deadline();
  if (!first) throw InputError{assignment.name + " has no deadline to extend; give it `due` or `closes`"};
  const bool has_one_end = decision.extra.has_value() != decision.until.has_value();
  if (!has_one_end || decision.problem || decision.score || decision.attempts)
    throw InputError{"an extension has either `extra_ms` or `until`, and is for the whole assignment"};
  if (decision.extra && (decision.extra->length < Millis{0} || decision.extra->length > std::chrono::days{366}))
    throw InputError{"an extension may be up to 366 days"};
  if (decision.extra && !decision.extra->is_whole()) throw InputError{"`extra_days` must be part of `extra_ms`"};
  if (decision.until && *decision.until < *first)
    throw InputError{local(*decision.until) + " is before the deadline of " + assignment.name + ", " + local(*first) +
                     "; check the date"};
  if (!decision.opens) return;
  if (const Time end = *deadlines_of(assignment, {decision}).first(); *decision.opens >= end)
    throw InputError{"the sitting would start at " + local(*decision.opens) + " and end at " + local(end) +
                     (decision.extra ? "; give its end as a date and time" : "; check the dates")};
  if (assignment.opens && *decision.opens < *assignment.opens)
    throw InputError{"a sitting cannot start before " + assignment.name + " opens, at " + local(*assignment.opens)};
}

/// An extension without a start keeps that of an earlier sitting.
void check_against_sitting(const Assignment& assignment, std::vector<Decision> decisions, const Decision& extension) {
  decisions.push_back(extension);
  const Deadlines own = deadlines_of(assignment, decisions);
  if (own.opens && *own.opens >= *own.first() && own.opens != assignment.opens)
    throw InputError{"their sitting starts at " + format_local_time(*own.opens, assignment.zone) +
                         ", and this would end it at " + format_local_time(*own.first(), assignment.zone) +
                         "; give its new end as a time, undo it first, or move its start",
                     Remedy::MoveSitting, Refusal::Conflict};
}

bool has_times(const Decision& decision) { return decision.extra || decision.until || decision.opens; }

void check_more_attempts(const Assignment& assignment, const Decision& decision) {
  if (!assignment.attempts) throw InputError{assignment.name + " has no limit on attempts to raise"};
  const bool is_in_range = decision.attempts && *decision.attempts >= 1 && *decision.attempts <= kMostAttempts;
  if (!is_in_range || decision.problem || decision.score || has_times(decision))
    throw InputError{"`attempts` takes a number from 1 to 10000, and is for every problem of the assignment"};
}

void check_adjustment(const Assignment& assignment, const Decision& decision) {
  if (decision.problem) require_problem_in(assignment, *decision.problem, Refusal::NotFound);
  const bool takes_points = decision.kind == DecisionKind::Score || decision.kind == DecisionKind::Add;
  if (decision.kind == DecisionKind::Keep || has_times(decision) || decision.attempts ||
      decision.score.has_value() != takes_points)
    throw InputError{"an adjustment is a `score` or an `add` with its number, an `excuse` or a `void`"};
  const double most = decision.problem ? assignment.part_for(*decision.problem)->points : assignment.max_score();
  const double least = decision.kind == DecisionKind::Add ? -most : 0;
  if (decision.score && (*decision.score < least || *decision.score > most))
    throw InputError{"the score must be from " + format_score(least) + " to " + format_score(most) +
                     ", the points of " + decision.problem.value_or(assignment.name)};
  if (decision.reason.empty()) throw InputError{"an adjustment needs a reason, which the student will see"};
}

void check_decision(const Assignment& assignment, const Decision& decision) {
  if (decision.kind == DecisionKind::Extend)
    check_extension(assignment, decision);
  else if (decision.kind == DecisionKind::Attempts)
    check_more_attempts(assignment, decision);
  else
    check_adjustment(assignment, decision);
}

/// More attempts are wanted again once one has been used.
bool repeats_the_last(const Decision& decision, const Coursework& work) {
  const auto gist = [](const Decision& d) {
    return std::tie(d.kind, d.problem, d.score, d.extra, d.until, d.opens, d.attempts, d.reason);
  };
  if (work.decisions.empty()) return false;
  const Decision& last = work.decisions.back();
  const auto came_since = [&](const Submission& submission) { return submission.received_at >= last.at; };
  if (last.kind == DecisionKind::Attempts && std::ranges::any_of(work.submissions, came_since)) return false;
  return !last.undone_at && gist(last) == gist(decision);
}

/// The student's grades in the other assignments on which slip days may go.
std::map<std::string, std::optional<double>> grades_on_slip_days(Connection& db, const Assignment& apart_from,
                                                                 const std::string& user) {
  CourseworkReader reader{db};
  std::map<std::string, std::optional<double>> totals;
  for (const Assignment& other : store::all_assignments(db))
    if (other.name != apart_from.name && reader.may_spend_slip_days(other, user))
      totals[other.name] = shown_score(grade_of(other, reader.own_work(other, user)).total);
  return totals;
}

RecordEntry record_entry_for(const Decision& decision, const Assignment& assignment, const Coursework& before,
                             const Coursework& after) {
  const auto total_with = [&](const Coursework& work) {
    const Grade grade = grade_of(assignment, work);
    return total_text(grade.total, grade.excused);
  };
  std::string what = (decision.undone_at ? "undid: " : "decided: ") + decision_text(decision, assignment.zone);
  if (!decision.reason.empty()) what += " (" + decision.reason + ")";
  const std::string was = total_with(before);
  if (const std::string is = total_with(after); is != was) what += "; the grade went from " + was + " to " + is;
  return {.kind = is_allowance(decision) ? RecordKind::Deadline : RecordKind::Grade,
          .subject = assignment.name,
          .user = decision.user,
          .what = what};
}

/// Runs `store_it`, which returns a decision's id. Puts that decision on the record, and gives it with what it has
/// done.
Decision carry_out(Connection& db, const Course& course, const Viewer& viewer, const Assignment& assignment,
                   const Coursework& before, const std::function<int64_t()>& store_it) {
  const auto others_before = grades_on_slip_days(db, assignment, before.user.id);
  Decision decision = store::find_decision(db, store_it()).value();
  const Coursework after = CourseworkReader{db}.coursework(assignment, decision.user);
  decision.no_effect = why_no_effect(decision, assignment, after.decisions);
  decision.warnings = warnings_on(decision, assignment, before, after, course.clock());
  put_on_record(db, course, viewer, record_entry_for(decision, assignment, before, after));
  for (const auto& [name, total] : grades_on_slip_days(db, assignment, decision.user))
    if (const auto was = others_before.at(name); was != total)
      decision.warnings.emplace_back("their slip days are spent otherwise now, so " + name + " goes from " +
                                     total_text(was, false) + " to " + total_text(total, false));
  return decision;
}

}  // namespace

Decision decide(Course& course, const Viewer& viewer, Decision decision) {
  constexpr size_t kLongestReason = 1000;
  require(viewer, Action::Decide);
  decision.reason = valid_utf8(trim(decision.reason));
  if (decision.reason.size() > kLongestReason) throw InputError{"a reason may have 1000 bytes; shorten it"};
  decision.by = viewer.user;
  decision.at = course.clock();
  decision.undone_at.reset();
  decision.submission.reset();
  decision.share.reset();
  return course.database.write([&](Connection& db) {
    const Messages about_zone = decision.kind == DecisionKind::Extend ? settle_zone(db, /*preferred=*/"") : Messages{};
    const Assignment assignment = known_assignment(db, viewer, decision.assignment, decision.at);
    const User student = known_user(db, decision.user);
    if (!student.is_student()) throw InputError{student.id + " is staff, and has no grades; name a student"};
    check_decision(assignment, decision);
    decision.assignment = assignment.name;
    decision.user = student.id;

    const Coursework before = CourseworkReader{db}.coursework(assignment, student.id);
    if (decision.kind == DecisionKind::Extend) check_against_sitting(assignment, before.decisions, decision);
    if (repeats_the_last(decision, before)) {
      Decision earlier = before.decisions.back();
      earlier.warnings = {
          "this is the same as the last decision, and does not count twice; if it should, give another reason"};
      return earlier;
    }
    Decision made =
        carry_out(db, course, viewer, assignment, before, [&] { return store::add_decision(db, decision); });
    append(made.warnings, about_zone);
    return made;
  });
}

Decision undo(Course& course, const Viewer& viewer, int64_t decision) {
  require(viewer, Action::Decide);
  return course.database.write([&](Connection& db) {
    const auto found = store::find_decision(db, decision);
    if (!found)
      throw InputError{"there is no decision " + std::to_string(decision) + "; each assignment lists its own",
                       Remedy::ListDecisions, Refusal::NotFound};
    const Assignment assignment = known_assignment(db, viewer, found->assignment, course.clock());
    if (found->undone_at) return *found;
    const Coursework before = CourseworkReader{db}.coursework(assignment, found->user);
    return carry_out(db, course, viewer, assignment, before, [&] {
      store::undo_decision(db, decision, viewer.user, course.clock());
      return decision;
    });
  });
}

}  // namespace judge
