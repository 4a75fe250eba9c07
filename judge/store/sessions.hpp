#pragma once

#include "judge/model/account.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

struct Session {
  Hash hash;
  std::string user;
  Time began_at;

  // For one that a launch from a course site begins.
  std::optional<int64_t> site_course;
  std::optional<Time> ends_at;
  std::optional<Role> highest_role;
};

/// Also forgets those that began before `oldest`, and all but the user's newest few.
void add_session(Connection& db, const Session& session, Time oldest);
std::optional<Viewer> owner_of_session(Connection& db, const Hash& session, Time oldest, Time moment);
std::optional<int64_t> site_course_of_session(Connection& db, const Hash& session);

void remove_session(Connection& db, const Hash& session);
void remove_sessions_of(Connection& db, const std::string& user);
/// Without a user, everyone's.
void remove_sessions_from(Connection& db, int64_t site_course, const std::optional<std::string>& user = {});

}  // namespace judge::store
