#include "judge/service/lti/platforms.hpp"

#include <fmt/core.h>

#include "judge/files/hash.hpp"
#include "judge/lti/jose.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/lti/roles.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/lti_members.hpp"
#include "judge/store/lti_platforms.hpp"
#include "judge/store/lti_scores.hpp"
#include "judge/store/sessions.hpp"

namespace judge {
namespace {

using store::Connection;

std::string platform_text(const lti::Platform& platform) {
  return fmt::format("the course site {} (issuer {}, client id {})", join(platform.addresses, ", "), platform.issuer,
                     platform.client_id);
}

store::StoredInvitation open_invitation(Connection& db, const std::string& secret, Time moment) {
  if (auto invitation = store::find_invitation(db, hash_of(secret), moment)) return std::move(*invitation);
  throw InputError{"this registration URL is incomplete, used or out of date; ask the judge's staff for a new one",
                   Refusal::Forbidden};
}

lti::Platform let_in(Connection& db, const Course& course, const Viewer& viewer, lti::Platform platform) {
  platform.id = store::put_platform(db, platform);
  put_on_record(db, course, viewer, {.what = "registered " + platform_text(platform)});
  // What failed for a wrong address may work now.
  for (const lti::SiteCourse& own : store::all_site_courses(db)) {
    if (own.platform != platform.id) continue;
    store::set_next_read(db, own.id, lti::kAtOnce);
    store::end_retry_waits(db, own.id);
  }
  return platform;
}

lti::SiteCourse known_site_course(Connection& db, int64_t id) {
  if (auto found = store::find_site_course(db, id)) return std::move(*found);
  throw InputError{fmt::format("no course site has a course {} here; a course is listed once one of its teachers has "
                               "opened the judge from it",
                               id),
                   Refusal::NotFound};
}

Strings users_in(Connection& db, const std::function<bool(const lti::SiteCourse&)>& is_wanted) {
  Strings users;
  for (const lti::SiteCourse& site_course : store::all_site_courses(db))
    if (is_wanted(site_course))
      std::ranges::transform(store::memberships_in(db, site_course.id), std::back_inserter(users),
                             &lti::Membership::user);
  return users;
}

}  // namespace

lti::Invitation invite_platform(Course& course, const Viewer& viewer, const lti::Invitation& wanted) {
  constexpr std::chrono::days kLifetime{7};
  require(viewer, Action::ManageUsers);
  const std::string secret = random_hex(20);
  lti::Invitation invitation{.address = lti::checked_origin("course site's address", std::string{trim(wanted.address)}),
                             .site = lti::checked_origin("judge's address", std::string{trim(wanted.site)}),
                             .expires_at = course.clock() + kLifetime};
  invitation.url = invitation.site + "/lti/register?invitation=" + secret;
  course.database.write([&](Connection& db) {
    store::put_invitation(db, hash_of(secret), {invitation, viewer.user});
    put_on_record(db, course, viewer,
                  {.what = "made a URL that lets the course site " + invitation.address + " register"});
  });
  return invitation;
}

lti::Platform register_invited_platform(Course& course, const std::string& secret,
                                        const lti::RegistrationRequest& request) {
  const store::StoredInvitation invitation =
      course.database.read([&](Connection& db) { return open_invitation(db, secret, course.clock()); });
  if (request.configuration_url.empty())
    throw InputError{"this URL is not for opening; paste it where " + invitation.address +
                     " asks for a tool's registration URL"};
  const lti::Platform platform = lti::register_with(course.send_to_platforms, invitation, request);
  return course.database.write([&](Connection& db) {
    open_invitation(db, secret, course.clock());
    store::remove_invitation(db);
    return let_in(db, course, {.user = invitation.by}, platform);
  });
}

lti::Platform add_platform(Course& course, const Viewer& viewer, const lti::Platform& platform) {
  require(viewer, Action::ManageUsers);
  const lti::Platform checked = lti::checked_platform(platform);
  return course.database.write([&](Connection& db) { return let_in(db, course, viewer, checked); });
}

lti::Platform remove_platform(Course& course, const Viewer& viewer, int64_t id) {
  require(viewer, Action::ManageUsers);
  return course.database.write([&](Connection& db) {
    const std::optional<lti::Platform> platform = store::find_platform(db, id);
    if (!platform)
      throw InputError{fmt::format("there is no course site {}; look at their list", id), Refusal::NotFound};
    const RoleFollower roles{db, course, users_in(db, [&](const lti::SiteCourse& own) { return own.platform == id; })};
    store::remove_platform(db, id);
    roles.follow("as on the course sites that are left");
    if (store::all_platforms(db).empty()) store::remove_lti_key(db);
    put_on_record(db, course, viewer, {.what = "removed " + platform_text(*platform)});
    return *platform;
  });
}

lti::SiteCourse connect_site_course(Course& course, const Viewer& viewer, int64_t id, bool connected) {
  require(viewer, Action::ManageUsers);
  return course.database.write([&](Connection& db) {
    const lti::SiteCourse before = known_site_course(db, id);
    if (before.connected != connected) {
      const RoleFollower roles{db, course, users_in(db, [&](const lti::SiteCourse& own) { return own.id == id; })};
      store::set_connected(db, id, connected);
      roles.follow("as in the courses that are connected");
      store::remove_sessions_from(db, id);
      const std::string what =
          fmt::format("{} the course {} of {}", connected ? "connected" : "disconnected", before.title,
                      platform_text(store::find_platform(db, before.platform).value()));
      put_on_record(db, course, viewer, {.what = what});
    }
    return known_site_course(db, id);
  });
}

lti::SiteCourse sync_site_course(Course& course, const Viewer& viewer, int64_t id, bool resend) {
  require(viewer, Action::Decide);
  return course.database.write([&](Connection& db) {
    lti::SiteCourse connected = connected_site_course(db, id);
    store::set_next_read(db, id, lti::kAtOnce);
    store::end_retry_waits(db, id);
    if (resend) {
      store::doubt_sendings(db, id);
      put_on_record(db, course, viewer,
                    {.kind = RecordKind::Grade, .what = "sent all grades again to " + connected.title});
    }
    return connected;
  });
}

std::string own_lti_key(Course& course) {
  if (auto key = course.database.read(store::lti_key)) return std::move(*key);
  static std::mutex making;  // Anyone can ask for the public key, and making one takes a while.
  const std::scoped_lock lock{making};
  if (auto key = course.database.read(store::lti_key)) return std::move(*key);
  const std::string key = lti::new_key();
  return course.database.write([&](Connection& db) {
    store::add_lti_key(db, key);
    return store::lti_key(db).value();
  });
}

std::string public_lti_keys(Course& course) { return lti::public_key_set(own_lti_key(course)); }

lti::SiteCourse connected_site_course(Connection& db, int64_t id) {
  lti::SiteCourse found = known_site_course(db, id);
  if (!found.connected) throw InputError{found.title + " is not connected; connect it first", Refusal::Conflict};
  return found;
}

}  // namespace judge
