// A revision as a problem's folder again, with all of the folder's files in the cache or the course.
#pragma once

#include "judge/language/judgehost.hpp"
#include "judge/problem/own_files.hpp"

namespace judge {

/// The author's files, byte for byte.
StoredFolder whole_folder(Judgehost& judgehost, const OwnFiles& own);

/// The same at little cost to a course that has the revision: tests are as they were cleaned for it, and of the files
/// that it does not use, the largest are left out.
StoredFolder compact_folder(Judgehost& judgehost, const OwnFiles& own, const Problem& problem,
                            const Revision& revision);

/// From the revision alone, without the author's files: as exact rules if `form` says so, else as a problem.yaml.
StoredFolder generated_folder(Judgehost& judgehost, const Revision& revision, ExportForm form);

}  // namespace judge
