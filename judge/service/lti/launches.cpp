#include "judge/service/lti/launches.hpp"

#include <fmt/core.h>

#include "judge/classroom/people/site_roles.hpp"
#include "judge/files/hash.hpp"
#include "judge/lti/deep_linking.hpp"
#include "judge/lti/jose.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/lti/memberships.hpp"
#include "judge/service/lti/platforms.hpp"
#include "judge/service/lti/readings.hpp"
#include "judge/service/people/sessions.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/lti_members.hpp"
#include "judge/store/lti_platforms.hpp"
#include "judge/store/lti_scores.hpp"
#include "judge/store/sessions.hpp"

namespace judge {
namespace {

using store::Connection;

/// With their ids, since a course's title and a person's name are easy to copy.
std::string teacher_text(const lti::Member& member) {
  Strings ids;
  for (const Identities& some : {member.fixed_ids, member.own_ids})
    for (const Identity& identity : some)
      if (identity.issuer == issuer::kLogin || identity.issuer == issuer::kEmail) ids.push_back(identity.subject);
  return name_and_id(ids.empty() ? "id " + printable(member.subject) : join(ids, ", "), member.name);
}

/// Uses the launch up. Returns its course, if that is connected.
std::optional<lti::SiteCourse> note_launch(Connection& db, lti::Launch launch, const std::string& nonce, Time moment) {
  if (!store::use_nonce(db, nonce, moment, moment - (2 * lti::kLongestLaunch)))
    throw InputError{"this launch has been used already; open the link in the course site again",
                     Refusal::Unauthorized};
  const std::optional<lti::SiteCourse> known = store::find_site_course(db, launch.course);
  if (known && known->connected) {
    store::put_site_course(db, launch.course);
    return store::find_site_course(db, known->id);
  }
  launch.course.asked_by = teacher_text(launch.member);
  if (launch.member.role > Role::Student) store::put_site_course(db, launch.course);
  return {};
}

[[noreturn]] void refuse_as_not_connected(const lti::Launch& launch, const lti::Platform& platform) {
  const std::string cause = launch.course.title + " is not connected to this judge";
  if (launch.member.role <= Role::Student) throw InputError{cause + "; tell its teacher", Refusal::Forbidden};
  throw InputError{fmt::format("{}, with the deployment {}; the judge's staff can now connect it at {}/lti, and then "
                               "this link works",
                               cause, printable(launch.course.deployment), platform.site),
                   Refusal::Forbidden};
}

lti::SiteCourse as_it_is_now(Course& course, int64_t site_course) {
  return course.database.read([&](Connection& db) { return connected_site_course(db, site_course); });
}

/// Few threads answer requests, and a slow platform must not hold them all.
std::unique_lock<std::timed_mutex> turn_to_read(Course& course) {
  constexpr std::chrono::seconds kPatience{3};
  std::unique_lock turn{course.site_reading, kPatience};
  if (!turn) throw InputError{"the judge is reading the course's roster; open the link again shortly", Refusal::Busy};
  return turn;
}

void read_now(Course& course, const lti::Platform& platform, const lti::SiteCourse& site_course) {
  lti::Services services{course.send_to_platforms, platform, own_lti_key(course)};
  read_site_course(course, services, site_course);
}

/// Who somebody is cannot be told for sure without their classmates, and the daemon may not have asked for those yet.
void read_roster_if_untried(Course& course, const lti::Platform& platform, const lti::SiteCourse& site_course) {
  const auto is_untried = [&](const lti::SiteCourse& known) {
    const bool has_just_failed = !known.trouble.empty() && known.next_read_at > course.clock();
    return !known.roster_read_at && !known.members_url.empty() && !has_just_failed;
  };
  if (!is_untried(site_course)) return;
  const std::unique_lock turn = turn_to_read(course);
  if (const lti::SiteCourse now = as_it_is_now(course, site_course.id); is_untried(now))
    read_now(course, platform, now);
}

/// False if the roster, which alone tells Moodle's teachers from its assistants, was needed and could not be read.
bool check_role_by_roster(Course& course, const lti::Platform& platform, const lti::SiteCourse& site_course,
                          const lti::Member& member) {
  if (site_course.product != lti::kMoodleProduct || site_course.members_url.empty()) return true;
  const lti::Membership known =
      course.database.read([&](Connection& db) { return membership_in(db, site_course.id, member.subject); });
  if (!needs_listing(known, member)) return true;
  const std::unique_lock turn = turn_to_read(course);
  const lti::SiteCourse before = as_it_is_now(course, site_course.id);
  read_now(course, platform, before);
  return as_it_is_now(course, site_course.id).roster_read_at != before.roster_read_at;
}

Landing sign_in_member(Connection& db, const Course& course, int64_t site_course, const lti::Launch& launch,
                       const std::string& earlier_session) {
  LaunchSession session{.user = take_in_member(db, course, connected_site_course(db, site_course), launch.member),
                        .site_course = site_course,
                        .earlier_token = earlier_session};
  if (launch.member.role < store::role_on_sites(db, session.user)) session.highest_role = launch.member.role;
  Landing landing{.session = begin_launch_session(db, session, course.clock()),
                  .site_course = site_course,
                  .assignment = launch.assignment,
                  .choice = launch.choice};
  if (!launch.line_item_url.empty())
    landing.assignment = store::put_launched_line_item(db, {.course = site_course,
                                                            .url = launch.line_item_url,
                                                            .label = launch.link_title,
                                                            .assignment = launch.assignment});
  return landing;
}

/// Leaves the landing's assignment only if its viewer may open that, and says what is wrong with the link.
void check_link(Connection& db, const lti::Launch& launch, Time moment, Landing& landing) {
  const bool is_for_staff = may(landing.viewer, Action::ReadSecrets);
  const bool takes_grades = !launch.line_item_url.empty();
  const std::string choose_again = "; edit it in the course site, and select its content there";
  if (landing.assignment.empty()) {
    if (is_for_staff && takes_grades)
      landing.notes.emplace_back("this link names no assignment, so it gets no grades" + choose_again);
    return;
  }
  const std::vector<Assignment> known = assignments_known_to(db, landing.viewer, moment);
  if (std::ranges::count(known, landing.assignment, &Assignment::name) == 0) {
    landing.notes.emplace_back(is_for_staff ? "this link is for `" + landing.assignment +
                                                  "`, which is no assignment here" + choose_again
                                            : "the assignment of this link is not open");
    landing.assignment.clear();
  } else if (is_for_staff && !takes_grades) {
    landing.notes.emplace_back(
        "the course site takes no grades for this link; if it should, change that in its settings");
  }
}

}  // namespace

void refuse_as_no_launch() {
  throw InputError{"this address is for a course site to send people to; open the link there"};
}

lti::Platform platform_of_login(Course& course, const lti::LoginRequest& request) {
  if (request.issuer.empty() || request.login_hint.empty()) refuse_as_no_launch();
  std::vector<lti::Platform> platforms = course.database.read(store::all_platforms);
  std::erase_if(platforms, [&](const lti::Platform& platform) {
    return platform.issuer != request.issuer || (!request.client_id.empty() && platform.client_id != request.client_id);
  });
  if (platforms.size() == 1) return platforms.front();
  const std::string issuer = "the issuer `" + shorten(request.issuer, 200) + "`";
  if (platforms.empty())
    throw InputError{issuer + " with the client id `" + shorten(request.client_id, 100) +
                         "` has not been let in here; the judge's staff can register it, with just that spelling",
                     Refusal::Forbidden};
  throw InputError{
      issuer + " is registered several times, and sent no client id; the judge's staff can remove all but one",
      Refusal::Conflict};
}

Landing accept_launch(Course& course, const LaunchForm& form) {
  const lti::Login login = lti::login_of(form.state, form.browser_secret, course.clock());
  const std::optional<lti::Platform> platform =
      course.database.read([&](Connection& db) { return store::find_platform(db, login.platform); });
  if (!platform) throw InputError{"this course site is no longer let in here; tell the staff", Refusal::Forbidden};
  const std::string payload = course.platform_keys.verified(course.send_to_platforms, *platform, form.token);
  lti::Launch launch = lti::read_launch(payload, *platform, login.nonce, course.clock());

  const std::optional<lti::SiteCourse> site_course =
      course.database.write([&](Connection& db) { return note_launch(db, launch, login.nonce, course.clock()); });
  if (launch.member.role == Role::Stranger)
    throw InputError{"only the students, teachers and assistants of " + launch.course.title +
                         " can open this, and the course site gives you none of those roles; ask its teacher",
                     Refusal::Forbidden};
  if (!site_course) refuse_as_not_connected(launch, *platform);
  read_roster_if_untried(course, *platform, *site_course);
  const bool is_role_sure = check_role_by_roster(course, *platform, *site_course, launch.member);
  if (!is_role_sure) launch.member.role = Role::Assistant;

  Landing landing = course.database.write(
      [&](Connection& db) { return sign_in_member(db, course, site_course->id, launch, form.earlier_session); });
  landing.viewer = resume_session(course, landing.session).value_or(Viewer{});
  if (!is_role_sure) {
    const std::string why = "the roster of " + site_course->title +
                            " cannot be read, and only that tells a teacher from an assistant, so you are an assistant "
                            "until it can; " +
                            platform->site + "/lti says what is wrong";
    if (landing.choice) throw InputError{why, Refusal::Forbidden};
    landing.notes.emplace_back(why);
  }
  if (landing.choice)
    require(landing.viewer, Action::SetWork);
  else
    course.database.read([&](Connection& db) { check_link(db, launch, course.clock(), landing); });
  return landing;
}

Strings origins_of_session(Course& course, const std::string& session) {
  return course.database.read([&](Connection& db) -> Strings {
    const std::optional<int64_t> id = store::site_course_of_session(db, hash_of(session));
    if (!id) return {};
    return lti::origins_of(store::find_platform(db, store::find_site_course(db, *id).value().platform).value());
  });
}

std::string choose_assignments(Course& course, const Viewer& viewer, int64_t site_course,
                               const lti::ChoiceRequest& request, const Strings& assignments) {
  constexpr std::chrono::minutes kUntilLinksAreMade{1};
  require(viewer, Action::SetWork);
  if (assignments.size() > 1 && !request.takes_several)
    throw InputError{"the course site takes only one here; choose one"};
  const std::string payload = course.database.write([&](Connection& db) {
    const Time moment = course.clock();
    const lti::SiteCourse connected = connected_site_course(db, site_course);
    const lti::Platform platform = store::find_platform(db, connected.platform).value();
    lti::require_address_of(platform, request.return_url);
    std::vector<Assignment> chosen;
    chosen.reserve(assignments.size());
    for (const std::string& name : assignments) chosen.push_back(known_assignment(db, viewer, name, moment));
    store::set_next_read(db, site_course, std::min(connected.next_read_at, moment + kUntilLinksAreMade));
    return lti::choice_payload(platform, connected, request.data, chosen, moment);
  });
  return lti::signed_token(payload, own_lti_key(course));
}

}  // namespace judge
