#pragma once

#include "judge/model/reports.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Starts the sandbox, and judges a known AC, TLE and MLE in each installed language.
DoctorReport run_doctor(Course& course);

}  // namespace judge
