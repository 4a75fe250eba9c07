// The list of submissions with its filters, one submission, and rejudging what a filter finds.

#include "judge/http/feeds.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/filter_text.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/queue/rejudge.hpp"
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

Response get_list(Visit& visit) {
  constexpr int64_t kRows = 50;
  FilterText text = filter_text(visit.request.query);
  Filter filter = parse_filter(text, visit.course.clock(), visit.zone);
  filter.limit.reset();
  const List rejudged = filter_fields(filter);
  filter.limit = kRows;
  const Page page = list_submissions(visit.course, visit.viewer, filter);
  if (page.next) text["cursor"] = *page.next;

  Strings assignments;
  for (const Assignment& assignment : list_assignments(visit.course, visit.viewer).assignments)
    assignments.push_back(assignment.name);
  Strings problems;
  for (const auto& [id, title] : problem_titles(visit)) problems.push_back(id);
  if (filter.problem && !contains(problems, *filter.problem)) problems.push_back(*filter.problem);
  return visit.frame.page("submissions", "Submissions",
                          {{"user_filter", visit.asked("user")},
                           {"batch_filter", visit.asked("batch")},
                           {"since", visit.asked("since")},
                           {"until", visit.asked("until")},
                           {"problems", choices(problems, visit.asked("problem"))},
                           {"assignments", choices(assignments, visit.asked("assignment"))},
                           {"verdicts", choices(all_names<Verdict>(), filter.verdict ? name_of(*filter.verdict) : "")},
                           {"picks", choices({"best", "latest"}, name_of(filter.pick))},
                           {"filtered", !rejudged.empty()},
                           {"fields", rejudged},
                           {"warnings", texts(page.warnings)},
                           {"has_rows", !page.submissions.empty()},
                           {"rows", submission_rows(page, visit.zone)},
                           {"older", page.next ? target_of({"submissions"}, text) : ""}});
}

Response get_one(Visit& visit) {
  const Submission s =
      show_submission(visit.course, visit.viewer, visit.number(), {.files = true, .standing = true, .input = true});
  const bool judged = s.status == Status::Done;
  Fields again{{"from", std::to_string(s.id)}};
  if (s.assignment) again["assignment"] = *s.assignment;
  const auto titles = problem_titles(visit);
  const bool on_offer = may_attempt(visit, s.problem);
  return visit.frame.page(
      "submission", titles.contains(s.problem) ? titles.at(s.problem) : s.problem,
      with(submission_view(s, stated_encoding(visit.course, s.problem)),
           {{"judged", judged},
            {"explaining", s.explaining && judged},
            {"stale", s.stale},
            {"stranded", s.stranded},
            {"counts", s.counts.text},
            {"warnings", texts(s.warnings)},
            {"assignment", s.assignment.value_or("")},
            {"when", time_view(s.submitted_at.value_or(s.received_at), visit.zone)},
            {"again", on_offer && s.files->size() == 1 ? target_of({"problems", s.problem}, again) + "#solve" : ""},
            {"history", target_of({"submissions"}, {{"problem", s.problem}, {"user", s.user}})},
            {"fields", filter_fields({.id = s.id})}}));
}

Response get_live_tests(Visit& visit) { return http::event_stream(visit, visit.number()); }

Response post_rejudge_form(Visit& visit) {
  Fields fields = visit.form.fields;
  const bool dry_run = http::take_switch(fields, "dry_run");
  fields.erase("previewed");
  Fields kept = fields;
  kept["previewed"] = "1";  // Without it the filter is lost, and applying would rejudge everything.
  const bool force = http::take_switch(fields, "force");
  const int64_t id = queue_rejudge(visit.course, visit.viewer,
                                   {parse_filter(fields, visit.course.clock(), visit.zone), force, dry_run})
                         .id;
  return redirect(target_of({"rejudges", std::to_string(id)}, dry_run ? kept : Fields{}));
}

Response get_rejudge_page(Visit& visit) {
  const Rejudge rejudge = read_rejudge(visit.course, visit.viewer, visit.number());
  const auto side = [](const Standing& standing) {
    return with(verdict_view(standing.verdict), {{"score", score_text(standing.score)}});
  };
  List changes;
  for (const Change& c : rejudge.changes)
    changes.push_back({{"id", c.id},
                       {"user", name_and_id(c.user, c.name)},
                       {"problem", c.problem},
                       {"sides", List{side(c.before), side(c.after)}}});
  List fields;
  for (const auto& [name, value] : visit.request.query) fields.push_back({{"name", name}, {"value", value}});
  return visit.frame.page("rejudge", rejudge.dry_run ? "Preview of a rejudge" : "Rejudge",
                          {{"dry_run", rejudge.dry_run},
                           {"can_apply", rejudge.dry_run && visit.request.query.contains("previewed")},
                           {"working", rejudge.done < rejudge.total},
                           {"done", rejudge.done},
                           {"total", rejudge.total},
                           {"among", counted(rejudge.total - rejudge.cancelled, "submission")},
                           {"has_cancelled", rejudge.cancelled > 0},
                           {"cancelled", counted(rejudge.cancelled, "submission")},
                           {"moved", changes.size()},
                           {"has_changes", !changes.empty()},
                           {"changes", changes},
                           {"fields", std::move(fields)}});
}

}  // namespace

PageRoutes submission_pages() {
  return {{"GET", "/submissions", Action::ReadSubmissions, get_list},
          {"GET", "/submissions/{id}", Action::ReadSubmissions, get_one},
          {"GET", "/submissions/{id}/events", Action::ReadSubmissions, get_live_tests},
          {"POST", "/rejudges", Action::ManageQueue, post_rejudge_form},
          {"GET", "/rejudges/{id}", Action::ManageQueue, get_rejudge_page}};
}

}  // namespace judge::web
