// The programs in secondary languages among the files of one student's attempt.
#pragma once

#include "judge/classroom/downloads/candidate_file.hpp"

namespace judge {

/// `others` are the files as they are read without secondary languages, and `sources` are those in such a language,
/// read as code. Returns the sources that count as code, and sets aside the other code for their problems.
FileGroup find_secondary_programs(FileGroup others, FileGroup sources, const IntakeOptions& options);

}  // namespace judge
