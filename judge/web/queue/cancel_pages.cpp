// Withdrawing the waiting work that a filter finds, after a preview.

#include "judge/service/queue/cancel.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

Response post_cancel_form(PageCall& call) {
  Fields fields = call.form.fields;
  fields.erase("force");  // It shares its form with the rejudge.
  const bool is_confirmed = http::take_switch(fields, "sure");
  const Filter filter = call.filter(fields);
  const Cancellation found = cancel_jobs(call.course, call.viewer, filter, /*dry_run=*/!is_confirmed);
  const std::string amount = counted(found.submissions.size(), "submission");
  if (is_confirmed) {
    call.notices.leave(call.session, {"the judging of " + amount + " is cancelled"});
    return redirect("/submissions");
  }
  // Work that is handed in after the preview must not go with it.
  Filter previewed = filter;
  previewed.until = std::min(filter.until.value_or(Time::max()), call.course.clock() + Millis{1});
  return call.frame.page("cancel", "Cancel the judging?",
                         {{"amount", amount},
                          {"has_rows", !found.submissions.empty()},
                          {"rows", submission_rows({.submissions = found.submissions}, call.zone)},
                          {"fields", filter_fields(previewed)}});
}

}  // namespace

PageRoutes cancel_pages() { return {{"POST", "/cancellations", Action::ManageQueue, post_cancel_form}}; }

}  // namespace judge::web
