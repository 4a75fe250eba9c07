// One submission, and marking it.

#include "judge/http/feeds.hpp"
#include "judge/service/submissions/marks.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/web/site_views.hpp"
#include "judge/web/submissions/mark_views.hpp"

namespace judge::web {
namespace {

/// False unless the visitor can mark the submission.
Value marking_view(const PageCall& call, const Submission& submission) {
  const Judgement& judgement = submission.judgement;
  if (!may(call.viewer, Action::Mark) || judgement.marks.empty() || !judgement.score) return {};
  const std::optional<SubmissionId> next = next_unmarked(call.course, call.viewer, submission);
  return Object{{"next", next ? submission_link(*next) : ""},
                {"among", submission.assignment.value_or(submission.batch.value_or(""))}};
}

Response get_one(PageCall& call) {
  const Submission s =
      show_submission(call.course, call.viewer, call.number(), {.files = true, .worth = true, .input = true});
  const bool judged = s.status == Status::Done;
  Fields again{{"from", std::to_string(s.id)}};
  if (s.assignment) again["assignment"] = *s.assignment;
  const auto titles = problem_titles(call);
  const bool on_offer = may_attempt(call, s.problem);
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
            {"again", on_offer && s.files->size() == 1 ? target_of({"problems", s.problem}, again) + "#solve" : ""},
            {"history", target_of({"submissions"}, {{"problem", s.problem}, {"user", s.user}})},
            {"marks", marks_view(s.judgement, call.zone)},
            {"marking", marking_view(call, s)},
            {"fields", filter_fields({.id = s.id})}}));
}

/// The form also sends what it showed. A part that was left as it was stays out, since a colleague may have marked it
/// in the meantime.
std::vector<MarkChange> mark_changes_in(const PageCall& call) {
  const http::Form& form = call.form;
  std::vector<MarkChange> changes;
  for (size_t number = 0; form.fields.contains("name_" + std::to_string(number)); ++number) {
    const std::string suffix = "_" + std::to_string(number);
    const auto was_edited = [&](const std::string& field) {
      const std::string name = field + suffix;
      return form.field(name) != form.field("shown_" + name);
    };
    if (!was_edited("score") && !was_edited("comment")) continue;

    MarkChange change{.name = form.field("name" + suffix)};
    if (was_edited("comment")) change.comment = form.field("comment" + suffix);
    if (const auto points = call.filled("score" + suffix))
      change.score = parse_mark(*points);
    else if (change.comment && call.filled("comment" + suffix))
      throw InputError{"the comment on " + change.name + " needs its points"};
    changes.push_back(std::move(change));
  }
  return changes;
}

Response post_marks_form(PageCall& call) {
  const Submission marked = mark_submission(call.course, call.viewer, call.number(), mark_changes_in(call));
  // Its page has the warnings that last.
  const Messages lasting =
      show_submission(call.course, call.viewer, marked.id, {.tests = false, .worth = true}).warnings;
  Messages news = marked.warnings;
  std::erase_if(news, [&](const Message& warning) { return contains(lasting, warning); });
  call.notices.leave(call.session, news);
  return redirect(submission_link(marked.id));
}

Response get_live_tests(PageCall& call) { return http::event_stream(call, call.number()); }

}  // namespace

PageRoutes submission_pages() {
  return {{"GET", "/submissions/{id}", Action::ReadSubmissions, get_one},
          {"GET", "/submissions/{id}/events", Action::ReadSubmissions, get_live_tests},
          {"POST", "/submissions/{id}/marks", Action::Mark, post_marks_form}};
}

}  // namespace judge::web
