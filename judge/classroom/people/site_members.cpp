#include "judge/classroom/people/site_members.hpp"

#include "judge/classroom/people/evidence.hpp"
#include "judge/classroom/people/free_ids.hpp"
#include "judge/classroom/people/names.hpp"

namespace judge {
namespace {

using lti::Member;

Identities all_ids_of(const Member& member) {
  Identities ids = member.fixed_ids;
  append(ids, member.own_ids);
  return ids;
}

std::string id_from(const char* issuer, const Identities& ids) {
  const auto found = std::ranges::find(ids, issuer, &Identity::issuer);
  return found == ids.end() ? "" : found->subject;
}

/// The members who have something, by that thing.
template <class Key>
class Claimants {
 public:
  void add(const Key& key, const Member& member) { subjects_[key].insert(member.subject); }

  [[nodiscard]] bool has_other_than(const Member& member, const Key& key) const {
    const auto found = subjects_.find(key);
    return found != subjects_.end() && found->second.size() > found->second.count(member.subject);
  }

 private:
  std::map<Key, std::set<std::string>> subjects_;
};

class Newcomers {
 public:
  Newcomers(const SiteRoster& roster, const std::vector<User>& users) : roster_{roster}, index_{users} {
    for (const User& user : users) {
      ids_.reserve(user.id);
      for (const std::string& alias : user.aliases) ids_.reserve(alias);
      held_.insert(user.identities.begin(), user.identities.end());
    }
    for (const Member& member : roster.everyone) note_claims_of(member);
  }

  Arrival arrival_of(const Member& member) {
    const User* known = certain_user(member);
    Arrival arrival{.user = {.name = member.name, .identities = ids_to_keep(member, known), .on_roster = true},
                    .joins = known != nullptr};
    User& user = arrival.user;
    user.id = known ? known->id : ids_.take(wanted_id(member, user));
    if (known && !known->name.empty()) user.name = known->name;
    for (const Identity& id : user.identities)
      user.aliases.push_back(id.issuer == issuer::kCanvas ? "canvas:" + id.subject : id.subject);
    user.identities.push_back({.issuer = roster_.issuer, .subject = member.subject});
    // A user who was made from a hand-in may themselves be somebody on a roster.
    if (!known || known->provisional) arrival.candidates = candidates_for(member, known);
    return arrival;
  }

 private:
  void note_claims_of(const Member& member) {
    const Identities ids = all_ids_of(member);
    for (const Identity& id : ids) by_id_.add(id, member);
    for (const User* user : holders_of(ids)) by_user_of_any_id_.add(user, member);
    for (const User* user : holders_of(member.fixed_ids)) by_user_of_fixed_id_.add(user, member);
    if (!holders_of({{.issuer = issuer::kEmail, .subject = id_from(issuer::kEmail, ids)}}).empty())
      shares_addresses_ = true;
    if (!id_from(issuer::kNumber, ids).empty()) return;
    for (const std::string& key : name_keys(member.name)) without_number_by_name_.add(key, member);
    if (member.role == Role::Student) all_students_have_numbers_ = false;
  }

  /// The users who have one of these ids, from the same issuer or from none.
  [[nodiscard]] std::set<const User*> holders_of(const Identities& ids) const {
    std::set<const User*> holders;
    for (const Identity& id : ids)
      for (const UserIndex::Handle& handle : index_.handles_like(id.subject)) {
        const bool issuer_fits = handle.issuer.empty() ? !is_site_numbering(id.issuer) : handle.issuer == id.issuer;
        if (issuer_fits && lower(handle.text) == id.subject) holders.insert(handle.user);
      }
    return holders;
  }

  [[nodiscard]] bool is_on_site_already(const User& user) const {
    return std::ranges::count(user.identities, roster_.issuer, &Identity::issuer) > 0;
  }

  [[nodiscard]] bool has_namesake_without_number(const Member& member, const std::string& name) const {
    return std::ranges::any_of(
        name_keys(name), [&](const std::string& key) { return without_number_by_name_.has_other_than(member, key); });
  }

  /// The ids that they can edit may be copied from a classmate: one who has them too, or who has the same name and no
  /// number.
  [[nodiscard]] bool may_have_copied(const Member& member) const {
    const auto is_shared = [&](const Identity& id) { return by_id_.has_other_than(member, id); };
    return !roster_.is_whole || std::ranges::any_of(member.own_ids, is_shared) ||
           has_namesake_without_number(member, member.name);
  }

