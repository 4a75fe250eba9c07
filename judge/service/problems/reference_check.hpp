#pragma once

#include "judge/service/course.hpp"

namespace judge {

/// A sentence for each test or check that the problem's own reference does not pass.
Strings faults_of_reference(Course& course, const Revision& revision);

}  // namespace judge
