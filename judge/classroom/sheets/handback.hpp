#pragma once

#include "judge/classroom/sheets/sheet.hpp"
#include "judge/model/submission.hpp"

namespace judge {

/// A plain text for one student about their submissions. It prints all that they hold, so they must have been cut down
/// to what the student may see.
std::string handback_text(const Sheet& sheet, const Sheet::Row& student, const std::vector<Submission>& submissions);

/// A name that is safe as a file's on any system.
std::string portable_name(const std::string& name);

}  // namespace judge
