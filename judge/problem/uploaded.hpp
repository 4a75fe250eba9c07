// A problem that came through a daemon is trusted less than one that somebody put on the server. A hidden file in its
// folder says so, and goes along when the problem is backed up or exported, so that it is read warily every time.
#pragma once

#include "judge/problem/problem.hpp"

namespace judge {

inline constexpr const char* kUploadedMark = ".uploaded";
/// Of a problem that was copied into a course by somebody who can open its data folder.
inline constexpr const char* kAddedMark = ".added";

bool is_uploaded(const Path& folder);
/// Whether it has either mark.
bool was_added_to_course(const Path& folder);

void mark_as_uploaded(const Path& folder);
void mark_as_added(const Path& folder);

/// Throws an InputError if it has a plugin that is not a bundled one, or names anything outside its folder.
void check_uploaded(const Problem& problem, const Surroundings& surroundings);

}  // namespace judge