  /// Unless the names agree, the user could be any student who has no number.
  [[nodiscard]] bool could_be_a_classmate(const User& user, const Member& member) const {
    if (!is_same_name(member.name, user.name)) return !all_students_have_numbers_;
    return has_namesake_without_number(member, user.name);
  }

  [[nodiscard]] const User* user_by_ids(const Member& member) const {
    const auto only = [](const std::set<const User*>& users) { return users.size() == 1 ? *users.begin() : nullptr; };
    if (const std::set<const User*> holders = holders_of(member.fixed_ids); !holders.empty()) {
      const User* user = only(holders);
      return by_user_of_fixed_id_.has_other_than(member, user) ? nullptr : user;
    }
    const User* user = only(holders_of(member.own_ids));
    if (!user || may_have_copied(member) || could_be_a_classmate(*user, member)) return nullptr;
    if (shares_addresses_ && differ_in(issuer::kEmail, member.own_ids, user->identities)) return nullptr;
    return by_user_of_any_id_.has_other_than(member, user) ? nullptr : user;
  }

  [[nodiscard]] const User* certain_user(const Member& member) const {
    const User* user = user_by_ids(member);
    if (!user || is_on_site_already(*user)) return nullptr;
    // Neither the member nor whoever has the user's key may gain rights by it.
    if (user->role > member.role || (user->has_account && user->role < member.role)) return nullptr;
    const Person person{.name = member.name, .identities = all_ids_of(member)};
    return names_are_unrelated(person, *user) || lasting_id_differs(person, *user) ? nullptr : user;
  }

  /// Later rosters and downloads are matched by these.
  Identities ids_to_keep(const Member& member, const User* known) {
    Identities ids = may_have_copied(member) ? member.fixed_ids : all_ids_of(member);
    std::erase_if(ids, [&](const Identity& id) {
      std::set<const User*> others = holders_of({id});
      others.erase(known);
      return !others.empty() || !held_.insert(id).second;
    });
    return ids;
  }

  static std::string wanted_id(const Member& member, const User& user) {
    // A name that looks like a number or an address would later pass for one.
    const Strings choices{id_from(issuer::kNumber, user.identities).empty() ? "" : member.number,
                          id_from(issuer::kLogin, user.identities), id_from(issuer::kEmail, user.identities),
                          personal_name({.id = user.name})};
    // One like `..` would be no address of a page.
    const auto found = std::ranges::find_if(choices, [](const std::string& id) { return !folded(id).empty(); });
    return found == choices.end() ? "unnamed" : *found;
  }

  [[nodiscard]] std::vector<const User*> users_like(const Member& student) const {
    std::vector<const User*> alike;
    for (const Identity& id : all_ids_of(student))
      if (!is_site_numbering(id.issuer))
        for (const UserIndex::Handle& handle : index_.handles_like(id.subject))
          if (!is_site_numbering(handle.issuer)) alike.push_back(handle.user);
    const Person person{.identities = all_ids_of(student)};
    for (const User* namesake : index_.with_name(student.name))
      if (!lasting_id_differs(person, *namesake)) alike.push_back(namesake);
    return alike;
  }

  [[nodiscard]] Strings candidates_for(const Member& member, const User* known) const {
    constexpr size_t kMostAsked = 5;
    std::vector<const User*> alike = member.role == Role::Student ? users_like(member) : std::vector<const User*>{};
    std::ranges::copy(holders_of(member.fixed_ids), std::back_inserter(alike));

    Strings candidates;
    for (const User* user : alike) {
      const bool could_be = user != known && user->role <= member.role && !is_on_site_already(*user);
      if (could_be && candidates.size() < kMostAsked && !contains(candidates, user->id)) candidates.push_back(user->id);
    }
    return candidates;
  }

  const SiteRoster& roster_;
  UserIndex index_;
  FreeIds ids_;
  std::set<Identity> held_;
  Claimants<Identity> by_id_;
  Claimants<const User*> by_user_of_any_id_, by_user_of_fixed_id_;
  Claimants<std::string> without_number_by_name_;
  bool all_students_have_numbers_ = true;
  bool shares_addresses_ = false;  ///< Some member's address is a user's, so the site and the course use the same ones.
};

}  // namespace

std::vector<Arrival> arrivals_of(const std::vector<Member>& newcomers, const SiteRoster& roster,
                                 const std::vector<User>& users) {
  Newcomers matcher{roster, users};
  std::vector<Arrival> arrivals;
  arrivals.reserve(newcomers.size());
  for (const Member& member : newcomers) arrivals.push_back(matcher.arrival_of(member));
  return arrivals;
}

}  // namespace judge
