#include "judge/service/people/lookup.hpp"

#include "judge/classroom/people/names.hpp"
#include "judge/classroom/people/suggestions.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

using store::Connection;

Strings users_named(Connection& db, const std::string& text) {
  Strings ids;
  for (const auto& [id, name] : store::names_of_users(db))
    if (is_same_name(text, name) && !contains(ids, id)) ids.push_back(id);
  return ids;
}

std::string either_of(Connection& db, const Strings& ids) {
  constexpr size_t kMostListed = 5;
  Strings listed;
  for (size_t i = 0; i < std::min(ids.size(), kMostListed); ++i)
    listed.push_back(name_and_id(ids[i], store::find_user(db, ids[i]).value().name));
  if (ids.size() > kMostListed) listed.push_back(counted(ids.size() - kMostListed, "other"));
  return join(listed, " or ");
}

Message no_such_user(Connection& db, const std::string& text) {
  return prefixed("there is no user `" + shorten(text, 200) + "`; ", nearest_users(db, text));
}

}  // namespace

std::optional<std::string> user_meant(Connection& db, const std::string& text) {
  std::string wanted = normalised(trim(text));
  if (store::has_user(db, wanted)) return wanted;
  for (const auto find : {store::users_with_alias, store::users_with_id_in_any_case, users_named}) {
    const Strings ids = find(db, wanted);
    if (ids.size() == 1) return ids.front();
    if (ids.size() > 1)
      throw InputError{"`" + wanted + "` may be " + either_of(db, ids) + "; give the id", Refusal::Conflict};
  }
  return {};
}

User known_user(Connection& db, const std::string& text) {
  if (const auto id = user_meant(db, text)) return store::find_user(db, *id).value();
  throw InputError{no_such_user(db, text), Refusal::NotFound};
}

Message nearest_users(Connection& db, const std::string& text) {
  const std::vector<User> users = store::all_users(db);
  std::vector<const User*> others;
  Strings spellings;
  std::map<std::string, const User*> owners;
  for (const User& user : users) {
    if (user.id == text) continue;
    others.push_back(&user);
    Strings own{user.id, user.name};
    append(own, user.aliases);
    for (const std::string& spelling : own)
      if (!spelling.empty() && owners.emplace(spelling, &user).second) spellings.push_back(spelling);
  }
  if (const auto close = nearest_to(text, spellings)) {
    const User& user = *owners.at(*close);
    return "did you mean `" + user.id + "`" + (user.name.empty() ? "" : ", " + user.name) + "?";
  }
  Strings ids;
  for (const User* user : Suggestions{others}.like(text)) ids.push_back(user->id);
  if (ids.empty()) return {"look at the list of users", Remedy::ListUsers};
  return "did you mean " + either_of(db, ids) + "?";
}

Messages resolve_user(Connection& db, Filter& filter) {
  if (!filter.user) return {};
  const auto id = user_meant(db, *filter.user);
  if (!id) return {no_such_user(db, *filter.user)};
  filter.user = id;
  return {};
}

}  // namespace judge
