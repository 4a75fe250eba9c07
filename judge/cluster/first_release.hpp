// Working with daemons and workers of release 1.0. They pass no definitions, and compare fingerprints of their own
// bundled languages, which have been refined since.
#pragma once

#include "judge/cluster/definitions.hpp"
#include "judge/language/judgehost.hpp"
#include "judge/worker/job.hpp"

namespace judge::cluster {

/// What release 1.0 makes of the same `languages.yaml` files. A language that needs a later key has none.
Fingerprints first_release_fingerprints(const Installation& installation, const std::vector<Path>& more_languages);

/// False if the task has a rule or a file that release 1.0 would overlook.
bool first_release_can_judge(const Task& task);

}  // namespace judge::cluster
