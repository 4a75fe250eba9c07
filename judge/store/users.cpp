#include "judge/store/users.hpp"

#include "judge/model/errors.hpp"
#include "judge/store/submissions.hpp"

namespace judge::store {
namespace {

/// Takes an identity away from any other user who has it, with the aliases that spell it.
void take_identity_from_others(Connection& db, const Identity& identity, const std::string& user) {
  const auto former_owner =
      db.one<std::string>("DELETE FROM identities WHERE issuer = ? AND subject = ? AND user != ? RETURNING user",
                          {identity.issuer, identity.subject, user});
  if (!former_owner) return;
  // A Moodle number is an alias only with its prefix. Any other id may also be one without it.
  const bool is_moodles = issuer::is_moodle(identity.issuer);
  const std::string prefixed_alias = (is_moodles ? "moodle" : identity.issuer) + ":" + identity.subject;
  const std::string& other_alias = is_moodles ? prefixed_alias : identity.subject;
  db.run("DELETE FROM aliases WHERE user = ? AND lower(alias) IN (?, ?)", {former_owner, prefixed_alias, other_alias});
}

void put_identity(Connection& db, const Identity& identity, const User& user) {
  const bool can_be_shared = identity.issuer == issuer::kName;
  const bool overrides_others = issuer::is_moodle(identity.issuer) || user.on_roster;
  if (overrides_others && !can_be_shared) take_identity_from_others(db, identity, user.id);
  db.run("INSERT OR IGNORE INTO identities VALUES (?, ?, ?)", {identity.issuer, identity.subject, user.id});
}

bool is_provisional_user(Connection& db, const std::string& id) {
  return db.one<bool>("SELECT provisional FROM users WHERE id = ?", {id}).value_or(false);
}

void merge_grades(Connection& db, const Values& from_into) {
  db.run("UPDATE decisions SET user = ?2 WHERE user = ?1", from_into);
  db.run(R"sql(
    INSERT INTO exported SELECT export, ?2, total FROM exported WHERE user = ?1
    ON CONFLICT DO UPDATE SET total = coalesce(max(total, excluded.total), total, excluded.total))sql",
         from_into);
}

}  // namespace

std::optional<User> find_user(Connection& db, const std::string& id) {
  std::optional<User> found;
  constexpr const char* kQuery = R"sql(
    SELECT name, role, key_hash IS NOT NULL OR EXISTS (SELECT 1 FROM passwords WHERE user = id), provisional, on_roster,
      section, guest, judge0_client
    FROM users WHERE id = ?)sql";
  db.each(kQuery, {id}, [&](Row& row) {
    User& user = found.emplace(User{.id = id});
    row.read(user.name, user.role, user.has_account, user.provisional, user.on_roster, user.section, user.guest,
             user.judge0_client);
  });
  if (!found) return {};
  found->aliases = db.all<std::string>("SELECT alias FROM aliases WHERE user = ? ORDER BY alias", {id});
  db.each("SELECT issuer, subject FROM identities WHERE user = ? ORDER BY issuer, subject", {id}, [&](Row& row) {
    found->identities.push_back({.issuer = row.next<std::string>(), .subject = row.next<std::string>()});
  });
  return found;
}

std::vector<User> all_users(Connection& db) {
  std::vector<User> users;
  const Strings ids = db.all<std::string>("SELECT id FROM users WHERE staff OR NOT guest");
  users.reserve(ids.size());
  for (const std::string& id : ids) users.push_back(*find_user(db, id));
  std::ranges::sort(users, natural_less, &User::id);
  return users;
}

std::vector<User> judge0_clients(Connection& db) {
  std::vector<User> clients;
  std::ranges::transform(db.all<std::string>("SELECT id FROM users WHERE judge0_client ORDER BY id"),
                         std::back_inserter(clients), [&](const std::string& id) { return *find_user(db, id); });
  return clients;
}

bool is_judge0_client(Connection& db, const std::string& id) {
  return db.one<bool>("SELECT judge0_client FROM users WHERE id = ?", {id}).value_or(false);
}

bool has_user(Connection& db, const std::string& id) {
  return db.one<bool>("SELECT 1 FROM users WHERE id = ?", {id}).has_value();
}

