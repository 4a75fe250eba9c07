#pragma once

#include "judge/service/backend.hpp"

namespace judge {

struct CopyRequest {
  Path folder;     ///< New or empty.
  Period shift;    ///< How much later the dates are.
  Path languages;  ///< The course's languages.yaml, which is copied if it is there.
};

struct CopiedCourse {
  AssignmentList assignments;
  size_t problems = 0;
  Messages warnings;
};

/// Makes next term's data folder: the problems, assignments and settings, without people or work. It appears whole or
/// not at all.
CopiedCourse copy_course(Backend& backend, const CopyRequest& request);

}  // namespace judge
