// What in an assignment, or in the course's settings, is allowed but may not do what the teacher meant.
#pragma once

#include "judge/model/assignment.hpp"
#include "judge/model/settings.hpp"

namespace judge {

/// `all` are the course's assignments.
Messages warnings_about(const Assignment& assignment, const Settings& settings, const std::vector<Assignment>& all);
Messages warnings_about(const Settings& settings, const std::vector<Assignment>& all);

}  // namespace judge
