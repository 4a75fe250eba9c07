#include "judge/store/passwords.hpp"

#include "judge/store/sessions.hpp"

namespace judge::store {
namespace {

std::vector<Password> passwords_where(Connection& db, const std::string& condition, const Values& values) {
  constexpr const char* kSelect = R"sql(
    SELECT username, contest, user, hash, role
    FROM passwords CROSS JOIN assignments ON assignments.name = contest CROSS JOIN users ON id = user
    WHERE NOT removed AND )sql";
  std::vector<Password> found;
  db.each(kSelect + condition + " ORDER BY assignments.rowid DESC", values, [&](Row& row) {
    Password& own = found.emplace_back();
    row.read(own.username, own.contest, own.user, own.hash, own.role);
  });
  return found;
}

}  // namespace

void put_password(Connection& db, const Password& password) {
  const auto former = db.one<std::string>("SELECT user FROM passwords WHERE username = ? AND contest = ? AND hash != ?",
                                          {password.username, password.contest, password.hash});
  if (former) remove_sessions_of(db, *former);
  db.run("INSERT OR REPLACE INTO passwords VALUES (?, ?, ?, ?)",
         {password.username, password.contest, password.user, password.hash});
}

std::vector<Password> passwords_for(Connection& db, const std::string& username) {
  return passwords_where(db, "username = ?", {username});
}

std::vector<Password> passwords_of(Connection& db, const std::string& user) {
  return passwords_where(db, "user = ?", {user});
}

void remove_passwords(Connection& db, const std::string& contest, const std::string& user) {
  if (db.run("DELETE FROM passwords WHERE contest = ? AND user = ?", {contest, user}) > 0) remove_sessions_of(db, user);
}

void sign_out_guests_of(Connection& db, const std::string& contest) {
  db.run("DELETE FROM sessions WHERE user IN (SELECT user FROM passwords WHERE contest = ?)", {contest});
}

bool has_passwords(Connection& db) { return db.one<bool>("SELECT 1 FROM passwords LIMIT 1").has_value(); }

}  // namespace judge::store
