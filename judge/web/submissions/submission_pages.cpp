// The list of submissions with its filters, one submission, and marking it.

#include "judge/http/feeds.hpp"
#include "judge/model/filter_text.hpp"
#include "judge/service/submissions/marks.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/web/site_views.hpp"
#include "judge/web/submissions/mark_views.hpp"

namespace judge::web {
namespace {

/// A form sends its empty fields too, and has one `pick` for `best` and `latest`.
FilterText filter_text(Fields fields) {
  std::erase_if(fields, [](const auto& field) { return trim(field.second).empty(); });
  if (const auto pick = fields.extract("pick")) fields[pick.mapped()] = "true";
  return fields;
}

/// For hidden fields. Spans such as `2d` are pinned, so that a rejudge is applied to what its preview showed.
List filter_fields(Filter filter) {
  filter.cursor.reset();
  List fields;
  for (const auto& [name, value] : text_of(filter)) fields.push_back({{"name", name}, {"value", value}});
  return fields;
}

Response get_list(PageCall& call) {
  constexpr int64_t kRows = 50;
  FilterText text = filter_text(call.request.query);
  Filter filter = call.filter(text);
  filter.limit.reset();
  const List rejudged = filter_fields(filter);
  filter.limit = kRows;
  const Page page = list_submissions(call.course, call.viewer, filter);
  if (page.next) text["cursor"] = *page.next;

  Strings problems;
  for (const auto& [id, title] : problem_titles(call)) problems.push_back(id);
  if (filter.problem && !contains(problems, *filter.problem)) problems.push_back(*filter.problem);
  return call.frame.page("submissions", "Submissions",
                         {{"user_filter", call.asked("user")},
                          {"batch_filter", call.asked("batch")},
                          {"since", call.asked("since")},
                          {"until", call.asked("until")},
                          {"problems", choices(problems, call.asked("problem"))},
                          {"assignments", choices(assignment_names(call), call.asked("assignment"))},
                          {"verdicts", choices(all_names<Verdict>(), filter.verdict ? name_of(*filter.verdict) : "")},
                          {"picks", choices({"best", "latest"}, name_of(filter.pick))},
                          {"unmarked_filter", filter.unmarked},
                          {"filtered", !rejudged.empty()},
                          {"fields", rejudged},
                          {"warnings", texts(page.warnings)},
                          {"has_rows", !page.submissions.empty()},
                          {"rows", submission_rows(page, call.zone)},
                          {"older", page.next ? target_of({"submissions"}, text) : ""}});
}

/// False unless the visitor can mark the submission.
Value marking_view(const PageCall& call, const Submission& submission) {
  const Judgement& judgement = submission.judgement;
  if (!may(call.viewer, Action::Decide) || judgement.marks.empty() || !judgement.score) return {};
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
  return {{"GET", "/submissions", Action::ReadSubmissions, get_list},
          {"GET", "/submissions/{id}", Action::ReadSubmissions, get_one},
          {"GET", "/submissions/{id}/events", Action::ReadSubmissions, get_live_tests},
          {"POST", "/submissions/{id}/marks", Action::Decide, post_marks_form}};
}

}  // namespace judge::web
