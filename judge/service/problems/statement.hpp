// Use cases for what goes with a statement. Each is for whoever may read the statement now.
#pragma once

#include "judge/model/grade.hpp"
#include "judge/service/course.hpp"

namespace judge {

struct StatementFile {
  std::string name;
  std::string media_type;  ///< Empty unless it is a picture or a PDF.
  Hash content;
  Fd bytes;
};

/// One of a summary's `statement_files`, as it is stored with the current revision.
StatementFile open_statement_file(Course& course, const Viewer& viewer, const std::string& problem,
                                  const std::string& name);

/// All of one part of a sample. `number` counts a summary's `samples` from 1, and `key` is that of the part.
File read_sample(Course& course, const Viewer& viewer, const std::string& problem, const std::string& number,
                 const std::string& key);

/// Those of the viewer's assignments that have the problem. A student gets them with their own deadlines.
std::vector<ShownAssignment> assignments_with_problem(Course& course, const Viewer& viewer, const std::string& problem);

}  // namespace judge
