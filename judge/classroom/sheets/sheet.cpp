#include "judge/classroom/sheets/sheet.hpp"

#include <map>
#include <set>

#include "judge/classroom/grades/policy.hpp"
#include "judge/classroom/people/matching.hpp"
#include "judge/classroom/sequences.hpp"
#include "judge/files/csv.hpp"

namespace judge {
namespace {

Sheet::Cell cell_for(const SubmissionBrief* submission) {
  if (!submission) return {};
  return {.score = submission->score, .submission = submission, .late = submission->late};
}

/// Gives a batch's row its total, or the notes on why it has none.
void add_up(Sheet::Row& row, const std::vector<Sheet::Column>& columns, const Reservations& reservations) {
  double total = 0;
  bool is_total_known = true;
  for (size_t i = 0; i < columns.size(); ++i) {
    const Sheet::Cell& cell = row.cells[i];
    if (!cell.submission) {
      if (reservations.unclear) row.notes.push_back(columns[i].name + ": " + kNothingGraded);
      if (reservations.work_may_be_missing()) is_total_known = false;
      continue;
    }
    row.work.push_back(cell.submission);
    if (cell.score) {
      total += *cell.score;
    } else {
      row.notes.push_back(columns[i].name + ": " + why_no_score(cell.submission->outcome()));
      is_total_known = false;
    }
  }
  const bool has_every_problem = row.work.size() == columns.size();
  const Strings doubts = reservations.notes(has_every_problem);
  append(row.notes, doubts);
  row.flagged = !doubts.empty();
  if (is_total_known) row.total = total;
}

void note_unmarked(Sheet::Row& row, const std::vector<Sheet::Column>& columns, const std::vector<Unmarked>& own) {
  for (const Sheet::Column& column : columns) {
    std::vector<Unmarked> attempts = own;
    std::erase_if(attempts, [&](const Unmarked& attempt) { return attempt.problem != column.name; });
    if (attempts.empty()) continue;
    row.notes.push_back(column.name + ": " + unmarked_note(attempts));
    row.flagged = true;
    row.unmarked = true;
  }
}

enum class ColumnPer : uint8_t { Problem, Assignment };

void add_cells(Sheet::Row& row, const Grade& grade, const SubmissionSpool& spool, ColumnPer unit) {
  for (const Grade::Part& part : grade.parts) {
    const SubmissionBrief* submission = part.submission ? spool.find(*part.submission) : nullptr;
    if (submission) row.work.push_back(submission);
    if (!part.unmarked.empty()) row.unmarked = true;
    if (unit == ColumnPer::Problem)
      row.cells.push_back({.score = part.score, .submission = submission, .late = part.late, .excused = part.excused});
  }
  if (unit == ColumnPer::Assignment)
    row.cells.push_back({.score = grade.absent ? std::nullopt : grade.total, .excused = grade.excused});
}

/// Adds one assignment to each student's row, from `first_column` on.
void add_grades(std::map<std::string, Sheet::Row>& rows, const Grades& grades, const SubmissionSpool& spool,
                ColumnPer unit, size_t first_column) {
  std::set<std::string> fallen;
  for (const GradeChange& change : grades.changes)
    if (change.is_fall()) fallen.insert(change.user);
  const std::string prefix = unit == ColumnPer::Assignment ? grades.assignment.name + ", " : "";

  for (const Grade& grade : grades.students) {
    const std::string& id = grade.user.id;
    // A row is absent, or excused, only if it is so in every assignment.
    if (!rows.contains(id)) rows[id] = {.user = grade.user, .absent = true, .excused = true};
    Sheet::Row& row = rows.at(id);
    // A gradebook's row stays as it is for the absent, unless it holds points that have been taken back.
    if (!grade.absent || fallen.contains(id)) row.absent = false;
    if (!grade.excused) row.excused = false;
    if (grade.flagged) row.flagged = true;

    row.cells.resize(first_column);
    add_cells(row, grade, spool, unit);
    for (const std::string& note : grade.notes) row.notes.push_back(prefix + note);
    for (const std::string& line : grade.explanation) row.explanation.push_back(prefix + line);
  }
}

void explain_total(Sheet::Row& row, const Term& term) {
  for (const Grades& grades : term.assignments) {
    const Assignment& assignment = grades.assignment;
    if (assignment.weight)
      row.explanation.push_back(assignment.name + " weighs " + format_score(*assignment.weight) + " of the term's " +
                                format_score(term.max_score));
  }
  if (const auto dropped = term.dropped.find(row.user.id); dropped != term.dropped.end()) {
    row.notes.push_back("dropped as the lowest: " + join(dropped->second, ", "));
    row.explanation.push_back(row.notes.back() + "; the others of the category stand in");
  }
  if (!row.excused && std::ranges::any_of(row.cells, &Sheet::Cell::excused))
    row.explanation.emplace_back("the assignments that are not excused are scaled up to the whole");
}

}  // namespace

Sheet sheet_of(const GradedBatch& batch, const std::vector<SubmissionId>& counting, const SubmissionSpool& spool) {
  std::map<std::string, double, decltype(&natural_less)> maxima{natural_less};
  std::map<std::pair<std::string_view, std::string_view>, const SubmissionBrief*> work;
  for (const std::string& problem : batch.problems)
    maxima[problem] = batch.points.contains(problem) ? batch.points.at(problem) : 0;
  for (const SubmissionId id : counting) {
    const SubmissionBrief& submission = spool.brief(id);
    maxima[submission.problem] = std::max(maxima[submission.problem], submission.max_score);
    work[{submission.user, submission.problem}] = &submission;
  }
  Sheet sheet{.title = batch.name, .moodle_issuers = moodle_issuers_of(batch.name, batch.assignment)};
  const std::map<std::string, Reservations> reservations = reservations_about(batch.students, batch.doubts);
  std::map<std::string, std::vector<Unmarked>> unmarked;
  for (const Unmarked& attempt : batch.unmarked) unmarked[attempt.user].push_back(attempt);
  for (const auto& [problem, most] : maxima) {
    sheet.columns.push_back({.name = problem, .max_score = most});
    sheet.max_score += most;
  }
  sheet.rows.reserve(batch.students.size());
  for (const Student& student : batch.students) {
    Sheet::Row& row = sheet.rows.emplace_back(Sheet::Row{.user = {.id = student.id,
                                                                  .name = student.name,
                                                                  .aliases = student.aliases,
                                                                  .identities = student.identities,
                                                                  .section = student.section},
                                                         .absent = student.state == HandIn::Nothing});
    for (const Sheet::Column& column : sheet.columns) row.cells.push_back(cell_for(work[{student.id, column.name}]));
    add_up(row, sheet.columns, reservations.contains(student.id) ? reservations.at(student.id) : Reservations{});
    if (unmarked.contains(student.id)) note_unmarked(row, sheet.columns, unmarked.at(student.id));
  }
  std::ranges::stable_sort(sheet.rows, natural_less, &Sheet::Row::name);
  return sheet;
}

Sheet sheet_of(const Term& term, const SubmissionSpool& spool) {
  const ColumnPer unit = term.assignments.size() == 1 ? ColumnPer::Problem : ColumnPer::Assignment;
  Sheet sheet{.by_policy = true, .max_score = term.max_score};
  std::map<std::string, Sheet::Row> rows;
  Strings names;
  for (const Grades& grades : term.assignments) {
    const Assignment& assignment = grades.assignment;
    add_grades(rows, grades, spool, unit, sheet.columns.size());
    names.push_back(assignment.name);
    append(sheet.moodle_issuers, moodle_issuers_of(/*batch=*/std::nullopt, assignment.name));
    if (unit == ColumnPer::Assignment) {
      sheet.columns.push_back({.name = assignment.name, .max_score = assignment.max_score()});
    } else {
      for (const Assignment::Part& part : assignment.parts)
        sheet.columns.push_back({.name = part.problem, .max_score = part.points});
    }
  }
  sheet.title = join(names, ", ");
  sheet.rows.reserve(rows.size());
  for (auto& [id, row] : rows) {
    row.cells.resize(sheet.columns.size());
    row.total = term.totals.at(id);
    if (unit == ColumnPer::Assignment) explain_total(row, term);
    sheet.rows.push_back(std::move(row));
  }
  std::ranges::stable_sort(sheet.rows, natural_less, &Sheet::Row::name);
  return sheet;
}

Strings sections_in(const Sheet& sheet) {
  std::set<std::string> seen{""};
  Strings sections;
  for (const Sheet::Row& row : sheet.rows) {
    const bool is_new = seen.insert(lower(row.user.section)).second;
    if (is_new) sections.push_back(row.user.section);
  }
  std::ranges::sort(sections, natural_less);
  return sections;
}

Sheet section_of(Sheet sheet, const std::string& section) {
  std::erase_if(sheet.rows, [&](const Sheet::Row& row) { return lower(row.user.section) != lower(section); });
  return sheet;
}

std::string unmarked_text(const Sheet& sheet) {
  constexpr size_t kMostListed = 8;
  Strings students;
  for (const Sheet::Row& row : sheet.rows)
    if (row.unmarked) students.push_back(name_and_id(row.user.id, row.user.name));
  if (students.empty()) return "";
  return "the work of " + join_first(kMostListed, students) +
         " is not fully marked yet, and a missing mark counts as 0";
}

std::string grades_csv(const Sheet& sheet) {
  const bool has_notes = std::ranges::any_of(sheet.rows, [](const Sheet::Row& row) { return !row.notes.empty(); });
  const auto number = [](std::optional<double> score) { return score ? format_score(*score) : ""; };
  const bool has_sections = !sections_in(sheet).empty();
  Strings cells{"student", "id"};
  for (const Sheet::Column& column : sheet.columns) cells.push_back(column.name);
  cells.emplace_back("total");
  if (has_notes) cells.emplace_back("notes");
  // It comes last, so that the others keep their places. Headed `section`, the file would pass for Canvas's as a
  // roster.
  if (has_sections) cells.emplace_back("section name");
  constexpr const char* kUtf8Mark = "\xEF\xBB\xBF";
  std::string text = kUtf8Mark + csv_line(cells);
  for (const Sheet::Row& row : sheet.rows) {
    cells = {row.name(), row.user.id};
    for (const Sheet::Cell& cell : row.cells) cells.push_back(number(cell.score));
    cells.push_back(number(row.total));
    if (has_notes) cells.push_back(join(row.notes, "; "));
    if (has_sections) cells.push_back(row.user.section);
    text += csv_line(cells);
  }
  return text;
}

}  // namespace judge
