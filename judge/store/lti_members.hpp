// Who is in a course site's course.
#pragma once

#include "judge/model/lti.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

/// `issuer` is that of the member's identity.
void put_membership(Connection& db, const std::string& issuer, const lti::Membership& membership);
std::optional<lti::Membership> find_membership(Connection& db, int64_t course, const std::string& subject);
/// With those who have left.
std::vector<lti::Membership> memberships_in(Connection& db, int64_t course);
/// In connected courses.
std::vector<lti::Membership> memberships_of(Connection& db, const std::string& user);

/// The highest that they have in any connected course. A stranger's if they are in none.
Role role_on_sites(Connection& db, const std::string& user);

}  // namespace judge::store
