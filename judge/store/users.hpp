#pragma once

#include "judge/model/batch.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

std::optional<User> find_user(Connection& db, const std::string& id);
/// Without the teams' accounts of contests.
std::vector<User> all_users(Connection& db);
std::vector<User> judge0_clients(Connection& db);
bool is_judge0_client(Connection& db, const std::string& id);
bool has_user(Connection& db, const std::string& id);
std::optional<std::string> user_with_identity(Connection& db, const Identity& identity);
Strings users_with_alias(Connection& db, const std::string& alias);
/// By id, alias, number, login or address. Ids that only a hand-in gave are left out.
Strings users_with_id_in_any_case(Connection& db, const std::string& id);
/// Each user's id with each of their names.
std::vector<std::pair<std::string, std::string>> names_of_users(Connection& db);
bool has_roster(Connection& db);
/// A submission, or a decision about them.
bool has_any_work(Connection& db, const std::string& id);

/// Adds the user if they are new. A name or a section replaces the old one, aliases and identities are added, and
/// nobody becomes provisional again. An identity that was another's is theirs from now on if a roster says so.
void put_user(Connection& db, const User& user);
void add_alias(Connection& db, const std::string& user, const std::string& alias);

/// Gives all that one user has to another, and removes the first.
void merge_users(Connection& db, const std::string& from, const std::string& into);

/// Adds to what is already doubted about that user.
void add_doubt(Connection& db, const Doubt& doubt);
/// Those that have not been settled by a merge, a roster or `confirm_user`.
std::vector<Doubt> open_doubts(Connection& db);
/// Settles that they are no other user: they are no longer provisional, and the doubts about them go.
void confirm_user(Connection& db, const std::string& id);

void set_role(Connection& db, const std::string& id, Role role);
/// The name and the section, even if they are empty.
void set_details(Connection& db, const User& user);
Strings sections(Connection& db);

/// Ends the sessions that a key began. Without a hash it ends all, and the user has no account any more; their work
/// stays.
void set_account(Connection& db, const std::string& id, const std::optional<Hash>& key_hash, Role role);
std::optional<Viewer> owner_of_key(Connection& db, const Hash& key_hash);
bool has_staff_account(Connection& db);

}  // namespace judge::store
