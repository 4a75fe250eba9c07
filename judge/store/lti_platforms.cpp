#include "judge/store/lti_platforms.hpp"

#include "judge/wire/json.hpp"

namespace judge::store {
namespace {

std::vector<lti::Platform> platforms_where(Connection& db, const std::string& condition, const Values& values) {
  std::vector<lti::Platform> platforms;
  db.each("SELECT definition, id FROM lti_platforms WHERE " + condition + " ORDER BY id", values, [&](Row& row) {
    platforms.push_back(from_json<lti::Platform>(row.next<std::string>()));
    row.read(platforms.back().id);
  });
  return platforms;
}

std::vector<lti::SiteCourse> site_courses_where(Connection& db, const std::string& condition, const Values& values) {
  const std::string query = R"sql(
    SELECT id, platform, deployment, context, title, product, members_url, line_items_url, asked_by, connected,
      roster_read_at, next_read_at, trouble
    FROM lti_courses
    WHERE )sql" + condition +
                            " ORDER BY id";
  std::vector<lti::SiteCourse> courses;
  db.each(query, values, [&](Row& row) {
    lti::SiteCourse& c = courses.emplace_back();
    row.read(c.id, c.platform, c.deployment, c.context, c.title, c.product, c.members_url, c.line_items_url, c.asked_by,
             c.connected, c.roster_read_at, c.next_read_at, c.trouble);
  });
  return courses;
}

}  // namespace

std::optional<std::string> lti_key(Connection& db) { return db.one<std::string>("SELECT jwk FROM lti_key"); }

void add_lti_key(Connection& db, const std::string& key) {
  db.run("INSERT INTO lti_key SELECT ? WHERE NOT EXISTS (SELECT 1 FROM lti_key)", {key});
}

void remove_lti_key(Connection& db) { db.run("DELETE FROM lti_key"); }

void put_invitation(Connection& db, const Hash& secret, const StoredInvitation& invitation) {
  remove_invitation(db);
  db.run("INSERT INTO lti_invitation VALUES (?, ?, ?, ?, ?)",
         {secret, invitation.address, invitation.site, invitation.by, invitation.expires_at});
}

std::optional<StoredInvitation> find_invitation(Connection& db, const Hash& secret, Time moment) {
  std::optional<StoredInvitation> found;
  db.each("SELECT address, site, made_by, expires_at FROM lti_invitation WHERE hash = ? AND expires_at > ?",
          {secret, moment}, [&](Row& row) {
            found = StoredInvitation{};
            row.read(found->address, found->site, found->by, found->expires_at);
          });
  return found;
}

void remove_invitation(Connection& db) { db.run("DELETE FROM lti_invitation"); }

int64_t put_platform(Connection& db, const lti::Platform& platform) {
  const Values values{platform.issuer, platform.client_id, to_json(platform)};
  const auto known = db.one<int64_t>(
      "UPDATE lti_platforms SET definition = ?3 WHERE issuer = ?1 AND client_id = ?2 RETURNING id", values);
  if (known) return *known;
  db.run("INSERT INTO lti_platforms (issuer, client_id, definition) VALUES (?, ?, ?)", values);
  return db.last_id();
}

std::vector<lti::Platform> all_platforms(Connection& db) { return platforms_where(db, "TRUE", {}); }

std::optional<lti::Platform> find_platform(Connection& db, int64_t id) {
  return first_if_any(platforms_where(db, "id = ?", {id}));
}

void remove_platform(Connection& db, int64_t id) { db.run("DELETE FROM lti_platforms WHERE id = ?", {id}); }

bool use_nonce(Connection& db, const std::string& nonce, Time moment, Time oldest) {
  db.run("DELETE FROM lti_nonces WHERE used_at < ?", {oldest});
  return db.run("INSERT OR IGNORE INTO lti_nonces VALUES (?, ?)", {nonce, moment}) == 1;
}

std::vector<lti::SiteCourse> all_site_courses(Connection& db) { return site_courses_where(db, "TRUE", {}); }

std::optional<lti::SiteCourse> find_site_course(Connection& db, int64_t id) {
  return first_if_any(site_courses_where(db, "id = ?", {id}));
}

std::optional<lti::SiteCourse> find_site_course(Connection& db, const lti::SiteCourse& launched) {
  return first_if_any(site_courses_where(db, "platform = ? AND deployment = ? AND context = ?",
                                         {launched.platform, launched.deployment, launched.context}));
}

void put_site_course(Connection& db, const lti::SiteCourse& launched) {
  constexpr int64_t kMostAsking = 50;
  const Values values{launched.platform, launched.deployment,  launched.context,        launched.title,
                      launched.product,  launched.members_url, launched.line_items_url, launched.asked_by};
  // Not every launch names every service. One that is new is read at once.
  const int64_t updated = db.run(R"sql(
    UPDATE lti_courses
    SET title = ?4, product = ?5, asked_by = ?8,
      members_url = iif(?6 = '', members_url, ?6), line_items_url = iif(?7 = '', line_items_url, ?7),
      next_read_at = iif((members_url = '' AND ?6 != '') OR (line_items_url = '' AND ?7 != ''), 0, next_read_at)
    WHERE platform = ?1 AND deployment = ?2 AND context = ?3)sql",
                                 values);
  if (updated > 0) return;
  db.run(R"sql(
    INSERT INTO lti_courses (platform, deployment, context, title, product, members_url, line_items_url, asked_by)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?))sql",
         values);
  db.run(R"sql(
    DELETE FROM lti_courses WHERE id IN (
      SELECT id FROM lti_courses
      WHERE platform = ? AND NOT connected AND id NOT IN (SELECT course FROM lti_members)
      ORDER BY id DESC LIMIT -1 OFFSET ?))sql",
         {launched.platform, kMostAsking});
}

void set_connected(Connection& db, int64_t course, bool connected) {
  db.run("UPDATE lti_courses SET connected = ?, next_read_at = 0, trouble = '' WHERE id = ?", {connected, course});
}

void note_roster_read(Connection& db, int64_t course, Time moment) {
  db.run("UPDATE lti_courses SET roster_read_at = ? WHERE id = ?", {moment, course});
}

void note_trouble(Connection& db, int64_t course, const std::string& trouble) {
  db.run("UPDATE lti_courses SET trouble = ? WHERE id = ?", {trouble, course});
}

void set_next_read(Connection& db, int64_t course, Time moment) {
  db.run("UPDATE lti_courses SET next_read_at = ? WHERE id = ?", {moment, course});
}

}  // namespace judge::store
