#pragma once

#include "judge/files/io.hpp"
#include "judge/model/grade.hpp"

namespace judge {

/// With its dates so much later on its own calendar, and not released.
Assignment shifted(Assignment assignment, Period shift);

/// Makes the database of a new course in a folder, with these and nothing else.
void found_course(const Path& data, const Settings& settings, const std::vector<Assignment>& assignments);

}  // namespace judge
