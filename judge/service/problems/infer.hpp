#pragma once

#include "judge/model/account.hpp"
#include "judge/model/reports.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// What the tests of a problem, named by id or path, show of its input. Records nothing.
InferredFormat infer_input_format(Course& course, const Viewer& viewer, const std::string& problem);

}  // namespace judge
