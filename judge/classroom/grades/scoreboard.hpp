#pragma once

#include "judge/model/grade.hpp"

namespace judge {

/// Its points are as they are shown, so that those who show the same total share a rank.
Scoreboard scoreboard_of(const Grades& grades, const std::string& own_user);

}  // namespace judge
