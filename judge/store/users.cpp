#include "judge/store/users.hpp"

#include "judge/store/submissions.hpp"

namespace judge::store {

std::optional<User> find_user(Connection& db, const std::string& id) {
  std::optional<User> found;
  db.each("SELECT name, staff, key_hash IS NOT NULL FROM users WHERE id = ?", {id}, [&](Row& row) {
    User& user = found.emplace(User{id});
    row.read(user.name, user.staff, user.has_account);
    user.aliases = db.all<std::string>("SELECT alias FROM aliases WHERE user = ? ORDER BY alias", {id});
  });
  return found;
}

std::vector<User> all_users(Connection& db) {
  std::vector<User> users;
  for (const std::string& id : db.all<std::string>("SELECT id FROM users")) users.push_back(*find_user(db, id));
  std::ranges::sort(users, natural_less, &User::id);
  return users;
}

void put_user(Connection& db, const User& user) {
  db.run(
      "INSERT INTO users (id, name) VALUES (?1, nullif(?2, '')) ON CONFLICT DO UPDATE SET name = coalesce(nullif(?2, "
      "''), name)",
      {user.id, user.name});
  for (const std::string& alias : user.aliases)
    db.run("INSERT OR REPLACE INTO aliases VALUES (?, ?)", {alias, user.id});
}

void merge_users(Connection& db, const std::string& from, const std::string& into) {
  const Values both{from, into};
  db.run(
      "INSERT INTO batch_students SELECT batch, ?2, handed_in FROM batch_students WHERE user = ?1 "
      "ON CONFLICT DO UPDATE SET handed_in = excluded.handed_in WHERE handed_in = 'nothing' OR excluded.handed_in = "
      "'unclear'",
      both);
  for (const SubmissionId id : db.all<SubmissionId>("SELECT id FROM submissions WHERE user = ?", {from}))
    reassign(db, id, into);
  db.run("DELETE FROM batch_students WHERE user = ?", {from});
  db.run("UPDATE decisions SET user = ?2 WHERE user = ?1", both);
  db.run(
      "INSERT INTO exported SELECT export, ?2, total FROM exported WHERE user = ?1 "
      "ON CONFLICT DO UPDATE SET total = coalesce(max(total, excluded.total), total, excluded.total)",
      both);
  db.run("DELETE FROM exported WHERE user = ?", {from});
  db.run("UPDATE aliases SET user = ?2 WHERE user = ?1", both);
  db.run("INSERT OR REPLACE INTO aliases VALUES (?1, ?2)", both);
  db.run("UPDATE users SET name = coalesce(name, (SELECT name FROM users WHERE id = ?1)) WHERE id = ?2", both);
  db.run("DELETE FROM users WHERE id = ?", {from});
}

void set_account(Connection& db, const std::string& id, const std::optional<Hash>& key_hash, bool staff) {
  db.run("UPDATE users SET key_hash = ?, staff = ? WHERE id = ?", {key_hash, staff, id});
}

std::optional<Viewer> owner_of_key(Connection& db, const Hash& key_hash) {
  std::optional<Viewer> found;
  db.each("SELECT id, staff FROM users WHERE key_hash = ?", {key_hash},
          [&](Row& row) { found = {row.next<std::string>(), row.next<bool>()}; });
  return found;
}

bool has_staff_account(Connection& db) {
  return db.one<bool>("SELECT 1 FROM users WHERE staff AND key_hash IS NOT NULL LIMIT 1").has_value();
}

void add_session(Connection& db, const Hash& session, const Hash& key_hash, Time moment, Time oldest) {
  db.run(
      "DELETE FROM sessions WHERE began_at < ? OR hash IN "
      "(SELECT hash FROM sessions WHERE key_hash = ? ORDER BY began_at DESC LIMIT -1 OFFSET 9)",
      {oldest, key_hash});
  db.run("INSERT INTO sessions VALUES (?, ?, ?)", {session, key_hash, moment});
}

std::optional<Hash> key_of_session(Connection& db, const Hash& session, Time oldest) {
  return db.one<Hash>("SELECT key_hash FROM sessions WHERE hash = ? AND began_at >= ?", {session, oldest});
}

void remove_session(Connection& db, const Hash& session) { db.run("DELETE FROM sessions WHERE hash = ?", {session}); }

}  // namespace judge::store
