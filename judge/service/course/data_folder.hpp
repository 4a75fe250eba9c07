// The files of a course beside its database.
#pragma once

#include "judge/language/judgehost.hpp"
#include "judge/store/database.hpp"

namespace judge {

/// Makes the folder if it is new. Throws an InputError unless it has a course or can get one.
Path database_in(const Path& data);

/// With the course's languages and files. A restored course gets its languages.yaml back first.
Judgehost::Options for_course(Judgehost::Options options, const Path& data, store::Database& database);

/// What `doctor` has to say against the folder.
Messages warnings_about_folder(const Path& data, const store::Database& database);

}  // namespace judge
