#pragma once

// Generated classes: different solutions to false coin, written in the styles that students use. Each number gives
// another source, and a fifth of them are wrong.

#include "judge/model/submission.hpp"

namespace judge::test {

/// Of each ten, five start with <bits/stdc++.h>, three with other C++ headers and two are in C.
File generated_solution(unsigned number);

/// With one to four ordinary headers. Half name <iostream>, a sixth C++'s <cstdio>, and a third are in C.
File first_year_solution(unsigned number);

/// A third import nothing, a third `sys`, and a third `collections` too.
File python_solution(unsigned number);

/// Half read with a `Scanner`, and half with a `BufferedReader`.
File java_solution(unsigned number);

inline bool is_wrong_solution(unsigned number) { return ((number / 10) + number) % 5 == 0; }

/// Of the first-year solutions, a seventh do not compile.
inline bool has_slip(unsigned number) { return number % 7 == 3; }

}  // namespace judge::test
