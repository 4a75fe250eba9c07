#include "judge/service/people/sessions.hpp"

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/assignments/admission.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

using store::Connection;

constexpr std::chrono::days kSessionLength{14};

std::optional<Viewer> with_exam(Connection& db, std::optional<Viewer> viewer, Time moment) {
  if (viewer && !may(*viewer, Action::ReadSecrets)) viewer->exam_since = exam_since(db, viewer->user, moment);
  return viewer;
}

}  // namespace

Viewer authenticate(Course& course, std::string_view key) {
  const std::optional<Viewer> viewer = course.database.read(
      [&](Connection& db) { return with_exam(db, store::owner_of_key(db, hash_of(trim(key))), course.clock()); });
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
      store::add_session(db, hash_of(token), owner->user, moment, moment - kSessionLength);
  });
  return token;
}

std::optional<Viewer> resume_session(Course& course, const std::string& token) {
  return course.database.read([&](Connection& db) {
    return with_exam(db, store::owner_of_session(db, hash_of(token), course.clock() - kSessionLength), course.clock());
  });
}

void end_session(Course& course, const std::string& token) {
  course.database.write([&](Connection& db) { store::remove_session(db, hash_of(token)); });
}

Viewer viewer_as_student(Course& course, const Viewer& viewer, const std::string& user) {
  require(viewer, Action::ReadSecrets);
  return course.database.read([&](Connection& db) {
    return with_exam(db, Viewer{.user = user, .role = Role::Student}, course.clock()).value();
  });
}

}  // namespace judge
