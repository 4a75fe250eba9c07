// What a download, and a list that comes with it, change about the course's users.
#pragma once

#include "judge/classroom/people/matching.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Enrols the batch's roster, whose rows become the course's users. It gives a section only to those who have none.
/// Warns of the names that change.
void take_in_class_list(store::Connection& db, const Course& course, const Viewer& viewer, Batch& batch);

/// Finds a user for each student of the batch that is `settled`. Puts on the record whom that merges, and warns where
/// namesakes were told apart otherwise before.
Matching identify_class(store::Connection& db, const Course& course, const Viewer& viewer, Batch& batch,
                        const GradedBatch& settled);

}  // namespace judge
