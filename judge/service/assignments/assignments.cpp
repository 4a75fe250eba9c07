#include "judge/service/assignments/assignments.hpp"

#include <fmt/format.h>

#include "judge/classroom/assignments/assignment_file.hpp"
#include "judge/classroom/assignments/assignment_warnings.hpp"
#include "judge/classroom/assignments/deadlines.hpp"
#include "judge/classroom/grades/decision_warnings.hpp"
#include "judge/classroom/grades/policy.hpp"
#include "judge/classroom/people/names.hpp"
#include "judge/files/encoding.hpp"
#include "judge/files/hash.hpp"
#include "judge/model/unicode.hpp"
#include "judge/model/zones.hpp"
#include "judge/service/assignments/assignment_changes.hpp"
#include "judge/service/assignments/coursework_reader.hpp"
#include "judge/service/assignments/grade_moves.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/course/settings.hpp"
#include "judge/service/names.hpp"
#include "judge/service/rights.hpp"
#include "judge/service/visibility.hpp"
#include "judge/store/assignments.hpp"
#include "judge/store/comments.hpp"
#include "judge/store/contests.hpp"
#include "judge/store/exports.hpp"
#include "judge/store/settings.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

using store::Connection;

ShownAssignment as_shown(Connection& db, const Viewer& viewer, const Assignment& assignment, Time moment) {
  ShownAssignment shown{assignment};
  if (!may(viewer, Action::ReadGrades)) {
    Coursework work = shown_to(viewer, assignment, CourseworkReader{db}.coursework(assignment, viewer.user));
    work.reservations.doubt.reset();  // It names others.
    shown.grade = grade_of(assignment, work);
    shown.phase = phase_of(assignment, shown.grade->deadlines, moment);
    return shown;
  }
  shown.phase = phase_of(assignment, deadlines_of(assignment, {}), moment);
  shown.decisions = with_effects(store::decisions_on(db, assignment.name), assignment);
  shown.warnings = warnings_about(assignment, store::settings(db), store::all_assignments(db));
  for (const Decision& decision : shown.decisions)
    if (const Message misfit = misfit_warning(decision, assignment); !misfit.empty()) shown.warnings.push_back(misfit);
  return shown;
}

ShownAssignment amend(Course& course, const Viewer& viewer, const std::string& name, auto change) {
  require(viewer, Action::SetWork);
  return course.database.write([&](Connection& db) {
    const Assignment before = known_assignment(db, viewer, name, course.clock());
    Assignment assignment = before;
    change(db, assignment);
    store::put_assignment(db, assignment);
    for (const RecordEntry& entry : assignment_changes(before, assignment)) put_on_record(db, course, viewer, entry);
    return as_shown(db, viewer, assignment, course.clock());
  });
}

/// Release 1.0 read the same file without a zone and without days on the calendar.
bool says_the_same(Assignment before, const Assignment& after) {
  before.zone = after.zone;
  if (before.late_period && after.late_period) before.late_period->days = after.late_period->days;
  return before == after;
}

/// An assignment that is set again stays released, unless it has become an exam, or is one that now closes later.
bool stays_released(const Assignment& before, const Assignment& after, Time moment) {
  if (!after.exam) return before.released;
  return before.exam && before.released && *after.closes < moment;
}

std::optional<Assignment> assignment_named(Connection& db, const std::string& name) {
  for (Assignment& assignment : store::all_assignments(db))
    if (assignment.name == name) return std::move(assignment);
  return {};
}

