#pragma once

#include "judge/service/course.hpp"

namespace judge {

/// What the jury should know of a contest's settings. The view is theirs.
Messages warnings_about_contest(Course& course, const contest::View& view);

}  // namespace judge
