#include "judge/service/people/sessions.hpp"

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/assignments/admission.hpp"
#include "judge/service/contests/admission.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/contests.hpp"
#include "judge/store/sessions.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

using store::Connection;

constexpr std::chrono::days kSessionLength{14};
/// We are not told when someone signs out of the course site.
constexpr std::chrono::hours kLaunchSessionLength{12};

/// Adds what decides how much a student is shown.
std::optional<Viewer> with_situation(Connection& db, std::optional<Viewer> viewer, Time moment) {
  if (!viewer || may(*viewer, Action::ReadSecrets)) return viewer;
  viewer->guest = store::is_guest(db, viewer->user);
  viewer->judge0_client = viewer->guest && store::is_judge0_client(db, viewer->user);
  viewer->contests = participations_of(db, viewer->user, moment);
  if (!viewer->guest) viewer->exam_since = exam_since(db, viewer->user, moment);
  return viewer;
}

store::Password password_matching(Course& course, Credentials credentials) {
  credentials.username = normalised(trim(credentials.username));
  return course.passwords.match(credentials, course.database.read([&](Connection& db) {
    return store::passwords_for(db, credentials.username);
  }));
}

std::optional<Viewer> viewer_of_session(Connection& db, const std::string& token, Time moment) {
  return with_situation(db, store::owner_of_session(db, hash_of(token), moment - kSessionLength, moment), moment);
}

}  // namespace

Viewer authenticate(Course& course, std::string_view key) {
  const std::optional<Viewer> viewer = course.database.read(
      [&](Connection& db) { return with_situation(db, store::owner_of_key(db, hash_of(trim(key))), course.clock()); });
  if (!viewer)
    throw InputError{"that key is not known here; check it, or ask the staff for a new one", Refusal::Unauthorized};
  return *viewer;
}

std::string begin_session(Course& course, std::string_view key) {
  authenticate(course, key);
  std::string token = random_hex(20);
  const Time moment = course.clock();
  course.database.write([&](Connection& db) {
    // The key may have been reset since it was checked.
    if (const auto owner = store::owner_of_key(db, hash_of(trim(key))))
      store::add_session(db, {.hash = hash_of(token), .user = owner->user, .began_at = moment},
                         moment - kSessionLength);
  });
  return token;
}

Viewer authenticate(Course& course, const Credentials& credentials) {
  const store::Password own = password_matching(course, credentials);
  return course.database.read([&](Connection& db) {
    return with_situation(db, Viewer{.user = own.user, .role = own.role}, course.clock()).value();
  });
}

std::string begin_session(Course& course, const Credentials& credentials) {
  const store::Password own = password_matching(course, credentials);
  std::string token = random_hex(20);
  const Time moment = course.clock();
  course.database.write([&](Connection& db) {
    // The password may have been changed since it was checked.
    const std::vector<store::Password> current = store::passwords_of(db, own.user);
    if (std::ranges::find(current, own.hash, &store::Password::hash) != current.end())
      store::add_session(db, {.hash = hash_of(token), .user = own.user, .began_at = moment}, moment - kSessionLength);
  });
  return token;
}

bool takes_passwords(Course& course) { return course.database.read(store::has_passwords); }

std::optional<Viewer> resume_session(Course& course, const std::string& token) {
  return course.database.read([&](Connection& db) { return viewer_of_session(db, token, course.clock()); });
}

std::string begin_launch_session(Connection& db, const LaunchSession& launch, Time moment) {
  // A second launch must not spoil the forms of a tab that is open.
  const std::optional<Viewer> earlier = viewer_of_session(db, launch.earlier_token, moment);
  std::string token = earlier && earlier->user == launch.user ? launch.earlier_token : random_hex(20);
  store::remove_session(db, hash_of(launch.earlier_token));
  store::add_session(db,
                     {.hash = hash_of(token),
                      .user = launch.user,
                      .began_at = moment,
                      .site_course = launch.site_course,
                      .ends_at = moment + kLaunchSessionLength,
                      .highest_role = launch.highest_role},
                     moment - kSessionLength);
  return token;
}

void end_session(Course& course, const std::string& token) {
  course.database.write([&](Connection& db) { store::remove_session(db, hash_of(token)); });
}

Viewer viewer_as_student(Course& course, const Viewer& viewer, const std::string& user) {
  require(viewer, Action::ReadSecrets);
  return course.database.read([&](Connection& db) {
    return with_situation(db, Viewer{.user = user, .role = Role::Student}, course.clock()).value();
  });
}

}  // namespace judge
