#pragma once

// A generated class: different solutions to false coin, written in the styles that students use.

#include "judge/model/submission.hpp"

namespace judge::test {

/// Of each ten, five start with <bits/stdc++.h>, three with other C++ headers and two are in C; two are wrong.
File generated_solution(unsigned number);

inline bool is_wrong_solution(unsigned number) { return ((number / 10) + number) % 5 == 0; }

}  // namespace judge::test
