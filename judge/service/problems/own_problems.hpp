#pragma once

#include "judge/model/account.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Whether the course has a problem besides those that come with the judge.
bool has_own_problem(Course& course, const Viewer& viewer);

}  // namespace judge
