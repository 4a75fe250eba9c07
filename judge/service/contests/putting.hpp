#pragma once

#include "judge/service/course.hpp"

namespace judge {

/// Sets a contest with its teams and accounts. Its problems may come later. A team without an account gets one.
///
/// With `replace` it may be there already, and keeps the teams that are not named again. Once it has begun, it only
/// gains the problems, teams and accounts that are new: what staff have decided since must not be undone.
ShownContest put_contest(Course& course, const Viewer& viewer, ContestImport contest, bool replace);

}  // namespace judge
