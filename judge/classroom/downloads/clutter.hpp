#pragma once

#include "judge/model/text.hpp"

namespace judge {

/// What systems, editors and build tools leave in a student's folder, by the parts of its path.
bool is_clutter(const Strings& parts);

/// Why such a file is skipped.
inline constexpr const char* kClutterReason = "it is a system's or a tool's file";

}  // namespace judge
