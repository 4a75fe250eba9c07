// The list of people, and their accounts.

#include <fmt/core.h>

#include "judge/classroom/grades/reservations.hpp"
#include "judge/service/people/accounts.hpp"
#include "judge/service/people/users.hpp"
#include "judge/web/assignments/move_views.hpp"
#include "judge/web/people/people_views.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

List doubt_rows(const PageCall& call, const std::vector<User>& users) {
  std::map<std::string, std::string> names;
  for (const User& user : users) names[user.id] = name_and_id(user.id, user.name);
  List rows;
  for (const Doubt& doubt : list_doubts(call.course, call.viewer)) {
    Doubt in_words = doubt;
    for (std::string& candidate : in_words.candidates) candidate = names[candidate];
    rows.push_back({{"id", doubt.user},
                    {"user", names[doubt.user]},
                    {"link", student_link(doubt.user)},
                    {"question", doubt_text(in_words)},
                    {"profile", doubt.profile},
                    {"likely", doubt.candidates.size() == 1 ? doubt.candidates.front() : ""}});
  }
  return rows;
}

Response get_people(PageCall& call) {
  std::vector<User> users = list_users(call.course, call.viewer).users;
  std::ranges::stable_partition(users, [](const User& user) { return !user.is_student(); });
  List rows;
  for (const User& user : users)
    rows.push_back({{"number", rows.size()},
                    {"id", user.id},
                    {"shown_name", display_name(user.id, user.name)},
                    {"link", student_link(user.id)},
                    {"own_section", user.section},
                    {"account", account_text(user)},
                    {"can_be_chosen", user.is_student() && may(call.viewer, Action::ManageUsers)}});
  const List doubts = doubt_rows(call, users);
  const auto students = static_cast<size_t>(std::ranges::count_if(users, &User::is_student));
  return call.frame.page("people", "People",
                         with(person_fields(call, {}), {{"people", rows},
                                                        {"students", counted(students, "student")},
                                                        {"has_students", students > 0},
                                                        {"has_doubts", !doubts.empty()},
                                                        {"doubts", doubts}}));
}

Response post_person(PageCall& call) {
  const UserChange typed = person_in_form(call);
  const User user{.id = call.filled("id").value_or(""),
                  .name = *typed.name,
                  .role = typed.role.value_or(Role::Student),
                  .section = *typed.section};
  return keys_page(call, {add_account(call.course, call.viewer, user)});
}

Response post_new_links(PageCall& call) {
  Strings ids;
  for (const auto& [field, id] : call.form.fields)
    if (field.starts_with("user_")) ids.push_back(id);
  if (ids.empty()) throw InputError{"nobody is ticked; tick those who need a new link"};
  std::ranges::sort(ids, natural_less);
  return keys_page(call, reset_keys(call.course, call.viewer, ids).users);
}

Response post_person_edit(PageCall& call) {
  const User user = change_user(call.course, call.viewer, call.captured.at(0), person_in_form(call));
  call.notices.leave(call.session, {"the changes to " + name_and_id(user.id, user.name) + " are saved"});
  return redirect(student_link(user.id));
}

Response post_account_removal(PageCall& call) {
  const User user = remove_account(call.course, call.viewer, call.captured.at(0));
  const std::string fate =
      user.comes_from_site() ? " can now sign in only through the course site" : " can no longer sign in";
  call.notices.leave(call.session, {name_and_id(user.id, user.name) + fate + "; their work is kept"});
  return redirect("/people");
}

Response post_own_person(PageCall& call) {
  confirm_users(call.course, call.viewer, {call.captured.at(0)});
  return redirect("/people");
}

/// A merge cannot be undone, so the form leads to a question first.
Response post_merge_form(PageCall& call) {
  const User from = show_user(call.course, call.viewer, call.captured.at(0));
  if (!call.filled("into")) throw InputError{"say who gets the work: their id, name or address"};
  const User into = show_user(call.course, call.viewer, *call.filled("into"));
  const std::string from_name = name_and_id(from.id, from.name);
  const std::string into_name = name_and_id(into.id, into.name);
  const bool dry_run = !call.filled("sure");
  const Merge merge = merge_users(call.course, call.viewer, from.id, into.id, dry_run);
  if (dry_run)
    return call.frame.page("merge", "Merge two people",
                           {{"from", from_name},
                            {"link", student_link(from.id)},
                            {"into", into_name},
                            {"into_id", into.id},
                            {"profile", merge.profile},
                            {"submissions", counted(merge.submissions, "submission")},
                            {"moves", move_rows(merge.moves)},
                            {"has_moves", !merge.moves.empty()}});
  call.notices.leave(call.session, {fmt::format("the work of {} now belongs to {}", from_name, into_name)});
  return redirect("/people");
}

}  // namespace

PageRoutes people_pages() {
  return {{"GET", "/people", Action::ReadUsers, get_people},
          {"POST", "/people", Action::ManageUsers, post_person},
          {"POST", "/people/links", Action::ManageUsers, post_new_links},
          {"POST", "/users/{name}", Action::ManageUsers, post_person_edit},
          {"POST", "/users/{name}/remove", Action::ManageUsers, post_account_removal},
          {"POST", "/users/{name}/confirm", Action::ManageUsers, post_own_person},
          {"POST", "/users/{name}/merge", Action::ManageUsers, post_merge_form}};
}

}  // namespace judge::web
