#include "judge/store/lti_members.hpp"

#include "judge/wire/json.hpp"

namespace judge::store {
namespace {

using lti::Membership;

std::vector<Membership> memberships_where(Connection& db, const std::string& condition, const Values& values) {
  const std::string query = R"sql(
    SELECT description, course, subject, role, active, listed_as, launched_at, user
    FROM lti_members JOIN identities USING (issuer, subject)
    WHERE )sql" + condition;
  std::vector<Membership> found;
  db.each(query, values, [&](Row& row) {
    Membership& m = found.emplace_back(Membership{.member = from_json<lti::Member>(row.next<std::string>())});
    row.read(m.course, m.member.subject, m.member.role, m.member.active, m.listed_as, m.launched_at, m.user);
  });
  return found;
}

}  // namespace

void put_membership(Connection& db, const std::string& issuer, const Membership& membership) {
  const lti::Member& member = membership.member;
  db.run("INSERT OR REPLACE INTO lti_members VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
         {membership.course, issuer, member.subject, to_json(member), member.role, member.active, membership.listed_as,
          membership.launched_at});
}

std::optional<Membership> find_membership(Connection& db, int64_t course, const std::string& subject) {
  return first_if_any(memberships_where(db, "course = ? AND subject = ?", {course, subject}));
}

std::vector<Membership> memberships_in(Connection& db, int64_t course) {
  return memberships_where(db, "course = ?", {course});
}

std::vector<Membership> memberships_of(Connection& db, const std::string& user) {
  return memberships_where(db, "user = ? AND +course IN (SELECT id FROM lti_courses WHERE connected)", {user});
}

Role role_on_sites(Connection& db, const std::string& user) {
  constexpr const char* kQuery = R"sql(
    SELECT role FROM identities
    CROSS JOIN lti_members USING (issuer, subject)
    CROSS JOIN lti_courses ON id = course
    WHERE user = ? AND active AND connected)sql";
  Role highest = Role::Stranger;
  for (const Role role : db.all<Role>(kQuery, {user})) highest = std::max(highest, role);
  return highest;
}

}  // namespace judge::store
