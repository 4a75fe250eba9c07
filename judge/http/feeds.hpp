#pragma once

#include "judge/http/transport/message.hpp"
#include "judge/model/account.hpp"
#include "judge/service/course.hpp"

namespace judge::http {

/// The submission as JSON, once it is done, with its feedback if that is wanted, or once `patience` is over.
std::shared_ptr<Feed> verdict_feed(Course& course, const Viewer& viewer, SubmissionId id, Extras extras,
                                   Millis patience, bool with_feedback);

/// Server-sent events: a `test` for each test as it finishes, from the first, and then `done` with the submission.
Response event_stream(Course& course, const Viewer& viewer, SubmissionId id);

}  // namespace judge::http
