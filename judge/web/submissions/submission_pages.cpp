// The list of submissions with its filters, and one submission.

#include "judge/http/feeds.hpp"
#include "judge/model/filter_text.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/web/site_views.hpp"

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
                          {"filtered", !rejudged.empty()},
                          {"fields", rejudged},
                          {"warnings", texts(page.warnings)},
                          {"has_rows", !page.submissions.empty()},
                          {"rows", submission_rows(page, call.zone)},
                          {"older", page.next ? target_of({"submissions"}, text) : ""}});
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
            {"fields", filter_fields({.id = s.id})}}));
}

Response get_live_tests(PageCall& call) { return http::event_stream(call, call.number()); }

}  // namespace

PageRoutes submission_pages() {
  return {{"GET", "/submissions", Action::ReadSubmissions, get_list},
          {"GET", "/submissions/{id}", Action::ReadSubmissions, get_one},
          {"GET", "/submissions/{id}/events", Action::ReadSubmissions, get_live_tests}};
}

}  // namespace judge::web
