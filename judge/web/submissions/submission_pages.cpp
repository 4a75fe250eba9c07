// One submission.

#include "judge/http/feeds.hpp"
#include "judge/model/answer_files.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/service/people/sessions.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/web/site_views.hpp"
#include "judge/web/submissions/mark_views.hpp"
#include "judge/web/submissions/marking_view.hpp"

namespace judge::web {
namespace {

/// Staff can ask to see what its author sees.
Viewer reader_of(const PageCall& call) {
  if (!call.previews_as_student()) return call.viewer;
  const std::string author = show_submission(call.course, call.viewer, call.number(), {.tests = false}).user;
  return viewer_as_student(call.course, call.viewer, author);
}

Response get_one(PageCall& call) {
  const Viewer reader = reader_of(call);
  const Submission s =
      show_submission(call.course, reader, call.number(), {.files = true, .worth = true, .input = true});
  const bool judged = s.status == Status::Done;
  Fields again{{"from", std::to_string(s.id)}};
  if (s.assignment) again["assignment"] = *s.assignment;
  const auto titles = problem_titles(call);
  const bool on_offer = s.user == call.viewer.user && may_attempt(call, s.problem);
  const bool has_one_source = s.files->size() == 1 && s.language != kOutputOnlyLanguage;
  return call.frame.page(
      "submission", titles.contains(s.problem) ? titles.at(s.problem) : s.problem,
      with(submission_view(s, stated_encoding(call.course, s.problem)),
           {{"judged", judged},
            {"explaining", s.explaining && judged},
            {"stale", s.stale},
            {"stranded", s.stranded},
            {"counts", s.counts.text},
            {"warnings", texts(s.warnings)},
            {"assignment", s.assignment.value_or("")},
            {"when", time_view(s.submitted_at.value_or(s.received_at), call.zone)},
            {"again", on_offer && has_one_source ? target_of({"problems", s.problem}, again) + "#solve" : ""},
            {"history", target_of({"submissions"}, {{"problem", s.problem}, {"user", s.user}})},
            {"marks", marks_view(s.judgement, call.zone)},
            {"marking", may(reader, Action::Mark) ? marking_view(call, s) : Value{}},
            {"regrades", regrade_rows(s.regrades, call.zone)},
            {"can_ask", !may(reader, Action::Mark) && std::ranges::none_of(s.regrades, &Regrade::is_open)},
            {"user_link", student_link(s.user)},
            {"assignment_link",
             target_of({is_in_contest(call.course, s) ? "contests" : "assignments", s.assignment.value_or("")})},
            {"longest_comment", kLongestComment},
            {"fields", filter_fields({.id = s.id})}}));
}

Response get_live_tests(PageCall& call) { return http::event_stream(call, call.number()); }

}  // namespace

PageRoutes submission_pages() {
  return {{"GET", "/submissions/{id}", Action::ReadSubmissions, get_one},
          {"GET", "/submissions/{id}/events", Action::ReadSubmissions, get_live_tests}};
}

}  // namespace judge::web
