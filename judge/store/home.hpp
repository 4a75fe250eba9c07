// A course knows its problems' folders by their paths, and its own by the path that it last had. When it finds itself
// elsewhere, those paths follow:
//
//   - A folder that was inside the data folder is inside it here.
//   - One that was outside is taken to have come along, if there is one at the same place as seen from here.
//   - If there is none, a course that was moved keeps the old path. A copy does not, since that is the original's.
#pragma once

#include "judge/store/sqlite.hpp"

namespace judge::store {

/// Whether the course was last opened in `folder`, which is the canonical path of the data folder.
bool is_at_home(Connection& db, const Path& folder);
/// Notes `folder` as the data folder, and updates the problems' paths by the rules above.
void settle_in(Connection& db, const Path& folder);

}  // namespace judge::store
