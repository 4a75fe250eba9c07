#pragma once

#include "judge/service/course.hpp"

namespace judge {

struct BackupReport {
  Messages warnings;
  Strings damaged;  ///< What the course itself has lost, and nothing could repair. The backup lacks it too.
};

/// Writes the whole course to a file, which appears whole and checked or not at all. Damage that the check finds in
/// the course is repaired where the same bytes can be had. Unless `replace`, the file takes the place only of a backup
/// of this course that has nothing more in it.
BackupReport back_up(Course& course, const Path& target, bool replace);

}  // namespace judge
