#pragma once

#include "judge/classroom/grades/attempts.hpp"

namespace judge {

/// What the points of one problem wait for: the attempt that counts, while it lacks a mark by staff. After that, the
/// attempts that could still beat it, newest first.
std::vector<Unmarked> unmarked_attempts(const Assignment& assignment, const Coursework& work, const Candidate& counted);

}  // namespace judge