std::optional<std::string> user_with_identity(Connection& db, const Identity& identity) {
  return db.one<std::string>("SELECT user FROM identities WHERE issuer = ? AND subject = ?",
                             {identity.issuer, identity.subject});
}

Strings users_with_alias(Connection& db, const std::string& alias) {
  return db.all<std::string>("SELECT user FROM aliases WHERE alias = ?", {alias});
}

Strings users_with_id_in_any_case(Connection& db, const std::string& id) {
  return db.all<std::string>(R"sql(
    SELECT id FROM users WHERE id = ?1 COLLATE NOCASE AND NOT provisional
    UNION SELECT user FROM aliases WHERE alias = ?1 COLLATE NOCASE
    UNION SELECT user FROM identities
      WHERE issuer IN ('number', 'login', 'email', 'github') AND subject = lower(?1))sql",
                             {id});
}

std::vector<std::pair<std::string, std::string>> names_of_users(Connection& db) {
  constexpr const char* kQuery = R"sql(
    SELECT id, name FROM users WHERE name IS NOT NULL AND NOT guest
    UNION SELECT user, subject FROM identities WHERE issuer = 'name')sql";
  std::vector<std::pair<std::string, std::string>> names;
  db.each(kQuery, {}, [&](Row& row) {
    auto& [id, name] = names.emplace_back();
    row.read(id, name);
  });
  return names;
}

bool has_roster(Connection& db) { return db.one<bool>("SELECT 1 FROM users WHERE on_roster LIMIT 1").has_value(); }

bool has_any_work(Connection& db, const std::string& id) {
  return *db.one<bool>(R"sql(
    SELECT EXISTS (SELECT 1 FROM submissions WHERE user = ?1) OR EXISTS (SELECT 1 FROM decisions WHERE user = ?1))sql",
                       {id});
}

void put_user(Connection& db, const User& user) {
  if (is_judge0_client(db, user.id) != user.judge0_client && has_user(db, user.id))
    throw InputError{user.id + (user.judge0_client ? " is a person of the course; choose another name"
                                                   : " only calls Judge0's API, and is no person of the course"),
                     Refusal::Conflict};
  if (!user.provisional && is_provisional_user(db, user.id)) confirm_user(db, user.id);
  db.run(R"sql(
    INSERT INTO users (id, name, provisional, on_roster, section, guest, judge0_client)
    VALUES (?1, nullif(?2, ''), ?3, ?4, ?5, ?6, ?7)
    ON CONFLICT DO UPDATE
    SET name = coalesce(nullif(?2, ''), name), on_roster = on_roster OR ?4, section = iif(?5 = '', section, ?5))sql",
         {user.id, user.name, user.provisional, user.on_roster, user.section, user.guest, user.judge0_client});
  for (const Identity& identity : user.identities) put_identity(db, identity, user);
  for (const std::string& alias : user.aliases) add_alias(db, user.id, alias);
}

void add_alias(Connection& db, const std::string& user, const std::string& alias) {
  if (alias != user) db.run("INSERT OR IGNORE INTO aliases VALUES (?, ?)", {user, alias});
}

