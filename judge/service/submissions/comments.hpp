// Comments by staff on lines of code. A student sees them once the assignment's grades are released, and at once on
// work that is for no assignment.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/submission.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Is safe to repeat: the same words on the same line are stored once.
LineComment add_comment(Course& course, const Viewer& viewer, LineComment comment);
LineComment edit_comment(Course& course, const Viewer& viewer, int64_t id, const std::string& text);
/// Returns what it was.
LineComment remove_comment(Course& course, const Viewer& viewer, int64_t id);

/// Whether its author may read the comments on it by now, an exam of theirs aside.
bool are_comments_released(Course& course, const Viewer& viewer, const Submission& submission);

}  // namespace judge
