#include "judge/cli/classes/display.hpp"

#include <fmt/format.h>

#include <map>

#include "judge/classroom/grades/reservations.hpp"
#include "judge/cli/submissions/display.hpp"

namespace judge::cli {
namespace {

std::string score_or_dash(std::optional<double> score) { return score ? format_score(*score) : "-"; }

Span cell_of(const Sheet::Cell& cell) {
  if (cell.excused) return {"excused", Style::Dim};
  if (!cell.submission) return {score_or_dash(cell.score), Style::Dim};
  const std::string score = cell.score ? format_score(*cell.score) : "";

  const Span verdict = verdict_of(cell.submission->outcome());
  return {padded(verdict.text, 4) + padded(score, 5, /*to_the_right=*/true), verdict.style};
}

void print_heading(const Terminal& out, const std::string& heading) {
  out.line();
  out.line({{heading, Style::Warning}});
}

}  // namespace

void print_sheet(const Terminal& out, const Sheet& sheet) {
  std::vector<Spans> rows{{{"student", Style::Bold}}};
  for (const Sheet::Column& column : sheet.columns) rows.front().emplace_back(column.name, Style::Bold);
  rows.front().emplace_back("total", Style::Bold);
  for (const Sheet::Row& row : sheet.rows) {
    Spans& cells = rows.emplace_back(Spans{name_and_id(row.user.id, row.user.name)});
    std::ranges::transform(row.cells, std::back_inserter(cells), cell_of);
    cells.emplace_back(total_text(row.total, row.excused));
    if ((sheet.by_policy || row.flagged) && !row.notes.empty()) cells.emplace_back(join(row.notes, "; "), Style::Dim);
  }
  out.table(rows, "l" + std::string(sheet.columns.size() + 1, 'r') + "l");
}

void print_changes(const Terminal& out, const Grades& grades) {
  const std::string& name = grades.assignment.name;
  if (!grades.published_at) {
    out.line({name + " has not been exported yet."});
    return;
  }

  std::vector<Spans> rows{headings({"student", "published", "now"})};
  for (const GradeChange& change : grades.changes)
    rows.push_back(
        {name_and_id(change.user, change.name),
         score_or_dash(change.published),
         {change.excused ? "excused" : score_or_dash(change.total), change.is_fall() ? Style::Bad : Style::Good}});
  out.line({fmt::format("{}: {} changed since the export of {}.", name, counted(grades.changes.size(), "grade"),
                        format_local_time(*grades.published_at, grades.assignment.zone))});
  if (!grades.changes.empty()) out.table(rows, "lr");
}

void print_moves(const Terminal& out, const std::vector<GradeMove>& moves, const std::string& verb) {
  out.line(
      {{moves.empty() ? "No grade " + verb + "." : counted(moves.size(), "grade") + " " + verb + ":", Style::Bold}});
  std::vector<Spans> rows;
  rows.reserve(moves.size());
  for (const GradeMove& move : moves)
    rows.push_back({"", move.assignment.empty() ? "the term" : move.assignment, name_and_id(move.user, move.name),
                    score_or_dash(move.before), "to", score_or_dash(move.after)});
  out.table(rows, "lllr");
}

void print_findings(const Terminal& out, const GradedBatch& batch) {
  std::map<std::string, std::string> names;
  for (const Student& student : batch.students) names[student.id] = student.name;
  std::vector<Spans> rows{headings({"student", "problem", "language", "files"})};
  for (const Submission& s : batch.submissions)
    rows.push_back(
        {name_and_id(s.user, names[s.user]), s.problem, s.language, join(s.paths, ", ") + (s.late ? " (late)" : "")});
  out.table(rows, "l");
}

void print_loose_ends(const Terminal& out, const GradedBatch& batch, Listing listing) {
  constexpr size_t kBriefListForOneReason = 8;
  const size_t most_listed = listing == Listing::Full ? batch.skipped.size() : kBriefListForOneReason;
  if (!batch.skipped.empty()) print_heading(out, "Skipped:");
  std::map<Message, size_t> counts;
  for (const Skipped& file : batch.skipped) {
    if (counts[file.reason] < most_listed) out.line({"  ", file.path, ": ", {with_remedy(file.reason), Style::Dim}});
    ++counts[file.reason];
  }
  for (const auto& [reason, count] : counts)
    if (count > most_listed)
      out.line({"  and " + std::to_string(count - most_listed) + " more, which --dry-run lists: ",
                {with_remedy(reason), Style::Dim}});

  if (std::ranges::count(batch.students, HandIn::Nothing, &Student::state)) print_heading(out, "Handed in nothing:");
  for (const Student& student : batch.students)
    if (student.state == HandIn::Nothing) out.line({"  ", name_and_id(student.id, student.name)});

  print_doubts(out, batch.doubts);
}

void print_doubts(const Terminal& out, const std::vector<Doubt>& doubts) {
  if (!doubts.empty())
    print_heading(out, "Not matched; `judge user merge FROM INTO` or `judge user confirm NAME` settles each:");
  for (const Doubt& doubt : doubts) {
    out.line({"  ", doubt.user, " " + doubt_text(doubt)});
    if (!doubt.profile.empty()) out.line({{"    " + doubt.profile, Style::Dim}});
  }
}

}  // namespace judge::cli