/// Returns what to tell the teacher.
Messages store_assignment(Connection& db, Assignment& assignment, bool replace, Time moment) {
  if (store::is_name_of_contest(db, assignment.name))
    throw InputError{assignment.name + " is the name of a contest; choose another", Refusal::Conflict};
  Messages warnings = assignment.has_dates() ? settle_zone(db, assignment.zone) : Messages{};
  if (assignment.zone.empty()) assignment.zone = store::settings(db).zone;
  assignment.released = false;
  if (const auto before = assignment_named(db, assignment.name)) {
    assignment.released = stays_released(*before, assignment, moment);
    if (!assignment.scoreboard.has_value() && before->shows_scoreboard())
      warnings.emplace_back("its scoreboard stays open to students; `scoreboard: false` closes it");
    assignment.scoreboard = assignment.scoreboard.value_or(before->shows_scoreboard());
    if (!says_the_same(*before, assignment) && !replace)
      throw InputError{"there is a different assignment `" + before->name +
                           "` already; choose another name, or replace it, which keeps its work",
                       Remedy::Replace, Refusal::Conflict};
  }
  if (const auto removed = store::removed_assignment(db, assignment.name)) {
    assignment.released = stays_released(*removed, assignment, moment);
    store::bring_back_work(db, assignment.name);
    warnings.emplace_back(
        assignment.name +
        " had been removed, and has its work and decisions back; to start afresh, choose another name");
  }
  if (assignment.exam && !assignment.released && *assignment.closes < moment)
    warnings.emplace_back(
        assignment.name +
        " is an exam that is over, and hides students' earlier work until you release it; check its dates");
  if (!assignment.scoreboard.has_value()) assignment.scoreboard = false;
  store::put_assignment(db, assignment);
  return warnings;
}

void require_closed(const Assignment& exam, const std::vector<Decision>& decisions, const std::string& for_whom,
                    Time moment) {
  const Deadlines deadlines = deadlines_of(exam, decisions);
  if (phase_of(exam, deadlines, moment) == Phase::Closed) return;
  throw InputError{
      fmt::format("{} runs until {}{}; release it after that, or undo a make-up sitting and give it again afterwards",
                  exam.name, format_local_time(*deadlines.closes + exam.grace, exam.zone), for_whom),
      Refusal::Conflict};
}

void require_closed_for_all(Connection& db, const Assignment& exam, Time moment) {
  require_closed(exam, /*decisions=*/{}, /*for_whom=*/"", moment);
  std::map<std::string, std::vector<Decision>> by_student;
  for (const Decision& decision : store::decisions_on(db, exam.name))
    by_student[name_and_id(decision.user, decision.name)].push_back(decision);
  for (const auto& [student, decisions] : by_student) require_closed(exam, decisions, " for " + student, moment);
}

void require_version(const std::optional<Assignment>& stored, const std::string& name, const Hash& version) {
  if (stored && version_of(*stored) == version) return;
  throw InputError{name + " has been " + (stored ? "changed" : "removed") +
                       " since this edit began; open it again to see how it is now, and repeat the edit",
                   Refusal::Conflict};
}

}  // namespace

Hash version_of(const Assignment& assignment) { return hash_of(to_json(assignment)); }

std::vector<Assignment> assignments_known_to(Connection& db, const Viewer& viewer, Time moment) {
  require(viewer, Action::ReadCourse);
  if (viewer.guest) return {};
  std::vector<Assignment> all = store::all_assignments(db);
  if (!may(viewer, Action::ReadSecrets)) std::erase_if(all, [&](const Assignment& a) { return !a.has_opened(moment); });
  return all;
}

Assignment known_assignment(Connection& db, const Viewer& viewer, const std::string& name, Time moment) {
  Strings names;
  for (Assignment& assignment : assignments_known_to(db, viewer, moment)) {
    if (assignment.name == normalised(name)) return std::move(assignment);
    names.push_back(assignment.name);
  }
  if (may(viewer, Action::ReadSecrets) && store::find_contest(db, name))
    throw InputError{name + " is a contest, which has standings and no grades", Refusal::NotFound};
  throw InputError{
      "there is no assignment `" + name + "`; " + (names.empty() ? "none has been set" : suggest(name, names)),
      Refusal::NotFound};
}

void require_problem_in(const Assignment& assignment, const std::string& problem, Refusal refusal) {
  if (assignment.part_for(problem)) return;
  throw InputError{assignment.name + " has no problem `" + problem + "`; " + suggest(problem, assignment.problems()),
                   refusal};
}

