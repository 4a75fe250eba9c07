#pragma once

#include <optional>

#include "judge/model/submission.hpp"

namespace judge {

/// The program in a page of HTML that a student typed into a course site, under a name that tells its language.
/// Nothing unless it plainly is C, C++, Java or Python.
std::optional<File> typed_program(const std::string& html);

}  // namespace judge
