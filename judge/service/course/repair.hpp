// A stored file is named by its hash, so any file with that hash can take the place of a damaged one.
#pragma once

#include "judge/service/course.hpp"
#include "judge/store/damage.hpp"

namespace judge {

/// From the cache, and from the folders of these problems. Returns what is still damaged.
store::Damage repair_from_problems(Course& course, store::Damage damage, const Strings& problems);

/// From a backup of any course or release, as far as it can be read. Returns what is still damaged.
store::Damage repair_from_backup(Course& course, store::Damage damage, const Path& backup);

/// Checks the course's copy of a revision and repairs it. Throws an InputError, as for a broken problem, if it cannot.
void require_sound(Course& course, const Revision& revision);

}  // namespace judge
