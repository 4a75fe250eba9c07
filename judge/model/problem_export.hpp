// A problem that is exported from a course.
#pragma once

#include "judge/model/message.hpp"
#include "judge/model/revision.hpp"
#include "judge/model/submission.hpp"

namespace judge {

/// Maps the name of each link to the name of its target.
using FileLinks = std::map<std::string, std::string>;

/// A folder whose files are named by their content.
struct StoredFolder {
  std::vector<StoredFile> files;
  FileLinks links;
  Strings left_out;  ///< What the author's folder had besides.
};

enum class ExportForm : uint8_t {
  Own,        ///< The author's files.
  Generated,  ///< A problem.yaml that says all, with tests and programs.
  Exact,      ///< The same, with a file of the rules for which problem.yaml has no keys.
};
constexpr auto names_of(ExportForm) { return std::array{"own", "generated", "exact"}; }

struct ExportedProblem {
  std::string problem;
  ExportForm form = ExportForm::Own;
  Messages warnings;
};

/// As a daemon sends it.
struct PackedProblem : ExportedProblem {
  Files files;
  FileLinks links;
};

}  // namespace judge
