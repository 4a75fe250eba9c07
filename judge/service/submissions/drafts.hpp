// Drafts are kept in the course and not in the browser, which the next user of a shared computer could read.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/draft.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// The viewer's own. In an exam, none from before it began.
std::optional<Draft> own_draft(Course& course, const Viewer& viewer, const std::string& problem);

/// What the page that saves a draft knows.
struct DraftPage {
  Time opened_at;  ///< A page from before an exam cannot bring work into it.
  Time last_seen;  ///< The `saved_at` of the draft that it means to replace.
};

struct DraftSaving {
  bool is_saved = false;
  Draft stored;
};

/// Where a draft with other code has been saved that the page has not seen, that one stays.
DraftSaving save_draft(Course& course, const Viewer& viewer, const std::string& problem, Draft draft,
                       const DraftPage& page);

}  // namespace judge
