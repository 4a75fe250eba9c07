// What a teacher takes away from a graded class.
#pragma once

#include "judge/classroom/sheets/gradebook.hpp"
#include "judge/classroom/similarity/similarity.hpp"
#include "judge/files/installation.hpp"
#include "judge/web/templates.hpp"

namespace judge::web {

struct Results {
  const Sheet& sheet;  ///< Its submissions come with their files.
  const GradedBatch* batch = nullptr;
  Comparable compared;
  const Gradebook* gradebook = nullptr;
  std::string zone;
};

struct Written {
  Strings files;
  Messages warnings;
  Strings excused;  ///< Whose rows of the gradebook are left as they were.
  std::vector<Path> feedback;
};

/// The page that works offline.
std::string report_html(const Results& results, const Languages& languages, const Templates& templates);
/// `feedback/ID.txt` for each student who handed something in, with only what they may see.
Files feedback_files(const Sheet& sheet);

/// Writes grades.csv, report.html, feedback/ and, with a gradebook, gradebook.csv.
Written write_results(const Results& results, const Path& folder, const Languages& languages,
                      const Installation& installation);

}  // namespace judge::web
