#include "judge/classroom/people/user_index.hpp"

#include "judge/classroom/people/names.hpp"

namespace judge {
namespace {

/// The most users that are kept under one id or name. Of any more, it only matters that there are several.
constexpr size_t kMostAlike = 16;

bool claims_id(const Identity& identity, const std::string& id) {
  if (!issues_personal_ids(identity.issuer)) return false;
  return identity.subject == lower(id) || identity.issuer + ":" + identity.subject == id;
}

Strings all_names_of(const User& user) {
  Strings names{personal_name(user)};
  for (const Identity& identity : user.identities)
    if (identity.issuer == issuer::kName) names.push_back(identity.subject);
  std::erase_if(names, is_participant_word);
  return names;
}

}  // namespace

UserIndex::UserIndex(const std::vector<User>& users, By by) {
  const auto add_handle = [&](Handle handle) {
    std::vector<Handle>& alike = handles_[loose_id(handle.text)];
    if (alike.size() < kMostAlike) alike.push_back(std::move(handle));
  };
  const auto add_name_key = [&](const std::string& key, const User& user) {
    std::vector<const User*>& alike = names_[key];
    if (alike.size() < kMostAlike) alike.push_back(&user);
  };
  for (const User& user : users) {
    for (const std::string& name : all_names_of(user))
      for (const std::string& key : name_keys(name)) add_name_key(key, user);
    if (by == By::NamesAlone) continue;
    ids_[user.id] = &user;
    for (const std::string& id : unclaimed_ids(user)) add_handle({.user = &user, .text = id});
    for (const Identity& identity : user.identities) {
      if (issues_personal_ids(identity.issuer))
        add_handle({.user = &user, .text = identity.subject, .issuer = identity.issuer});
      if (issuer::is_moodle(identity.issuer)) participants_[identity] = &user;
    }
  }
}

const User* UserIndex::with_id(const std::string& id) const {
  const auto found = ids_.find(id);
  return found == ids_.end() ? nullptr : found->second;
}

const std::vector<UserIndex::Handle>& UserIndex::handles_like(const std::string& id) const {
  static const std::vector<Handle> kNone;
  const auto found = handles_.find(loose_id(id));
  return found == handles_.end() ? kNone : found->second;
}

const User* UserIndex::with_participant_number(const Identity& number) const {
  const auto found = participants_.find(number);
  return found == participants_.end() ? nullptr : found->second;
}

std::vector<const User*> UserIndex::with_name(const std::string& name) const {
  std::vector<const User*> users;
  for (const std::string& key : name_keys(name)) {
    const auto found = names_.find(key);
    if (found == names_.end()) continue;
    for (const User* user : found->second)
      if (!contains(users, user)) users.push_back(user);
  }
  return users;
}

bool issues_personal_ids(const std::string& issuer) {
  return issuer != issuer::kName && !issuer::is_moodle(issuer) && !issuer::is_lti(issuer);
}

Strings unclaimed_ids(const User& user) {
  Strings ids{user.id};
  append(ids, user.aliases);
  std::erase_if(ids, [&](const std::string& id) {
    return std::ranges::any_of(user.identities, [&](const Identity& identity) { return claims_id(identity, id); });
  });
  return ids;
}

std::string personal_name(const User& user) {
  if (!user.name.empty()) return user.name;
  const bool could_be_name = user.id.find_first_of("0123456789@") == std::string::npos;
  return could_be_name ? user.id : "";
}

bool differ_in(const std::string& issuer, const Identities& a, const Identities& b) {
  bool both_have_one = false;
  for (const Identity& first : a)
    for (const Identity& second : b) {
      if (first.issuer != issuer || second.issuer != issuer) continue;
      if (loose_id(first.subject) == loose_id(second.subject)) return false;
      both_have_one = true;
    }
  return both_have_one;
}

}  // namespace judge
