// Drafts are kept in the course and not in the browser, which the next user of a shared computer could read.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/draft.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// The viewer's own. In an exam, none from before it began.
std::optional<Draft> own_draft(Course& course, const Viewer& viewer, const std::string& problem);

/// `opened_at` is when the page with the draft was opened. One from before an exam cannot bring work into it.
void save_draft(Course& course, const Viewer& viewer, const std::string& problem, Draft draft, Time opened_at);

}  // namespace judge
