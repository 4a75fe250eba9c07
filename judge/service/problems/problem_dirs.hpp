// A shelf is a folder that holds problems, or is one. What is on a course's shelves is on offer to its students.
#pragma once

#include <map>

#include "judge/store/database.hpp"

namespace judge {

/// Adds its problems by id, except for ids that are there already.
void add_shelf(const Path& shelf, std::map<std::string, Path>& problems);

/// Notes a daemon's shelves for backups. A restored problem that is on one of them is from now on offered only for as
/// long as it is.
void note_served_shelves(store::Database& database, const std::vector<Path>& shelves);

}  // namespace judge
