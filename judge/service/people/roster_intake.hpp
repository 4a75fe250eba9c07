#pragma once

#include "judge/model/batch.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Enrols a roster, puts what that changes on the record, and says what it was. It makes no keys; `reset` only says
/// that those with an account are to get a new one too.
RosterPreview take_in_roster(store::Connection& db, const Course& course, const Viewer& viewer,
                             std::vector<User> roster, bool reset);

}  // namespace judge
