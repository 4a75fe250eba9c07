#include "judge/http/route.hpp"
#include "judge/service/people/accounts.hpp"
#include "judge/service/people/users.hpp"
#include "judge/wire/bodies.hpp"
#include "judge/wire/json.hpp"

namespace judge::http {
namespace {

Response get_me(Call& call) { return json_response(to_json(own_account(call.course, call.viewer))); }

Response get_users(Call& call) { return json_response(to_json(list_users(call.course, call.viewer))); }

Response post_user(Call& call) {
  return json_response(to_json(add_account(call.course, call.viewer, from_json<User>(call.request.body))));
}

Response post_roster(Call& call) {
  const bool reset = take_switch(call.request.query, "reset");
  return json_response(
      to_json(import_accounts(call.course, call.viewer, from_json<UserList>(call.request.body).users, reset)));
}

Response post_roster_preview(Call& call) {
  const bool reset = take_switch(call.request.query, "reset");
  return json_response(
      to_json(preview_roster(call.course, call.viewer, from_json<UserList>(call.request.body).users, reset)));
}

Response post_user_change(Call& call) {
  const auto change = from_json<UserChange>(call.request.body);
  if (!change.name && !change.section && !change.role)
    throw InputError{"this changes nothing; send `display_name`, `section` or `role`"};
  return json_response(to_json(change_user(call.course, call.viewer, call.captured.at(0), change)));
}

Response post_key(Call& call) {
  return json_response(to_json(reset_keys(call.course, call.viewer, {call.captured.at(0)}).users.front()));
}

Response delete_key(Call& call) {
  return json_response(to_json(remove_account(call.course, call.viewer, call.captured.at(0))));
}

Response post_merge(Call& call) {
  const Fields fields = flat_json(call.request.body);
  if (!fields.contains("into")) throw InputError{"`into` is missing; name the user who gets the work"};
  return json_response(
      to_json(merge_users(call.course, call.viewer, call.captured.at(0), fields.at("into"), /*dry_run=*/false).user));
}

Response get_doubts(Call& call) { return json_response(to_json(DoubtList{list_doubts(call.course, call.viewer)})); }

Response post_confirmations(Call& call) {
  return json_response(to_json(confirm_users(call.course, call.viewer, from_json<Strings>(call.request.body))));
}

}  // namespace

Routes people_routes() {
  return {{"GET", "/api/v1/me", Action::ReadCourse, get_me},
          {"GET", "/api/v1/users", Action::ReadUsers, get_users},
          {"POST", "/api/v1/users", Action::ManageUsers, post_user},
          {"POST", "/api/v1/roster", Action::ManageUsers, post_roster},
          {"POST", "/api/v1/roster/preview", Action::ManageUsers, post_roster_preview},
          {"POST", "/api/v1/users/{name}", Action::ManageUsers, post_user_change},
          {"POST", "/api/v1/users/{name}/key", Action::ManageUsers, post_key},
          {"DELETE", "/api/v1/users/{name}/key", Action::ManageUsers, delete_key},
          {"POST", "/api/v1/users/{name}/merge", Action::ManageUsers, post_merge},
          {"GET", "/api/v1/doubts", Action::ReadUsers, get_doubts},
          {"POST", "/api/v1/confirmations", Action::ManageUsers, post_confirmations}};
}

}  // namespace judge::http
