// Release 1.0 kept a published total, where later releases keep each problem's mark. Its decisions still count.
#pragma once

#include "judge/classroom/grades/coursework.hpp"

namespace judge {

/// Replaces a kept total with the additions of points that it comes to, so that later decisions apply on top of it.
/// Empty if no total is kept.
std::optional<Coursework> with_kept_total_restated(const Assignment& assignment, const Coursework& work);

}  // namespace judge
