// Who is in a course site's course.
#pragma once

#include "judge/model/lti.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

struct Membership {
  int64_t course = 0;
  lti::Member member;
  std::optional<Role> listed_as;  ///< By the roster. An administrator who only looks in is on none.
  Time launched_at;
  std::string user;  ///< Whoever has the member's identity by now. It is not stored.
};

/// `issuer` is that of the member's identity.
void put_membership(Connection& db, const std::string& issuer, const Membership& membership);
std::optional<Membership> find_membership(Connection& db, int64_t course, const std::string& subject);
/// With those who have left.
std::vector<Membership> memberships_in(Connection& db, int64_t course);

/// The highest that any connected course has for them, or had when they left it. A stranger's if there is none.
Role role_on_sites(Connection& db, const std::string& user);

}  // namespace judge::store
