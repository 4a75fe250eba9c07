// The folders in which a course looks for problems. Each holds problems, or is one, and students may attempt those.
#pragma once

#include <map>

#include "judge/store/database.hpp"

namespace judge {

/// Adds its problems by id, except for ids that are there already. One that was added to a course outranks those.
void add_problems_in(const Path& problem_dir, std::map<std::string, Path>& problems);

/// Notes a daemon's folders of problems for backups. A restored problem that is in one of them is from now on offered
/// only for as long as it is.
void note_served_problem_dirs(store::Database& database, const std::vector<Path>& problem_dirs);

}  // namespace judge
