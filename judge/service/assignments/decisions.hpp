// Extensions and adjustments. Each comes back with warnings on what it does not do, and on what it does to others.
#pragma once

#include "judge/model/assignment.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Records it with who made it and when. The same one twice in a row is recorded once.
Decision decide(Course& course, const Viewer& viewer, Decision decision);
Decision undo(Course& course, const Viewer& viewer, int64_t decision);

}  // namespace judge
