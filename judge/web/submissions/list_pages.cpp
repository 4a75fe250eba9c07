// The list of submissions, with its filters.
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

}  // namespace

PageRoutes list_pages() { return {{"GET", "/submissions", Action::ReadSubmissions, get_list}}; }

}  // namespace judge::web
