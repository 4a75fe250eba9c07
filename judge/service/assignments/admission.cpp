#include "judge/service/assignments/admission.hpp"

#include <fmt/core.h>

#include "judge/classroom/assignments/deadlines.hpp"
#include "judge/classroom/grades/attempts.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/coursework_reader.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/assignments.hpp"
#include "judge/store/contests.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

using store::Connection;

Deadlines deadlines_for(Connection& db, const Assignment& assignment, const std::string& user) {
  return deadlines_of(assignment, store::decisions_on(db, assignment.name, user));
}

Phase phase_for(Connection& db, const Assignment& assignment, const std::string& user, Time moment) {
  return phase_of(assignment, deadlines_for(db, assignment, user), moment);
}

std::string name_and_id_of(Connection& db, const std::string& user) {
  return name_and_id(user, store::find_user(db, user).value_or(User{}).name);
}

/// Empty if it is open to them.
std::string why_not_open(Connection& db, const Assignment& assignment, const std::string& user, Time moment) {
  const Deadlines own = deadlines_for(db, assignment, user);
  switch (phase_of(assignment, own, moment)) {
    case Phase::Upcoming: return assignment.name + " opens at " + format_local_time(*own.opens, assignment.zone);
    case Phase::Closed:
      return fmt::format("{} closed for {} at {}", assignment.name, name_and_id_of(db, user),
                         format_local_time(*own.closes, assignment.zone));
    case Phase::Open: break;
  }
  return "";
}

[[noreturn]] void refuse_as_not_open(Connection& db, const Viewer& viewer, const Assignment& assignment,
                                     const std::string& user, Time moment) {
  const std::string why = why_not_open(db, assignment, user, moment);
  if (phase_for(db, assignment, user, moment) != Phase::Closed) throw InputError{why, Refusal::Forbidden};
  if (!may(viewer, Action::StateTime))
    throw InputError{why + ", so this was not taken; only staff can give more time", Refusal::Forbidden};
  throw InputError{why + ", so this was not taken; if it was handed in before that, say when, or else give more time",
                   Remedy::StateTimeOrExtend, Refusal::Forbidden};
}

bool is_staff(Connection& db, const std::string& id) {
  const std::optional<User> user = store::find_user(db, id);
  return user && !user->is_student();
}

/// The assignment that the entry names, or else all that have its problem.
std::vector<Assignment> candidates_for(Connection& db, const Viewer& viewer, const Entry& entry, Time moment) {
  const bool is_guest = store::is_guest(db, entry.user);
  if (is_guest && entry.assignment.empty()) return {};
  if (!entry.assignment.empty()) {
    const Assignment named = known_assignment(db, viewer, entry.assignment, moment);
    if (is_guest) throw InputError{entry.user + " is not in the class, and has no grades", Refusal::Forbidden};
    require_problem_in(named, entry.problem);
    return {named};
  }
  std::vector<Assignment> all = assignments_known_to(db, viewer, moment);
  std::erase_if(all, [&](const Assignment& assignment) { return !assignment.part_for(entry.problem); });
  return all;
}

}  // namespace

std::optional<Time> exam_since(Connection& db, const std::string& user, Time moment) {
  std::optional<Time> since;
  for (const Assignment& exam : store::all_assignments(db)) {
    if (!exam.exam || *exam.opens > moment) continue;
    const std::vector<Decision> decisions = store::decisions_on(db, exam.name, user);
    if (exam.released && phase_of(exam, deadlines_of(exam, decisions), moment) != Phase::Open) continue;
    const Time own_start = sitting_start(exam, decisions);
    const Time start = own_start <= moment ? own_start : *exam.opens;
    since = std::max(since.value_or(start), start);
  }
  return since;
}

