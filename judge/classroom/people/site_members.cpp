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

class Newcomers {
 public:
  Newcomers(const SiteRoster& roster, const std::vector<User>& users) : roster_{roster}, index_{users} {
    for (const User& user : users) {
      ids_.reserve(user.id);
      for (const std::string& alias : user.aliases) ids_.reserve(alias);
      held_.insert(user.identities.begin(), user.identities.end());
    }
    for (const Member& member : roster.everyone) {
      const Identities ids = all_ids_of(member);
      for (const Identity& id : ids) claimants_of_id_[id].insert(member.subject);
      for (const User* user : holders_of(ids)) claimants_[user].insert(member.subject);
      for (const User* user : holders_of(member.fixed_ids)) sure_claimants_[user].insert(member.subject);
      if (id_from(issuer::kNumber, ids).empty())
        for (const std::string& key : name_keys(member.name)) without_number_[key].insert(member.subject);
    }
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
    if (member.role == Role::Student && (!known || known->provisional))
      arrival.candidates = candidates_for(member, known);
    return arrival;
  }

 private:
  using Subjects = std::set<std::string>;

  template <class Key>
  static bool has_other_than(const Member& member, const std::map<Key, Subjects>& members, const Key& key) {
    const auto found = members.find(key);
    return found != members.end() && found->second.size() > found->second.count(member.subject);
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

  /// The ids that they can edit may be copied from a classmate: one who has them too, or who has the same name and no
  /// number.
  [[nodiscard]] bool may_have_copied(const Member& member) const {
    const auto is_shared = [&](const Identity& id) { return has_other_than(member, claimants_of_id_, id); };
    const auto is_anothers = [&](const std::string& key) { return has_other_than(member, without_number_, key); };
    return !roster_.is_whole || std::ranges::any_of(member.own_ids, is_shared) ||
           std::ranges::any_of(name_keys(member.name), is_anothers);
  }

  [[nodiscard]] const User* certain_user(const Member& member) const {
    std::set<const User*> holders = holders_of(member.fixed_ids);
    const bool by_fixed_id = !holders.empty();
    if (!by_fixed_id && !may_have_copied(member)) holders = holders_of(member.own_ids);
    if (holders.size() != 1) return nullptr;

    const User* user = *holders.begin();
    if (has_other_than(member, by_fixed_id ? sure_claimants_ : claimants_, user)) return nullptr;
    if (is_on_site_already(*user) || user->role > member.role) return nullptr;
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
    if (!id_from(issuer::kNumber, user.identities).empty()) return member.number;
    for (const char* issuer : {issuer::kLogin, issuer::kEmail})
      if (std::string id = id_from(issuer, user.identities); !id.empty()) return id;
    // A name that looks like a number or an address would later pass for one.
    const std::string name = personal_name({.id = user.name});
    return name.empty() ? "unnamed" : name;
  }

  [[nodiscard]] Strings candidates_for(const Member& member, const User* known) const {
    constexpr size_t kMostAsked = 5;
    std::vector<const User*> alike;
    for (const Identity& id : all_ids_of(member))
      if (!is_site_numbering(id.issuer))
        for (const UserIndex::Handle& handle : index_.handles_like(id.subject))
          if (!is_site_numbering(handle.issuer)) alike.push_back(handle.user);
    for (const User* user : holders_of(member.fixed_ids)) alike.push_back(user);
    const Person person{.identities = all_ids_of(member)};
    for (const User* namesake : index_.with_name(member.name))
      if (!lasting_id_differs(person, *namesake)) alike.push_back(namesake);

    Strings candidates;
    for (const User* user : alike) {
      const bool could_be = user != known && user->is_student() && !is_on_site_already(*user);
      if (could_be && candidates.size() < kMostAsked && !contains(candidates, user->id)) candidates.push_back(user->id);
    }
    return candidates;
  }

  const SiteRoster& roster_;
  UserIndex index_;
  FreeIds ids_;
  std::set<Identity> held_;
  std::map<Identity, Subjects> claimants_of_id_;
  std::map<const User*, Subjects> claimants_,
      sure_claimants_;                              ///< The members who have any id, or a fixed id, of theirs.
  std::map<std::string, Subjects> without_number_;  ///< By the keys of their names.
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
