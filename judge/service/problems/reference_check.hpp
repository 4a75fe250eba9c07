#pragma once

#include "judge/service/course.hpp"

namespace judge {

/// A sentence for each test or check that the problem's own reference does not pass.
Strings faults_of_reference(Course& course, const Revision& revision);

/// A warning of the first of those, for a problem that has just been made; empty if there are none.
std::string contradictions_in(Course& course, const Revision& revision);

}  // namespace judge