Disclosure disclosure_of(Connection& db, const Submission& submission, Time moment) {
  const std::vector<Assignment> all = store::all_assignments(db);
  const auto assignment = std::ranges::find(all, submission.assignment, &Assignment::name);
  if (assignment == all.end()) return {.comments = true};
  if (assignment->exam && !assignment->released) return {};
  const bool released = is_released(db, *assignment);
  const Deadlines deadlines = deadlines_for(db, *assignment, submission.user);
  const std::optional<Time> end = deadlines.closes ? deadlines.closes : deadlines.due;
  if (end && moment <= *end + assignment->grace) return {.comments = released};
  return {.after_due_date = end.has_value(), .after_published = released, .comments = released};
}

std::optional<Strings> assigned_problems(Connection& db, const std::string& user, Purpose purpose, Time moment) {
  const std::vector<Assignment> all = store::all_assignments(db);
  if (all.empty()) return {};
  Strings ids;
  for (const Assignment& assignment : all) {
    const Phase phase = phase_for(db, assignment, user, moment);
    const bool is_over = phase == Phase::Closed && (!assignment.exam || assignment.released);
    const bool is_allowed = phase == Phase::Open || (purpose == Purpose::Read && is_over);
    if (!is_allowed) continue;
    for (const Assignment::Part& part : assignment.parts)
      if (!contains(ids, part.problem)) ids.push_back(part.problem);
  }
  return ids;
}

std::string why_problem_is_hidden(Connection& db, const Viewer& viewer, const std::string& problem, Time moment) {
  std::string why = why_contest_problem_is_closed(db, viewer.user, problem, moment);
  for (const Assignment& assignment : assignments_known_to(db, viewer, moment))
    if (assignment.part_for(problem)) why = why_not_open(db, assignment, viewer.user, moment);
  return why;
}

std::string require_open_assignment(Connection& db, const Viewer& viewer, const Entry& entry, Time moment) {
  const bool is_staffs_own =
      may(viewer, Action::ReadSecrets) && (entry.user == viewer.user || is_staff(db, entry.user));
  if (is_staffs_own && store::find_contest(db, entry.assignment)) return "";
  const bool names_contest = store::is_name_of_contest(db, entry.assignment);
  if (std::string contest = names_contest ? contest_meant_by(db, viewer, entry, moment) : ""; !contest.empty())
    return contest;

  const std::vector<Assignment> candidates = candidates_for(db, viewer, entry, moment);
  const bool submits_for_others = may(viewer, Action::Submit);
  if (is_staffs_own) return "";

  Strings open;
  for (const Assignment& assignment : candidates)
    if (phase_for(db, assignment, entry.user, moment) == Phase::Open) open.push_back(assignment.name);
  if (entry.assignment.empty())
    if (const std::string contest = contest_meant_by(db, viewer, entry, moment); !contest.empty())
      open.push_back(contest);
  if (open.size() > 1)
    throw InputError{entry.problem + " is part of " + join(open, " and ") + "; say which it is for",
                     Remedy::NameAssignment};
  if (open.size() == 1) return open.front();
  if (std::string contest = entry.assignment.empty() ? contest_to_practise(db, entry, moment) : ""; !contest.empty())
    return contest;

  const bool may_be_for_none = candidates.empty() || (submits_for_others && entry.assignment.empty());
  if (!may_be_for_none) refuse_as_not_open(db, viewer, candidates.back(), entry.user, moment);
  return "";
}

void require_an_attempt(Connection& db, const Entry& entry) {
  if (entry.assignment.empty() || store::is_name_of_contest(db, entry.assignment)) return;
  const Assignment assignment = known_assignment(db, Viewer::local(), entry.assignment, /*moment=*/{});
  if (!assignment.attempts) return;
  const Coursework work = CourseworkReader{db}.own_work(assignment, entry.user);
  const int64_t allowed = *attempts_allowed(assignment, work.decisions);
  if (attempts_at(entry.problem, assignment, work, /*slip_days=*/0).used >= allowed)
    throw InputError{fmt::format("{} has used the {} at {} that {} allows, so this was not taken; staff can give more",
                                 name_and_id_of(db, entry.user), counted(static_cast<size_t>(allowed), "attempt"),
                                 entry.problem, assignment.name),
                     Remedy::GiveAttempts, Refusal::Forbidden};
}

}  // namespace judge
