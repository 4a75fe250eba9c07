#pragma once

#include "judge/feedback/counterexample_search.hpp"
#include "judge/model/account.hpp"
#include "judge/model/reports.hpp"
#include "judge/service/course.hpp"

namespace judge {

struct StressRequest {
  Entry entry;  ///< Its problem is an id or a path.
  SearchOptions options;
  bool save = false;
  std::optional<std::string> group;  ///< Where a saved test goes; by default the last.
};

/// Searches for an input on which a program and the reference disagree. Stores no submission.
StressReport stress(Course& course, const Viewer& viewer, const StressRequest& request);

}  // namespace judge
