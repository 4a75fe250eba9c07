#include "judge/http/route.hpp"
#include "judge/service/contests/changes.hpp"
#include "judge/service/contests/clarifications.hpp"
#include "judge/service/contests/putting.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/service/contests/teams.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {
namespace {

const std::string& contest_in(const Call& call) { return call.captured.at(0); }

Response contest_response(ShownContest shown, const Messages& more_warnings = {}) {
  append(shown.warnings, more_warnings);
  return json_response(to_json(shown));
}

Response get_contests(Call& call) { return json_response(to_json(list_contests(call.course, call.viewer))); }

Response post_contests(Call& call) {
  const bool replace = take_switch(call.request.query, "replace");
  return contest_response(put_contest(call.course, call.viewer, from_json<ContestImport>(call.request.body), replace));
}

Response get_contest(Call& call) { return contest_response(show_contest(call.course, call.viewer, contest_in(call))); }

Response post_contest(Call& call) {
  const IfMissing if_missing = take_switch(call.request.query, "create") ? IfMissing::Create : IfMissing::Refuse;
  const auto change = from_json<ContestChange>(call.request.body);
  return contest_response(change_contest(call.course, call.viewer, contest_in(call), change, if_missing),
                          unknown_keys<ContestChange>(call.request.body));
}

Response delete_contest(Call& call) {
  const bool dry_run = take_switch(call.request.query, "dry_run");
  return json_response(to_json(remove_contest(call.course, call.viewer, contest_in(call), dry_run)));
}

Response get_standings(Call& call) {
  Fields& query = call.request.query;
  const StandingsRequest request{.as_public = take_switch(query, "public"), .group = query["group"]};
  return json_response(to_json(read_standings(view_contest(call.course, call.viewer, contest_in(call)), request)));
}

Response post_teams(Call& call) {
  return contest_response(
      add_teams(call.course, call.viewer, contest_in(call), from_json<NewTeams>(call.request.body)));
}

Response post_team(Call& call) {
  const auto change = from_json<TeamChange>(call.request.body);
  return contest_response(change_team(call.course, call.viewer, contest_in(call), call.captured.at(1), change),
                          unknown_keys<TeamChange>(call.request.body));
}

Response delete_team(Call& call) {
  return contest_response(remove_team(call.course, call.viewer, contest_in(call), call.captured.at(1)));
}

Response get_clarifications(Call& call) {
  return json_response(
      to_json(ClarificationList{view_contest(call.course, call.viewer, contest_in(call)).clarifications()}));
}

Response post_clarification(Call& call) {
  const auto wanted = from_json<NewClarification>(call.request.body);
  return json_response(to_json(add_clarification(call.course, call.viewer, contest_in(call), wanted)));
}

}  // namespace

Routes contest_routes() {
  return {{"GET", "/api/v1/contests", Action::ReadCourse, get_contests},
          {"POST", "/api/v1/contests", Action::SetWork, post_contests, 32 * kMiB},
          {"GET", "/api/v1/contests/{name}", Action::ReadCourse, get_contest},
          {"POST", "/api/v1/contests/{name}", Action::SetWork, post_contest},
          {"DELETE", "/api/v1/contests/{name}", Action::SetWork, delete_contest},
          {"GET", "/api/v1/contests/{name}/standings", Action::ReadCourse, get_standings},
          {"POST", "/api/v1/contests/{name}/teams", Action::ManageUsers, post_teams},
          {"POST", "/api/v1/contests/{name}/teams/{team}", Action::ManageUsers, post_team},
          {"DELETE", "/api/v1/contests/{name}/teams/{team}", Action::ManageUsers, delete_team},
          {"GET", "/api/v1/contests/{name}/clarifications", Action::ReadCourse, get_clarifications},
          {"POST", "/api/v1/contests/{name}/clarifications", Action::ReadCourse, post_clarification}};
}

}  // namespace judge::http
