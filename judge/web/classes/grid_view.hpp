#pragma once

#include <functional>

#include "judge/classroom/sheets/sheet.hpp"
#include "judge/web/views.hpp"

namespace judge::web {

/// Where a page about a class finds things. Each gives an empty text for what the page cannot reach.
struct ClassLinks {
  std::function<std::string(SubmissionId)> submission;
  std::function<std::string(const std::string& user)> student;
};

/// The id of a student's row in grid.html.
std::string row_anchor(const std::string& user);

/// For grid.html.
Object grid_view(const Sheet& sheet, const ClassLinks& links);

// Its parts, for a table that is made a few rows at a time.
Object figures_view(const Sheet& sheet);
Object grid_heading(const Sheet& sheet);
Object grid_row(const Sheet::Row& row, const ClassLinks& links);

}  // namespace judge::web
