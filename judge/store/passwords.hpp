// Each contest has usernames of its own, in any letter case. Those of a removed contest do not count.
#pragma once

#include "judge/model/account.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

struct Password {
  std::string username, contest, user, hash;
  Role role = Role::Student;  ///< The user's. It is not stored here.
};

/// A password that differs from the old one ends the sessions of that one's user.
void put_password(Connection& db, const Password& password);
/// The newest contest's first.
std::vector<Password> passwords_for(Connection& db, const std::string& username);
std::vector<Password> passwords_of(Connection& db, const std::string& user);
/// Also signs the user out.
void remove_passwords(Connection& db, const std::string& contest, const std::string& user);
void sign_out_guests_of(Connection& db, const std::string& contest);
bool has_passwords(Connection& db);

}  // namespace judge::store
