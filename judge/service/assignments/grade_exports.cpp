#include "judge/service/assignments/grade_exports.hpp"

#include "judge/classroom/grades/keeping.hpp"
#include "judge/classroom/grades/policy.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/coursework_reader.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/assignments.hpp"
#include "judge/store/exports.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

using store::Connection;

/// Puts back the judgement before the newest, or leaves out the submission that had none. False if none is left.
bool undo_last_verdict(Connection& db, Coursework& work) {
  const auto newest = std::ranges::max_element(
      work.submissions, {}, [](const Submission& s) { return s.judgement.judged_at.value_or(Time::max()); });
  if (newest == work.submissions.end()) return false;
  std::vector<Judgement> history = *store::find_submission(db, newest->id, {.history = true}).value().history;
  const std::optional<Time> newest_time = newest->judgement.judged_at;
  if (!newest_time) history.clear();  // It is still waiting for its first verdict.
  std::erase_if(history, [&](const Judgement& old) { return old.judged_at && *old.judged_at >= *newest_time; });
  if (history.empty())
    work.submissions.erase(newest);
  else
    newest->judgement = std::move(history.back());
  return true;
}

/// The coursework with the decisions that keep its published marks, if the export makes those.
struct KeptWork {
  Coursework work;
  std::vector<Decision> keeps;
};

KeptWork as_exported(const Assignment& assignment, Coursework work, bool no_lower) {
  KeptWork kept{.work = std::move(work)};
  if (no_lower) kept.keeps = keeps_for(assignment, kept.work);
  append(kept.work.decisions, kept.keeps);
  return kept;
}

/// Stores what went into one student's exported total, and returns the keeps that this made. `author` has who made the
/// export, and when.
std::vector<Decision> record_marks(Connection& db, const Assignment& assignment, Coursework work,
                                   std::optional<double> total, bool no_lower, const Decision& author) {
  if (!total && !no_lower) return {};
  // Verdicts may have come since the total was read, so go back to the work that gives it.
  KeptWork kept = as_exported(assignment, work, no_lower);
  Grade grade = grade_of(assignment, kept.work);
  while (shown_score(grade.total) != total) {
    if (!undo_last_verdict(db, work)) return {};
    kept = as_exported(assignment, work, no_lower);
    grade = grade_of(assignment, kept.work);
  }
  for (Decision keep : kept.keeps) {
    keep.by = author.by;
    keep.at = author.at;
    store::add_decision(db, keep);
  }
  for (const PublishedMark& mark : marks_in(grade, kept.work, author.at))
    store::add_published_mark(db, assignment.name, mark);
  return kept.keeps;
}

}  // namespace

GradeExport record_export(Course& course, const Viewer& viewer, const std::string& assignment,
                          const GradeExport& made) {
  if (viewer.role == Role::Assistant)
    throw InputError{"an assistant cannot publish grades; ask for a draft", Remedy::MakeDraft, Refusal::Forbidden};
  require(viewer, Action::Decide);
  const Decision author{.by = viewer.user, .at = course.clock()};
  return course.database.write([&](Connection& db) {
    const Assignment known = known_assignment(db, viewer, assignment, author.at);
    store::Published before = store::published(db, known.name).value_or(store::Published{});
    CourseworkReader reader{db};
    GradeExport recorded{.no_lower = made.no_lower};
    for (const auto& [typed_name, total] : made.totals) {
      const User user = known_user(db, typed_name);
      const GradeChange change{.user = user.id,
                               .name = user.name,
                               .published = shown_score(before.totals[user.id]),
                               .total = shown_score(total)};
      recorded.totals[user.id] = change.total;
      if (change.is_fall()) recorded.falls.push_back(change);
      for (const Decision& keep :
           record_marks(db, known, reader.coursework(known, user.id), change.total, made.no_lower, author))
        put_on_record(db, course, viewer,
                      {.kind = RecordKind::Grade,
                       .subject = known.name,
                       .user = user.id,
                       .what = "decided: " + decision_text(keep, known.zone)});
    }
    store::add_export(db, known.name, recorded, author.by, author.at);
    const std::string what = "published the grades of " + counted(made.totals.size(), "student") +
                             (made.no_lower ? ", and kept earlier marks from falling" : "");
    put_on_record(db, course, viewer, {.kind = RecordKind::Grade, .subject = known.name, .what = what});
    return recorded;
  });
}

GradeExport export_of(const Grades& grades, bool no_lower) {
  GradeExport made{.no_lower = no_lower};
  for (const Grade& grade : grades.students) made.totals[grade.user.id] = shown_score(grade.total);
  return made;
}

TermExport record_export(Course& course, const Viewer& viewer, TermExport made) {
  require(viewer, made.draft ? Action::ReadGrades : Action::Decide);
  made.falls.clear();
  if (made.assignments.size() < 2 || made.max_score <= 0) return made;
  std::ranges::sort(made.assignments);
  const auto compare = [&](Connection& db) {
    for (const auto& [typed_name, total] : made.totals) {
      const User user = known_user(db, typed_name);
      GradeChange change{.user = user.id, .name = user.name, .total = shown_score(total)};
      if (const auto share = store::published_share(db, made.assignments, user.id))
        change.published = shown_score(*share * made.max_score);
      if (change.is_fall()) made.falls.push_back(change);
      if (total && !made.draft) store::publish_share(db, made.assignments, user.id, *total / made.max_score);
    }
  };
  if (made.draft)
    course.database.read(compare);
  else
    course.database.write(compare);
  return made;
}

TermExport export_of(const Term& term, bool draft) {
  TermExport made{.totals = term.totals, .max_score = term.max_score, .draft = draft};
  for (const Grades& grades : term.assignments) made.assignments.push_back(grades.assignment.name);
  return made;
}

}  // namespace judge
