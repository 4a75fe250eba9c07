#pragma once

#include "judge/model/account.hpp"
#include "judge/model/reports.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Checks a problem against itself: its inputs, its stored answers and its example submissions. A problem that cannot
/// be loaded is a finding too. Records nothing in the course.
Verification verify(Course& course, const Viewer& viewer, const std::string& problem, const OnProgress& on_progress);

}  // namespace judge
