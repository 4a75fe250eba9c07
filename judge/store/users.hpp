#pragma once

#include "judge/model/account.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

std::optional<User> find_user(Connection& db, const std::string& id);
std::vector<User> all_users(Connection& db);
/// Adds the user if they are new. A name replaces the old one, and aliases are added.
void put_user(Connection& db, const User& user);

/// Gives all that one user has to another, for whom the old id becomes an alias.
void merge_users(Connection& db, const std::string& from, const std::string& into);

/// Without a hash, the user has no account any more; their work stays.
void set_account(Connection& db, const std::string& id, const std::optional<Hash>& key_hash, bool staff);
std::optional<Viewer> owner_of_key(Connection& db, const Hash& key_hash);
bool has_staff_account(Connection& db);

/// Also forgets those that began before `oldest`, and all but the key's newest few.
void add_session(Connection& db, const Hash& session, const Hash& key_hash, Time moment, Time oldest);
std::optional<Hash> key_of_session(Connection& db, const Hash& session, Time oldest);
void remove_session(Connection& db, const Hash& session);

}  // namespace judge::store
