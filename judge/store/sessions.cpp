#include "judge/store/sessions.hpp"

namespace judge::store {

void add_session(Connection& db, const Session& session, Time oldest) {
  constexpr int64_t kMostOfOneUser = 10;
  db.run(R"sql(
    DELETE FROM sessions
    WHERE began_at < ?
      OR hash IN (SELECT hash FROM sessions WHERE user = ? ORDER BY began_at DESC LIMIT -1 OFFSET ?))sql",
         {oldest, session.user, kMostOfOneUser - 1});
  db.run("INSERT INTO sessions (hash, user, began_at, lti_course, ends_at, highest_role) VALUES (?, ?, ?, ?, ?, ?)",
         {session.hash, session.user, session.began_at, session.site_course, session.ends_at, session.highest_role});
}

std::optional<Viewer> owner_of_session(Connection& db, const Hash& session, Time oldest, Time moment) {
  constexpr const char* kQuery = R"sql(
    SELECT id, role, coalesce(highest_role, role)
    FROM sessions JOIN users ON id = user
    WHERE hash = ? AND began_at >= ? AND (ends_at IS NULL OR ends_at > ?))sql";
  std::optional<Viewer> owner;
  db.each(kQuery, {session, oldest, moment}, [&](Row& row) {
    owner = Viewer{.user = row.next<std::string>(), .role = row.next<Role>()};
    owner->role = std::min(owner->role, row.next<Role>());
  });
  return owner;
}

std::optional<int64_t> site_course_of_session(Connection& db, const Hash& session) {
  return db.one<int64_t>("SELECT lti_course FROM sessions WHERE hash = ?", {session});
}

void remove_session(Connection& db, const Hash& session) { db.run("DELETE FROM sessions WHERE hash = ?", {session}); }

void remove_sessions_of(Connection& db, const std::string& user) {
  db.run("DELETE FROM sessions WHERE user = ?", {user});
}

void remove_sessions_from(Connection& db, int64_t site_course, const std::optional<std::string>& user) {
  db.run("DELETE FROM sessions WHERE lti_course = ? AND user = coalesce(?, user)", {site_course, user});
}

}  // namespace judge::store
