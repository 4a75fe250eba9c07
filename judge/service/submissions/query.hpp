// Reading submissions, as a viewer may see them, and marked if an edit to their problem has made their verdict stale.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/query.hpp"
#include "judge/service/course.hpp"

namespace judge {

Page list_submissions(Course& course, const Viewer& viewer, Filter filter);

/// One of the pages into which all that a filter finds is divided.
struct NumberedPage {
  Page page;           ///< Without `next`.
  int64_t number = 1;  ///< From 1.
  int64_t pages = 1;
  int64_t before = 0;  ///< How many submissions are on the pages before it.
  int64_t total = 0;
};
/// A number past the end gives the last page. A filter's cursor gives the page that it leads into, whatever the number.
NumberedPage list_numbered_page(Course& course, const Viewer& viewer, Filter filter, int64_t number, int64_t size);

Submission show_submission(Course& course, const Viewer& viewer, SubmissionId id, Extras extras = {});

/// Whether its problem has changed since it was judged, in a way that could change the verdict or the score.
bool is_stale(Course& course, const Submission& submission);

/// Whether its problem, as it is now, allows feedback.
bool gives_feedback(Course& course, const Submission& submission);

/// What a problem says of the encoding of its solutions; empty for nothing.
std::string stated_encoding(Course& course, const std::string& problem);

/// Marks it if it is stale, and takes away feedback that has been switched off since it was made, or shows a hidden
/// test.
void bring_up_to_date(Course& course, Submission& submission);

}  // namespace judge
