// Canvas renames a file that is sent again, and a build looks for the file under its first name.
#pragma once

#include "judge/classroom/downloads/programs.hpp"

namespace judge {

/// The path of each file within the student's work, with `Makefile-1` as `Makefile` again. `lab-1.c` can be a real
/// name, so a suffix is taken off only where something points to the name without it.
Strings paths_as_uploaded(const std::vector<ReceivedFile>& files, const IntakeOptions& options);

}  // namespace judge
