#include "judge/web/classes/grid_view.hpp"

#include "judge/classroom/sheets/statistics.hpp"
#include "judge/files/hash.hpp"
#include "judge/model/unicode.hpp"

namespace judge::web {
namespace {

Object grid_cell(const Sheet::Cell& cell, const ClassLinks& links) {
  Object view{{"score", cell.excused ? "excused" : score_text(cell.score)}, {"link", ""}};
  if (!cell.submission) return view;
  view["link"] = links.submission(cell.submission->id);
  view["late"] = cell.late;
  return with(verdict_view(cell.submission->outcome()), std::move(view));
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  const size_t middle = values.size() / 2;
  return values.size() % 2 == 1 ? values[middle] : (values[middle - 1] + values[middle]) / 2;
}

Object summary_view(const Sheet& sheet) {
  std::vector<double> totals;
  for (const Sheet::Row& row : sheet.rows)
    if (row.total && !row.absent) totals.push_back(*row.total);

  return {{"students", sheet.rows.size()},
          {"graded", totals.size()},
          {"median", totals.empty() ? "–" : format_score(median_of(totals))},
          {"perfect", score_distribution(sheet).back()},
          {"max_score", sheet.max_score}};
}

}  // namespace

std::string row_anchor(const std::string& user) {
  constexpr size_t kDigits = 12;
  return "student-" + hash_of(user).substr(0, kDigits);
}

Object grid_row(const Sheet::Row& row, const ClassLinks& links) {
  List cells;
  cells.reserve(row.cells.size());
  for (const Sheet::Cell& cell : row.cells) cells.push_back(grid_cell(cell, links));
  const std::string anchor = row_anchor(row.user.id);
  const std::string user_link = links.student(row.user.id);
  const std::string notes = shorten(join(row.notes, "; "), 2 * kKiB);
  const std::string explanation = row.absent ? "" : join(row.explanation, "\n");
  // A made-up id, such as `Sam Lee (13)`, repeats the name.
  const bool repeats_name = row.user.id == row.name() || row.user.id.starts_with(row.name() + " (");
  const std::string id = repeats_name ? std::string{trim(row.user.id.substr(row.name().size()))} : row.user.id;
  return {{"anchor", anchor},
          {"name", row.name()},
          {"id", id},
          {"section", row.user.section},
          {"cells", std::move(cells)},
          {"user_link", user_link == "#" + anchor ? "" : user_link},
          {"total", total_text(row.total, row.excused)},
          {"sorted_total", score_text(row.total)},
          {"has_reasons", !notes.empty() || !explanation.empty()},
          {"explanation", explanation},
          {"notes", row.absent && notes.empty() ? "handed in nothing" : notes}};
}

Object grid_heading(const Sheet& sheet) {
  List columns;
  columns.reserve(sheet.columns.size());
  for (const Sheet::Column& column : sheet.columns) columns.push_back({{"name", column.name}});
  return {{"has_sections", !sections_in(sheet).empty()}, {"columns", std::move(columns)}};
}

Object figures_view(const Sheet& sheet) { return {{"summary", summary_view(sheet)}}; }

Object grid_view(const Sheet& sheet, const ClassLinks& links) {
  List rows;
  rows.reserve(sheet.rows.size());
  for (const Sheet::Row& row : sheet.rows) rows.push_back(grid_row(row, links));
  Object view = with(grid_heading(sheet), figures_view(sheet));
  view["rows"] = std::move(rows);
  return view;
}

}  // namespace judge::web
