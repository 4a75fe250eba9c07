#include "judge/service/lti/memberships.hpp"

#include "judge/classroom/people/site_members.hpp"
#include "judge/service/course/record.hpp"
#include "judge/store/lti_members.hpp"
#include "judge/store/lti_platforms.hpp"
#include "judge/store/sessions.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

using store::Connection;
using store::Membership;

class Memberships {
 public:
  Memberships(Connection& db, const Course& course, const lti::SiteCourse& site_course)
      : db_{db},
        course_{course},
        site_course_{site_course},
        issuer_{issuer::lti(store::find_platform(db, site_course.platform).value().issuer)} {}

  std::optional<std::string> user_of(const lti::Member& member) {
    return store::user_with_identity(db_, {.issuer = issuer_, .subject = member.subject});
  }

  /// Gives a user to each active one who has none.
  void find_users_for(const std::vector<lti::Member>& members, bool roster_is_whole) {
    std::vector<lti::Member> newcomers;
    std::ranges::copy_if(members, std::back_inserter(newcomers),
                         [&](const lti::Member& member) { return member.active && !user_of(member); });
    if (newcomers.empty()) return;

    SiteRoster roster{.issuer = issuer_, .everyone = members, .is_whole = roster_is_whole};
    for (const lti::SiteCourse& sibling : store::all_site_courses(db_))
      if (sibling.platform == site_course_.platform)
        for (Membership& known : store::memberships_in(db_, sibling.id))
          roster.everyone.push_back(std::move(known.member));
    for (const Arrival& arrival : arrivals_of(newcomers, roster, store::all_users(db_))) {
      store::put_user(db_, arrival.user);
      if (!arrival.candidates.empty())
        store::add_doubt(db_, {.user = arrival.user.id, .candidates = arrival.candidates});
      record(arrival.user, (arrival.joins ? "matched them to a member of " : "added them from ") + site_course_.title);
    }
  }

  void put(const Membership& membership) {
    const Role before = store::role_on_sites(db_, membership.user);
    store::put_membership(db_, issuer_, membership);
    const Role after = store::role_on_sites(db_, membership.user);
    if (after != before) follow_role(store::find_user(db_, membership.user).value(), after);
  }

  void end(Membership membership) {
    membership.member.active = false;
    store::put_membership(db_, issuer_, membership);
    store::remove_sessions_from(db_, site_course_.id, membership.user);
    record({.id = membership.user}, "found that they have left " + site_course_.title);
  }

 private:
  void record(const User& user, const std::string& what) {
    put_on_record(db_, course_, /*viewer=*/{}, entry_about(user, what));
  }

  void follow_role(const User& user, Role role) {
    store::set_role(db_, user.id, role);
    const bool had_last_staff_key = user.role == Role::Staff && user.has_account && !store::has_staff_account(db_);
    if (had_last_staff_key)
      store::set_role(db_, user.id, user.role);
    else if (role != user.role)
      record(user, change_text("the role", name_of(user.role), name_of(role)) + ", as in " + site_course_.title);
  }

  Connection& db_;
  const Course& course_;
  const lti::SiteCourse& site_course_;
  std::string issuer_;
};

/// A launch may tell more than a roster did.
void add_fixed_ids(Connection& db, const std::string& id, const lti::Member& member) {
  const User user = store::find_user(db, id).value();
  User more{.id = id, .name = user.name.empty() ? member.name : ""};
  std::ranges::copy_if(member.fixed_ids, std::back_inserter(more.identities),
                       [&](const Identity& identity) { return !store::user_with_identity(db, identity); });
  store::put_user(db, more);
}

/// Moodle's roster calls a non-editing teacher a learner, and their launch an instructor. That is an assistant.
Role role_by_both(Role launched_as, Role listed_as) {
  return listed_as == Role::Student ? std::min(launched_as, Role::Assistant) : std::max(launched_as, listed_as);
}

Membership as_listed(Membership membership, const lti::Member& member) {
  const Role known = membership.member.active ? membership.member.role : Role::Stranger;
  const std::optional<Role> listed_before = std::exchange(membership.listed_as, member.role);
  membership.member = member;
  if (known == Role::Stranger) return membership;
  if (!listed_before) membership.member.role = role_by_both(known, member.role);
  if (listed_before == member.role) membership.member.role = known;
  return membership;
}

/// A platform may list a person once for each of their roles.
std::vector<lti::Member> each_once(const std::vector<lti::Member>& roster) {
  std::map<std::string, size_t> places;
  std::vector<lti::Member> members;
  for (const lti::Member& member : roster) {
    const auto [place, is_first] = places.emplace(member.subject, members.size());
    if (is_first) members.push_back(member);
    lti::Member& kept = members[place->second];
    if (member.active && (!kept.active || member.role > kept.role)) kept = member;
  }
  return members;
}

}  // namespace

std::string take_in_member(Connection& db, const Course& course, const lti::SiteCourse& site_course,
                           const lti::Member& member) {
  Memberships memberships{db, course, site_course};
  memberships.find_users_for({member}, site_course.roster_read_at.has_value());
  Membership membership{.course = site_course.id,
                        .member = member,
                        .launched_at = course.clock(),
                        .user = memberships.user_of(member).value()};
  if (const auto before = store::find_membership(db, site_course.id, member.subject)) {
    if (before->member.active) {
      membership.listed_as = before->listed_as;
      membership.member.role = before->listed_as ? role_by_both(member.role, *before->listed_as)
                                                 : std::max(member.role, before->member.role);
    }
  }
  memberships.put(membership);
  add_fixed_ids(db, membership.user, member);
  return membership.user;
}

void take_in_members(Connection& db, const Course& course, const lti::SiteCourse& site_course,
                     const std::vector<lti::Member>& roster, Time asked_at) {
  Memberships memberships{db, course, site_course};
  const std::vector<lti::Member> members = each_once(roster);
  memberships.find_users_for(members, /*roster_is_whole=*/true);

  std::map<std::string, Membership> unlisted;
  for (const Membership& known : store::memberships_in(db, site_course.id)) unlisted[known.member.subject] = known;
  for (const lti::Member& member : members) {
    if (!member.active) continue;
    const auto before = unlisted.extract(member.subject);
    const Membership unknown{.course = site_course.id, .user = memberships.user_of(member).value()};
    memberships.put(as_listed(before ? before.mapped() : unknown, member));
  }
  for (const auto& [subject, known] : unlisted) {
    const bool belongs_on_roster = known.listed_as || known.member.role == Role::Student;
    if (known.member.active && belongs_on_roster && known.launched_at < asked_at) memberships.end(known);
  }
  store::note_roster_read(db, site_course.id, course.clock());
}

}  // namespace judge
