#include "judge/classroom/sheet.hpp"

#include <map>

#include "judge/files/csv.hpp"

namespace judge {
namespace {

void add_up(Sheet::Row& row, const std::vector<Sheet::Column>& columns, HandIn state) {
  double total = 0;
  for (size_t i = 0; i < columns.size(); ++i) {
    const Sheet::Cell& cell = row.cells[i];
    total += cell.score.value_or(0);
    if (cell.submission && !cell.score)
      row.notes.push_back(columns[i].name + (cell.submission->judgement.verdict ? ": JE, the judge failed; rejudge it"
                                                                                : ": not judged yet"));
    if (!cell.submission && state == HandIn::Unclear)
      row.notes.push_back(columns[i].name + ": nothing could be graded; see the skipped files");
  }
  if (row.notes.empty()) row.total = total;
}

}  // namespace

double Sheet::max_score() const {
  double sum = 0;
  for (const Column& column : columns) sum += column.max_score;
  return sum;
}

Sheet sheet_of(const GradedBatch& batch) {
  std::map<std::string, double, decltype(&natural_less)> maxima{natural_less};
  std::map<std::pair<std::string, std::string>, const Submission*> work;
  for (const std::string& problem : batch.problems) maxima[problem] = 0;
  for (const Submission& submission : batch.submissions) {
    maxima[submission.problem] = std::max(maxima[submission.problem], submission.judgement.max_score);
    work[{submission.user, submission.problem}] = &submission;
  }
  Sheet sheet{.title = batch.name};
  for (const auto& [problem, most] : maxima) sheet.columns.push_back({problem, most});
  for (const Student& student : batch.students) {
    Sheet::Row& row = sheet.rows.emplace_back(
        Sheet::Row{.user = {student.id, student.name, student.aliases}, .absent = student.state == HandIn::Nothing});
    for (const Sheet::Column& column : sheet.columns) {
      const Submission* submission = work[{student.id, column.name}];
      row.cells.push_back({submission ? submission->judgement.score : std::nullopt, submission});
    }
    add_up(row, sheet.columns, student.state);
  }
  std::ranges::stable_sort(sheet.rows, natural_less, &Sheet::Row::name);
  return sheet;
}

std::string grades_csv(const Sheet& sheet) {
  const bool noted = std::ranges::any_of(sheet.rows, [](const Sheet::Row& row) { return !row.notes.empty(); });
  const auto number = [](std::optional<double> score) { return score ? format_score(*score) : ""; };
  Strings cells{"student", "id"};
  for (const Sheet::Column& column : sheet.columns) cells.push_back(column.name);
  cells.emplace_back("total");
  if (noted) cells.emplace_back("notes");
  std::string text = "\xEF\xBB\xBF" + csv_line(cells);
  for (const Sheet::Row& row : sheet.rows) {
    cells = {row.name(), row.user.id};
    for (const Sheet::Cell& cell : row.cells) cells.push_back(number(cell.score));
    cells.push_back(number(row.total));
    if (noted) cells.push_back(join(row.notes, "; "));
    text += csv_line(cells);
  }
  return text;
}

}  // namespace judge
