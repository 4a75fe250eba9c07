#pragma once

#include "judge/model/account.hpp"
#include "judge/model/submission.hpp"
#include "judge/store/sqlite.hpp"

namespace judge {

/// Fills in what the submission is worth to its assignment, and warns if that is nothing or its user is a stranger.
void add_worth(store::Connection& db, const Viewer& viewer, Submission& submission, Time moment);

}  // namespace judge
