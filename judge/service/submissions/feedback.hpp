#pragma once

#include "judge/model/account.hpp"
#include "judge/service/course.hpp"

namespace judge {

enum class FeedbackKind : uint8_t {
  Explanation,  ///< Of why a submission failed, unless its problem has feedback switched off.
  Audit,        ///< For staff: a search for an input on which an accepted submission is wrong.
};

/// Whether that kind suits the submission, which has none and has none on its way.
bool lacks_feedback(Course& course, const Submission& submission, FeedbackKind kind);

/// Queues it behind all judging, for those of the submissions that it suits and that have none yet.
void queue_feedback(Course& course, const Viewer& viewer, const std::vector<SubmissionId>& ids, FeedbackKind kind);

}  // namespace judge
