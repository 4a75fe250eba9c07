#pragma once

#include "judge/model/grade.hpp"

namespace judge {

/// A line for each problem, with the attempt that counts, its points and its penalty, and one for each decision that
/// stands, with who made it and when. It leaves out the reasons that are for the staff alone.
Strings explanation_of(const Grade& grade, const Assignment& assignment, const std::vector<Decision>& decisions);

}  // namespace judge