void merge_users(Connection& db, const std::string& from, const std::string& into) {
  const Values from_into{from, into};
  db.run(R"sql(
    INSERT INTO batch_students SELECT batch, ?2, handed_in, download FROM batch_students WHERE user = ?1
    ON CONFLICT DO UPDATE SET handed_in = excluded.handed_in, download = excluded.download
    WHERE handed_in = 'nothing' OR excluded.handed_in = 'unclear')sql",
         from_into);
  for (const SubmissionId id : db.all<SubmissionId>("SELECT id FROM submissions WHERE user = ?", {from}))
    reassign(db, id, into);
  merge_grades(db, from_into);
  db.run("UPDATE record SET user = ?2 WHERE user = ?1", from_into);
  db.run("UPDATE executions SET user = ?2 WHERE user = ?1", from_into);
  db.run("UPDATE OR IGNORE published_totals SET user = ?2 WHERE user = ?1", from_into);
  db.run("UPDATE OR IGNORE drafts SET user = ?2 WHERE user = ?1", from_into);
  db.run("UPDATE OR IGNORE aliases SET user = ?2 WHERE user = ?1 AND alias != ?2", from_into);
  db.run("UPDATE OR IGNORE identities SET user = ?2 WHERE user = ?1", from_into);
  db.run("UPDATE contests SET version = version + 1 WHERE name IN (SELECT contest FROM team_members WHERE user = ?)",
         {from});
  db.run("UPDATE OR IGNORE team_members SET user = ?2 WHERE user = ?1", from_into);
  db.run("UPDATE OR IGNORE doubts SET candidate = ?2 WHERE candidate = ?1 AND user != ?2", from_into);
  db.run("DELETE FROM doubts WHERE candidate = ?", {from});
  db.run(R"sql(
    UPDATE users
    SET name = coalesce(users.name, merged.name), section = iif(users.section = '', merged.section, users.section)
    FROM users AS merged
    WHERE merged.id = ?1 AND users.id = ?2)sql",
         from_into);
  for (const std::string table : {"batch_students", "exported", "published_totals", "aliases", "identities", "doubts",
                                  "sessions", "team_members"})
    db.run("DELETE FROM " + table + " WHERE user = ?", {from});
  db.run("DELETE FROM users WHERE id = ?", {from});
}

void add_doubt(Connection& db, const Doubt& doubt) {
  constexpr const char* kInsert = "INSERT OR IGNORE INTO doubts VALUES (?, ?)";
  constexpr const char* kAnyone = "";
  if (doubt.candidates.empty()) db.run(kInsert, {doubt.user, kAnyone});
  for (const std::string& candidate : doubt.candidates) db.run(kInsert, {doubt.user, candidate});
}

std::vector<Doubt> open_doubts(Connection& db) {
  std::vector<Doubt> doubts;
  db.each("SELECT user, candidate FROM doubts ORDER BY user, candidate", {}, [&](Row& row) {
    const auto user = row.next<std::string>();
    if (doubts.empty() || doubts.back().user != user) doubts.push_back({.user = user});
    auto candidate = row.next<std::string>();
    if (!candidate.empty()) doubts.back().candidates.push_back(std::move(candidate));
  });
  return doubts;
}

void confirm_user(Connection& db, const std::string& id) {
  db.run("UPDATE users SET provisional = 0 WHERE id = ?", {id});
  db.run("DELETE FROM doubts WHERE user = ?", {id});
}

void set_role(Connection& db, const std::string& id, Role role) {
  db.run("UPDATE users SET staff = ?, assistant = ? WHERE id = ?",
         {role != Role::Student, role == Role::Assistant, id});
}

void set_details(Connection& db, const User& user) {
  db.run("UPDATE users SET name = nullif(?, ''), section = ? WHERE id = ?", {user.name, user.section, user.id});
}

Strings sections(Connection& db) {
  Strings names = db.all<std::string>("SELECT DISTINCT section COLLATE NOCASE FROM users WHERE section != ''");
  std::ranges::sort(names, natural_less);
  return names;
}

void set_account(Connection& db, const std::string& id, const std::optional<Hash>& key_hash, Role role) {
  db.run("UPDATE users SET key_hash = ? WHERE id = ?", {key_hash, id});
  set_role(db, id, role);
  db.run("DELETE FROM sessions WHERE user = ? AND (lti_course IS NULL OR ? IS NULL)", {id, key_hash});
  if (!key_hash) db.run("DELETE FROM passwords WHERE user = ?", {id});
  if (key_hash) db.run("UPDATE users SET provisional = 0 WHERE id = ?", {id});  // No roster may merge an account away.
}

std::optional<Viewer> owner_of_key(Connection& db, const Hash& key_hash) {
  std::optional<Viewer> owner;
  db.each("SELECT id, role FROM users WHERE key_hash = ?", {key_hash},
          [&](Row& row) { owner = Viewer{.user = row.next<std::string>(), .role = row.next<Role>()}; });
  return owner;
}

bool has_staff_account(Connection& db) {
  return db.one<bool>("SELECT 1 FROM users WHERE role = 'staff' AND key_hash IS NOT NULL LIMIT 1").has_value();
}

}  // namespace judge::store
