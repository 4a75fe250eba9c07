// What a teacher takes away from a graded class.
#pragma once

#include "judge/classroom/sheets/gradebook.hpp"
#include "judge/files/installation.hpp"
#include "judge/web/classes/report.hpp"

namespace judge::web {

struct Written {
  Strings files;
  Messages warnings;
  Strings excused;                 ///< Whose rows of the gradebook are left as they were.
  Strings feedback;                ///< The names of the files in feedback/.
  std::vector<Path> beside_pages;  ///< What people have put or edited in report-pages/.
};

/// `feedback/ID.txt` for each student who handed something in, with only what they may see.
void make_feedback(const Sheet& sheet, const SubmissionSpool& spool, const OnFile& on_file);

/// Writes the report, feedback/, with a gradebook gradebook.csv, and last of all grades.csv. Each file appears whole,
/// and the report with all of its pages at once. Those of an earlier report are removed, unless they have been edited.
/// The caller has its turn at the folder, from `take_turn_at`.
Written write_results(const ReportSource& source, const Gradebook* gradebook, const Path& folder,
                      const Languages& languages, const Installation& installation);

}  // namespace judge::web
