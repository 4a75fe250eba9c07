// Making, importing, changing and removing a contest.
#include "judge/contest/rules.hpp"
#include "judge/problem/transfer.hpp"
#include "judge/service/contests/changes.hpp"
#include "judge/service/contests/import.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/web/contests/contest_views.hpp"
#include "judge/web/site_views.hpp"
#include "judge/web/views.hpp"

namespace judge::web {
namespace {

Object contest_form_view(const PageCall& call, const Contest& contest) {
  Strings problems;
  problems.reserve(contest.problems.size());
  for (const Contest::Problem& problem : contest.problems) problems.push_back(problem.id);
  Strings available;
  for (const auto& [id, title] : problem_titles(call)) available.push_back(id);
  return {{"title", contest.title},
          {"is_ioi", contest.style == ContestStyle::Ioi},
          {"problems", join(problems, ", ")},
          {"available", join(available, ", ")},
          {"languages", join(contest.languages, ", ")},
          {"start", contest.start == Time{} ? "" : format_local_time(contest.start, call.zone)},
          {"zone", call.zone},
          {"duration", contest::format_length(contest.duration)},
          {"freeze", contest::format_length(contest.freeze)},
          {"penalty", contest.penalty},
          {"compile_penalty", contest.compile_penalty},
          {"public", contest.is_public},
          {"practice", contest.practice}};
}

/// Only what differs from the form as it was shown, so that one who changes the title undoes no colleague's extension.
ContestChange change_in_form(const PageCall& call) {
  Fields changed;
  for (const char* key : {"title", "style", "problems", "languages", "start", "duration", "freeze", "penalty"})
    changed[key] = call.form.field(key);
  for (const char* key : {"compile-penalty", "public", "practice"}) changed[key] = call.filled(key) ? "yes" : "no";
  std::erase_if(changed, [&](const auto& field) {
    const auto shown = call.form.fields.find("was-" + field.first);
    return shown != call.form.fields.end() && shown->second == field.second;
  });
  return contest::parse_change(changed, call.zone, call.course.clock());
}

List fields_as_shown(const Object& view) {
  List fields;
  for (const char* key : {"title", "problems", "languages", "start", "duration", "freeze", "penalty"})
    fields.push_back({{"key", key}, {"value", view.at(key)}});
  const auto is_set = [&](const char* key) { return std::get<bool>(view.at(key).held); };
  fields.push_back({{"key", "style"}, {"value", is_set("is_ioi") ? "ioi" : "icpc"}});
  for (const char* key : {"compile_penalty", "public", "practice"})
    fields.push_back({{"key", replace_all(key, "_", "-")}, {"value", is_set(key) ? "yes" : "no"}});
  return fields;
}

Response get_new_contest(PageCall& call) {
  const Contest usual{.duration = std::chrono::hours{5}, .freeze = std::chrono::hours{1}};
  return call.frame.page("contest-new", "New contest", contest_form_view(call, usual));
}

Response post_new_contest(PageCall& call) {
  const std::string name = call.filled("name").value_or("");
  change_contest(call.course, call.viewer, name, change_in_form(call), IfMissing::MustBe);
  return redirect(contest_link(name, {"teams"}));
}

Response post_contest_package(PageCall& call) {
  if (call.form.files.size() != 1) throw InputError{"choose the package, as one zip archive"};
  LocalBackend backend = call.backend();
  const ImportedContest imported = import_contest(backend, {.archive = std::move(call.form.files.front()),
                                                            .name = call.filled("name").value_or(""),
                                                            .start = call.filled("start").value_or(""),
                                                            .replace = call.filled("replace").has_value(),
                                                            .with_jury = call.filled("jury").has_value(),
                                                            .largest_problem = kLargestUpload});
  return accounts_page(call, imported.contest, imported.failures);
}

Response get_contest_settings(PageCall& call) {
  const contest::View view = view_for(call);
  const Contest& contest = view.contest();
  const Object form = contest_form_view(call, contest);
  return call.frame.page(
      "contest-settings", contest.heading(),
      with(with(contest_top_view(call, view, "settings"), form), {{"as_shown", fields_as_shown(form)},
                                                                  {"has_ended", view.phase() == ContestPhase::Ended},
                                                                  {"thawed", contest.thawed_at.has_value()},
                                                                  {"finalized", contest.finalized_at.has_value()}}));
}

Response post_contest_settings(PageCall& call) {
  const Messages before = show_contest(call.course, call.viewer, call.captured.at(0)).warnings;
  Messages effects = change_contest(call.course, call.viewer, call.captured.at(0), change_in_form(call)).warnings;
  std::erase_if(effects, [&](const Message& warning) { return contains(before, warning); });
  call.notices.leave(call.session, effects);
  return redirect(contest_link(call.captured.at(0)));
}

Response post_contest_ending(PageCall& call) {
  ContestChange change;
  if (const auto thawed = call.filled("thawed")) change.thawed = thawed == "yes";
  if (const auto finalized = call.filled("finalized")) change.finalized = finalized == "yes";
  change_contest(call.course, call.viewer, call.captured.at(0), change);
  return redirect(contest_link(call.captured.at(0), {"scoreboard"}));
}

Response post_contest_removal(PageCall& call) {
  if (!call.filled("sure")) throw InputError{"tick the box to remove the contest"};
  const Removal removal = remove_contest(call.course, call.viewer, call.captured.at(0), /*dry_run=*/false);
  call.notices.leave(call.session, {removal.name + " is removed, and the course keeps its " +
                                    counted(removal.submissions, "submission")});
  return redirect("/");
}

}  // namespace

PageRoutes jury_pages() {
  return {{"GET", "/new/contest", Action::SetWork, get_new_contest},
          {"POST", "/new/contest", Action::SetWork, post_new_contest},
          {"POST", "/new/contest/package", Action::SetWork, post_contest_package, http::kMaxBatchBody},
          {"GET", "/contests/{name}/settings", Action::SetWork, get_contest_settings},
          {"POST", "/contests/{name}/settings", Action::SetWork, post_contest_settings},
          {"POST", "/contests/{name}/ending", Action::SetWork, post_contest_ending},
          {"POST", "/contests/{name}/remove", Action::SetWork, post_contest_removal}};
}

}  // namespace judge::web
