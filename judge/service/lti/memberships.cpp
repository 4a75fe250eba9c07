#include "judge/service/lti/memberships.hpp"

#include <fmt/core.h>

#include "judge/classroom/people/site_members.hpp"
#include "judge/classroom/people/site_roles.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/lti/roles.hpp"
#include "judge/service/people/enrolment.hpp"
#include "judge/store/lti_members.hpp"
#include "judge/store/lti_platforms.hpp"
#include "judge/store/sessions.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

using lti::Membership;
using store::Connection;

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

  /// Moodle's roster has no logins, so a member's first launch may show that the course had a user for them all along.
  void match_again(const lti::Member& member) {
    const User own = store::find_user(db_, user_of(member).value()).value();
    const auto is_anothers = [&](const Identity& id) {
      const Strings holders = store::users_with_id_in_any_case(db_, id.subject);
      return !contains(holders, own.id) && !holders.empty();
    };
    if (std::ranges::none_of(member.fixed_ids, is_anothers)) return;

    std::vector<User> others = store::all_users(db_);
    std::erase_if(others, [&](const User& user) { return user.id == own.id; });
    const Arrival arrival = arrivals_of({member}, {.issuer = issuer_, .everyone = {member}}, others).front();
    if (!arrival.joins) return;
    if (own.has_account || store::has_any_work(db_, own.id)) {
      store::add_doubt(db_, {.user = own.id, .candidates = {arrival.user.id}});
      return;
    }
    const RoleFollower role{db_, course_, {arrival.user.id}};
    merge_and_remember(db_, own, store::find_user(db_, arrival.user.id).value());
    store::put_user(db_, arrival.user);
    record(arrival.user, "matched them by their login to a member of " + site_course_.title);
    role.follow("as in " + site_course_.title);
  }

  void put(const Membership& membership) {
    const RoleFollower role{db_, course_, {membership.user}};
    store::put_membership(db_, issuer_, membership);
    role.follow("as in " + site_course_.title);
  }

  void end(Membership membership) {
    const RoleFollower role{db_, course_, {membership.user}};
    membership.member.active = false;
    store::put_membership(db_, issuer_, membership);
    store::remove_sessions_from(db_, site_course_.id, membership.user);
    record({.id = membership.user}, "found that they have left " + site_course_.title);
    role.follow_leaving("since they have left " + site_course_.title);
  }

 private:
  void record(const User& user, const std::string& what) {
    put_on_record(db_, course_, /*viewer=*/{}, entry_about(user, what));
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
  Membership membership = after_launch(membership_in(db, site_course.id, member.subject), member);
  const bool is_first_launch = membership.launched_at == Time{};
  membership.launched_at = course.clock();
  membership.user = memberships.user_of(member).value();
  memberships.put(membership);
  if (is_first_launch) memberships.match_again(membership.member);
  std::string user = memberships.user_of(member).value();
  add_fixed_ids(db, user, member);
  return user;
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
    Membership membership = after_listing(before ? before.mapped() : no_membership(site_course.id), member);
    membership.user = memberships.user_of(member).value();
    memberships.put(membership);
  }
  for (const auto& [subject, known] : unlisted)
    if (known.member.active && belongs_on_roster(known) && known.launched_at < asked_at) memberships.end(known);
  store::note_roster_read(db, site_course.id, course.clock());
}

Membership membership_in(Connection& db, int64_t site_course, const std::string& subject) {
  return store::find_membership(db, site_course, subject).value_or(no_membership(site_course));
}

void require_mergeable_on_sites(Connection& db, const User& source, const User& target) {
  const Role role_on_sites = store::role_on_sites(db, source.id);
  if (role_on_sites != Role::Stranger && source.role < target.role)
    throw InputError{fmt::format("{} is {} in the course site, and would sign in with the rights of {}, who is {}; if "
                                 "they are one person, first give both the same role",
                                 source.id, name_of(role_on_sites), target.id, name_of(target.role)),
                     Refusal::Conflict};
  const auto is_listed = [](const Membership& membership) { return membership.member.active && membership.listed_as; };
  for (const Membership& one : store::memberships_of(db, source.id))
    for (const Membership& other : store::memberships_of(db, target.id))
      if (one.course == other.course && is_listed(one) && is_listed(other))
        throw InputError{
            fmt::format("the course site lists both {} and {}, and either could then sign in as the other; "
                        "if they are one person, first take one of them out of the course there",
                        source.id, target.id),
            Refusal::Conflict};
}

}  // namespace judge
