// From a revision back to a problem.yaml. Its keys cannot say all that a revision can, so only reading the result shows
// whether it is the same problem.
#pragma once

#include "judge/model/revision.hpp"

namespace judge {

struct WritingNotes {
  bool raw_tests = false;      ///< Cleaning would change some test.
  std::string bundled_plugin;  ///< The name of the reference, if it is one.
};

// In both, `placed` names its files by their paths in the folder.

std::string native_yaml(const Revision& placed, const WritingNotes& notes);

/// The problem.yaml that goes with a file of exact rules, named `rules_file`.
std::string yaml_for_exact_rules(const Revision& placed, const WritingNotes& notes, const std::string& rules_file);

/// Whether the limits are within the bounds that problem.yaml allows.
bool limits_fit_yaml(const Rules& rules);

}  // namespace judge
