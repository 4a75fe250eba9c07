#pragma once

#include "judge/classroom/sheets/submission_spool.hpp"
#include "judge/model/batch.hpp"
#include "judge/model/grade.hpp"

namespace judge {

/// Grades by student and column. Every table and export is made from one.
struct Sheet {
  struct Column {
    std::string name;
    double max_score = 0;
  };
  struct Cell {
    std::optional<double> score;                  ///< Empty if nothing was handed in, or if there is no grade yet.
    const SubmissionBrief* submission = nullptr;  ///< The one that counts.
    bool late = false, excused = false;
  };
  struct Row {
    User user;
    std::vector<Cell> cells;
    bool absent = false;
    std::optional<double> total;               ///< Empty if a grade is missing through no fault of the student's.
    Strings notes;                             ///< Why it is missing, and what else was taken into account.
    std::vector<const SubmissionBrief*> work;  ///< All that counts.
    bool flagged = false;  ///< A note says that the teacher should look before relying on the total.
    bool excused = false;  ///< From all of it.
    Strings explanation;
    bool unmarked = false;  ///< Its total waits for a mark by staff, and a note says which.

    [[nodiscard]] std::string name() const { return display_name(user.id, user.name); }
  };

  std::string title;
  std::vector<Column> columns;
  std::vector<Row> rows;
  bool by_policy = false;  ///< The scores are an assignment's grades, and may differ from what judging gave.
  Strings moodle_issuers;  ///< Those of the participant numbers that this work came under.
  double max_score = 0;    ///< Of the totals.
};

/// `counting` are the batch's submissions. The sheet points into the spool, which has them.
Sheet sheet_of(const GradedBatch& batch, const std::vector<SubmissionId>& counting, const SubmissionSpool& spool);
/// With a column for each problem of one assignment, or for each of several assignments. Its rows lack the work that
/// the spool lacks.
Sheet sheet_of(const Term& term, const SubmissionSpool& spool);

/// Those that its students are in, each once whatever its letter case, in natural order.
Strings sections_in(const Sheet& sheet);
/// With the rows of that section alone.
Sheet section_of(Sheet sheet, const std::string& section);

/// "the work of Ann Ash (1002) is not fully marked yet, ...". Empty if no total waits for a mark.
std::string unmarked_text(const Sheet& sheet);

/// For Excel: with a byte order mark, and no cell that would run as a formula.
std::string grades_csv(const Sheet& sheet);

}  // namespace judge
