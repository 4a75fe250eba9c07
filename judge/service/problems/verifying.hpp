// Verifying one of a daemon's problems, and keeping what was found for all staff to see.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/problem_change.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// The report is kept unless the viewer may only read.
Verification verify_in_course(Course& course, const Viewer& viewer, const std::string& id,
                              const OnProgress& on_progress);

/// The same in the background. Does nothing if that is under way already.
void start_verifying(Course& course, const Viewer& viewer, const std::string& id);

Verifying verifying_of(Course& course, const Viewer& viewer, const std::string& id);

}  // namespace judge
