// Rejudging what a filter finds, after a preview.

#include "judge/service/queue/rejudge.hpp"
#include "judge/web/page_call.hpp"

namespace judge::web {
namespace {

Response post_rejudge_form(PageCall& call) {
  Fields fields = call.form.fields;
  fields.erase("previewed");
  RejudgeRequest request{.dry_run = http::take_switch(fields, "dry_run")};

  // A preview's address carries the form, for the button that applies it. Without `previewed` the filter has been lost,
  // and applying it would rejudge everything.
  Fields carried;
  if (request.dry_run) {
    carried = fields;
    carried["previewed"] = "1";
  }
  request.force = http::take_switch(fields, "force");
  request.filter = call.filter(fields);
  const QueuedRejudge queued = queue_rejudge(call.course, call.viewer, request);
  return redirect(target_of({"rejudges", std::to_string(queued.id)}, carried));
}

Response get_rejudge_page(PageCall& call) {
  const Rejudge rejudge = read_rejudge(call.course, call.viewer, call.number());
  const auto side = [](const VerdictAndScore& result) {
    return with(verdict_view(result.verdict), {{"score", score_text(result.score)}});
  };
  List changes;
  for (const Change& c : rejudge.changes)
    changes.push_back({{"id", c.id},
                       {"user", name_and_id(c.user, c.name)},
                       {"problem", c.problem},
                       {"sides", List{side(c.before), side(c.after)}}});
  List fields;
  for (const auto& [name, value] : call.request.query) fields.push_back({{"name", name}, {"value", value}});
  return call.frame.page("rejudge", rejudge.dry_run ? "Preview of a rejudge" : "Rejudge",
                         {{"dry_run", rejudge.dry_run},
                          {"can_apply", rejudge.dry_run && call.request.query.contains("previewed")},
                          {"working", rejudge.done < rejudge.total},
                          {"done", rejudge.done},
                          {"total", rejudge.total},
                          {"among", counted(rejudge.total - rejudge.cancelled, "submission")},
                          {"cancelled", cancelled_text(rejudge)},
                          {"moved", changes.size()},
                          {"has_changes", !changes.empty()},
                          {"changes", changes},
                          {"fields", std::move(fields)}});
}

}  // namespace

PageRoutes rejudge_pages() {
  return {{"POST", "/rejudges", Action::ManageQueue, post_rejudge_form},
          {"GET", "/rejudges/{id}", Action::ReadQueue, get_rejudge_page}};
}

}  // namespace judge::web
