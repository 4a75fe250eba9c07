// Requests for a regrade.

#include "judge/service/submissions/regrades.hpp"
#include "judge/web/site_views.hpp"
#include "judge/web/submissions/mark_views.hpp"

namespace judge::web {
namespace {

Response get_regrades_page(PageCall& call) {
  const bool shows_all = !call.asked("all").empty();
  std::vector<Regrade> regrades = list_regrades(call.course, call.viewer, !shows_all).regrades;
  if (shows_all) std::ranges::reverse(regrades);
  return call.frame.page("regrades", "Regrade requests",
                         {{"shows_all", shows_all}, {"regrades", regrade_rows(regrades, call.zone)}});
}

Response post_regrade_form(PageCall& call) {
  return redirect(
      submission_link(ask_for_regrade(call.course, call.viewer, call.number(), call.form.field("reason")).submission));
}

Response post_answer_form(PageCall& call) {
  const Regrade regrade = answer_regrade(call.course, call.viewer, call.number(), call.form.field("answer"));
  return redirect_within_site(call.filled("back").value_or(submission_link(regrade.submission)));
}

}  // namespace

PageRoutes regrade_pages() {
  return {{"GET", "/regrades", Action::ReadSubmissions, get_regrades_page},
          {"POST", "/submissions/{id}/regrades", Action::Submit, post_regrade_form},
          {"POST", "/regrades/{id}/answer", Action::Mark, post_answer_form}};
}

}  // namespace judge::web
