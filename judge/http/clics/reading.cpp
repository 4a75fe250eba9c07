// The Contest API's endpoints that only read.
#include "judge/service/contests/reading.hpp"
#include "judge/contest/clics.hpp"
#include "judge/contest/rules.hpp"
#include "judge/files/archive.hpp"
#include "judge/http/clics/clics.hpp"
#include "judge/http/clics/event_feed.hpp"
#include "judge/http/transport/url.hpp"
#include "judge/model/unicode.hpp"

namespace judge::http {
namespace {

namespace clics = contest::clics;

contest::View view_in(const Call& call) { return view_contest(call.course, call.viewer, call.captured.at(0)); }

Response list_response(const clics::Objects& objects) {
  std::string text = "[";
  for (const clics::Object& object : objects) text.append(text.size() > 1 ? "," : "").append(object.json);
  return json_response(text + "]");
}

const std::string& collection_in(const Call& call) {
  const std::string& type = call.captured.at(1);
  if (contains(clics::collections(), type)) return type;
  throw InputError{"this server has no endpoint `" + printable(type) + "`; `access` lists those that it has",
                   Refusal::NotFound};
}

Response get_clics_root(Call&) { return json_response(clics::api_json()); }

Response get_clics_contests(Call& call) {
  clics::Objects objects;
  for (const ShownContest& shown : list_contests(call.course, call.viewer).contests)
    objects.push_back(clics::contest_object(shown.contest));
  return list_response(objects);
}

Response get_clics_contest(Call& call) { return json_response(clics::contest_object(view_in(call).contest()).json); }

Response get_clics_access(Call& call) {
  const contest::View view = view_in(call);
  Strings capabilities;
  if (may(call.viewer, Action::Submit)) capabilities.emplace_back("proxy_submit");
  if (may(call.viewer, Action::Mark)) capabilities.emplace_back("admin_clar");
  if (!view.audience().jury && !view.audience().team.empty()) capabilities = {"team_submit", "team_clar"};
  return json_response(clics::access_json(view, capabilities));
}

/// Empty for a stranger.
clics::Objects own_accounts(const Call& call) {
  const contest::View view = view_in(call);
  if (call.viewer.role == Role::Stranger) return {};
  const std::string username = username_in(call.course, call.viewer, view.contest().name);
  const std::string id = contest::identifier_like("account-" + username);
  return {{.id = id, .json = clics::account_json(id, username, call.viewer, view.audience())}};
}

Response get_clics_accounts(Call& call) { return list_response(own_accounts(call)); }

Response get_clics_account(Call& call) {
  const clics::Objects own = own_accounts(call);
  if (own.empty() || (call.captured.size() > 1 && call.captured.back() != own.front().id))
    throw InputError{"only the account that asks is shown", Refusal::NotFound};
  return json_response(own.front().json);
}

Response get_clics_state(Call& call) { return json_response(clics::state_object(view_in(call)).json); }

Response get_clics_scoreboard(Call& call) {
  const contest::View view = view_in(call);
  const Standings standings = read_standings(view, {.group = call.request.query["group_id"]});
  return json_response(clics::scoreboard_json(view, standings, call.course.clock()));
}

Response get_clics_events(Call& call) { return event_feed(call, view_in(call)); }

Response get_clics_collection(Call& call) {
  const contest::View view = view_in(call);
  clics::Objects objects = event_log_for(call.course, view)->objects(collection_in(call), view.audience());
  clics::filter(objects, call.request.query);
  return list_response(objects);
}

Response get_clics_object(Call& call) {
  const contest::View view = view_in(call);
  const std::string& id = call.captured.at(2);
  const auto object = event_log_for(call.course, view)->object(collection_in(call), id, view.audience());
  if (!object)
    throw InputError{"there is no `" + printable(id) + "` among the " + collection_in(call), Refusal::NotFound};
  return json_response(object->json);
}

Response get_clics_files(Call& call) {
  const Files files =
      files_of_run(call.course, call.viewer, view_in(call), parse_integer(call.captured.at(1)).value_or(0));
  return {.headers = {{"content-type", "application/zip"}}, .body = zipped(files)};
}

/// DOMjudge's client prints this address after it has submitted.
Response get_clics_result_page(Call& call) {
  return {.status = 303, .headers = {{"location", target_of({"submissions", std::to_string(call.number())})}}};
}

}  // namespace

Routes clics_reading_routes() {
  return {{"GET", "/", Action::Visit, get_clics_root},
          {"GET", "/contests", Action::Visit, get_clics_contests},
          {"GET", "/contests/{contest}", Action::Visit, get_clics_contest},
          {"GET", "/contests/{contest}/access", Action::Visit, get_clics_access},
          {"GET", "/contests/{contest}/account", Action::Visit, get_clics_account},
          {"GET", "/contests/{contest}/accounts", Action::Visit, get_clics_accounts},
          {"GET", "/contests/{contest}/accounts/{id}", Action::Visit, get_clics_account},
          {"GET", "/contests/{contest}/state", Action::Visit, get_clics_state},
          {"GET", "/contests/{contest}/scoreboard", Action::Visit, get_clics_scoreboard},
          {"GET", "/contests/{contest}/event-feed", Action::Visit, get_clics_events},
          {"GET", "/contests/{contest}/{type}", Action::Visit, get_clics_collection},
          {"GET", "/contests/{contest}/{type}/{id}", Action::Visit, get_clics_object},
          {"GET", "/contests/{contest}/submissions/{id}/files", Action::ReadSubmissions, get_clics_files},
          {"GET", "/team/submission/{id}", Action::Visit, get_clics_result_page}};
}

}  // namespace judge::http
