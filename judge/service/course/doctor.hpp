#pragma once

#include "judge/model/reports.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Starts the sandbox, and judges a known AC, TLE and MLE in each installed language.
Checkup check_up(Course& course);

}  // namespace judge
