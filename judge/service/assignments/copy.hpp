#pragma once

#include "judge/service/backend.hpp"

namespace judge {

/// With its dates so much later on its own calendar, and not released.
Assignment shifted(Assignment assignment, Period shift);

/// Sets a new assignment like an earlier one, without that one's work and decisions.
ShownAssignment copy_assignment(Backend& backend, const std::string& from, const std::string& name, Period shift);

}  // namespace judge