Assignment parse_assignment(const std::string& bytes, const std::string& source, const std::string& encoding,
                            const std::string& zone) {
  return read_assignment(Yaml::parse_typed(clean_text(bytes, encoding), source), zone);
}

ShownAssignment add_assignment(Course& course, const Viewer& viewer, Assignment assignment, bool replace,
                               const std::optional<Hash>& edited_version) {
  require(viewer, Action::SetWork);
  assignment.name = checked_name("assignment's name", assignment.name);
  if (!assignment.title.empty()) assignment.title = checked_name("assignment's title", assignment.title);
  if (!assignment.category.empty()) assignment.category = folded(checked_name("category", assignment.category));
  if (!assignment.zone.empty()) assignment.zone = checked_zone(assignment.zone);
  check_assignment(assignment);
  for (const Assignment::Part& part : assignment.parts) course.publisher.current(part.problem);

  return course.database.write([&](Connection& db) {
    const std::optional<Assignment> before = assignment_named(db, assignment.name);
    if (edited_version) require_version(before, assignment.name, *edited_version);
    const bool reweighs = before && (before->weight != assignment.weight || before->category != assignment.category);
    const ChangeScope scope{.assignment = assignment.name, .term = reweighs, .moment = course.clock()};
    Messages warnings;
    std::vector<GradeMove> moves =
        grades_moved_by(db, scope, [&] { warnings = store_assignment(db, assignment, replace, course.clock()); });
    for (const RecordEntry& entry : assignment_changes(before, assignment)) put_on_record(db, course, viewer, entry);
    put_on_record(db, course, viewer, moves, (before ? "by editing " : "by setting ") + assignment.name);
    ShownAssignment shown = as_shown(db, viewer, assignment, course.clock());
    append(shown.warnings, warnings);
    shown.moves = std::move(moves);
    return shown;
  });
}

AssignmentList list_assignments(Course& course, const Viewer& viewer) {
  return course.database.read([&](Connection& db) {
    AssignmentList list;
    for (const Assignment& assignment : assignments_known_to(db, viewer, course.clock()))
      list.assignments.push_back(as_shown(db, viewer, assignment, course.clock()));
    return list;
  });
}

ShownAssignment show_assignment(Course& course, const Viewer& viewer, const std::string& name) {
  return course.database.read([&](Connection& db) {
    return as_shown(db, viewer, known_assignment(db, viewer, name, course.clock()), course.clock());
  });
}

Removal remove_assignment(Course& course, const Viewer& viewer, const std::string& name, bool dry_run) {
  require(viewer, Action::SetWork);
  const auto remove = [&](Connection& db) {
    Removal removal{.name = known_assignment(db, viewer, name, course.clock()).name, .dry_run = dry_run};
    keep_comments_as_they_are_shown(db, removal.name);
    removal.moves = grades_moved_by(db, {.assignment = removal.name},
                                    [&] { removal.submissions = store::remove_assignment(db, removal.name); });
    put_on_record(db, course, viewer, {.kind = RecordKind::Assignment, .subject = removal.name, .what = "removed it"});
    put_on_record(db, course, viewer, removal.moves, "by removing " + removal.name);
    return removal;
  };
  return dry_run ? course.database.dry_run(remove) : course.database.write(remove);
}

ShownAssignment release_grades(Course& course, const Viewer& viewer, const std::string& name) {
  return amend(course, viewer, name, [&](Connection& db, Assignment& assignment) {
    if (assignment.exam) require_closed_for_all(db, assignment, course.clock());
    assignment.released = true;
  });
}

bool is_released(Connection& db, const Assignment& assignment) {
  return assignment.is_released(store::has_export(db, assignment.name));
}

void keep_comments_as_they_are_shown(Connection& db, const std::string& name) {
  if (const auto assignment = assignment_named(db, name))
    store::withhold_comments(db, name, !is_released(db, *assignment));
}

ShownAssignment open_scoreboard(Course& course, const Viewer& viewer, const std::string& name, bool open) {
  return amend(course, viewer, name, [&](Connection&, Assignment& assignment) { assignment.scoreboard = open; });
}

}  // namespace judge
