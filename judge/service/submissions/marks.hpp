// Marking by staff. A mark adds a judgement, which is a copy of the current one but for its marks and its score.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/marks.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Makes all of the changes or none, and is safe to repeat. They also go to the user's other submissions that have the
/// same files and compete for the same grade, so that it does not matter which of those counts.
Submission mark_submission(Course& course, const Viewer& viewer, SubmissionId id, std::vector<MarkChange> changes);

}  // namespace judge
