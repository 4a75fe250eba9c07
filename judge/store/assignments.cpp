#include "judge/store/assignments.hpp"

#include <fmt/format.h>
#include "judge/store/settings.hpp"
#include "judge/wire/json.hpp"

namespace judge::store {
namespace {

std::vector<Decision> decisions_where(Connection& db, const std::string& condition, const Values& values) {
  constexpr const char* kSelect = R"sql(
    SELECT id, assignment, user, kind, problem, score, until, reason, made_by, made_at, undone_by, undone_at,
      submission, share, opens, attempts, from_schema_1, (SELECT name FROM users WHERE id = user), extra_ms, extra_days
    FROM decisions WHERE )sql";
  std::vector<Decision> found;
  db.each(kSelect + condition + " ORDER BY id", values, [&](Row& row) {
    Decision& d = found.emplace_back();
    row.read(d.id, d.assignment, d.user, d.kind, d.problem, d.score, d.until, d.reason, d.by, d.at, d.undone_by,
             d.undone_at, d.submission, d.share, d.opens, d.attempts, d.from_schema_1, d.name);
    std::optional<Millis> extra_length;
    int64_t extra_days = 0;
    row.read(extra_length, extra_days);
    if (extra_length) d.extra = Period{.length = *extra_length, .days = extra_days};
  });
  return found;
}

/// Each user with the state of what they handed in for the assignment ?1, among those who meet `condition`.
std::string hand_ins_query(const std::string& condition) {
  // A later batch settles what was unclear, unless it is for other problems and leaves the student without that work.
  // 'unclear' sorts before 'work', so `min` gives it if any hand-in is still unclear.
  constexpr const char* kQuery = R"sql(
    WITH handed AS (
      SELECT user, handed_in, batch, batches.rowid AS turn FROM batches CROSS JOIN batch_students ON name = batch
      WHERE assignment = ?1 AND handed_in != 'nothing' AND {})
    SELECT user, min(iif(
      handed_in = 'work' OR EXISTS (
        SELECT 1 FROM handed AS later
        WHERE later.user = own.user AND later.turn > own.turn AND later.handed_in = 'work' AND NOT EXISTS (
          SELECT problem FROM batch_members WHERE batch = own.batch
          EXCEPT SELECT problem FROM batch_members WHERE batch = later.batch
          EXCEPT SELECT problem FROM submissions WHERE user = own.user AND assignment = ?1)),
      'work', 'unclear'))
    FROM handed AS own
    GROUP BY user)sql";
  return fmt::format(kQuery, condition);
}

}  // namespace

void put_assignment(Connection& db, Assignment assignment) {
  if (assignment.zone == settings(db).zone) assignment.zone.clear();
  db.run("INSERT INTO assignments VALUES (?1, ?2, 0) ON CONFLICT DO UPDATE SET definition = ?2, removed = 0",
         {assignment.name, to_json(assignment)});
}

std::vector<Assignment> all_assignments(Connection& db) {
  std::vector<Assignment> all;
  db.each(
      "SELECT definition FROM assignments WHERE NOT removed AND name NOT IN (SELECT name FROM contests) "
      "ORDER BY rowid",
      {}, [&](Row& row) { all.push_back(from_json<Assignment>(row.next<std::string>())); });
  if (all.empty()) return all;
  const std::string zone = settings(db).zone;
  for (Assignment& assignment : all)
    if (assignment.zone.empty()) assignment.zone = zone;
  return all;
}

size_t remove_assignment(Connection& db, const std::string& name) {
  db.run("UPDATE assignments SET removed = 1 WHERE name = ?", {name});
  db.run("UPDATE batches SET removed_assignment = ?1, assignment = NULL WHERE assignment = ?1", {name});
  const int64_t submissions =
      db.run("UPDATE submissions SET removed_assignment = ?1, assignment = NULL WHERE assignment = ?1", {name});
  return static_cast<size_t>(submissions);
}

std::optional<Assignment> removed_assignment(Connection& db, const std::string& name) {
  const auto definition = db.one<std::string>("SELECT definition FROM assignments WHERE name = ? AND removed", {name});
  if (!definition) return {};
  return from_json<Assignment>(*definition);
}

void bring_back_work(Connection& db, const std::string& name) {
  db.run(R"sql(
    UPDATE batches SET assignment = coalesce(assignment, ?1), removed_assignment = NULL
    WHERE removed_assignment = ?1)sql",
         {name});
  db.run(R"sql(
    UPDATE submissions SET assignment = coalesce(assignment, ?1), removed_assignment = NULL
    WHERE removed_assignment = ?1)sql",
         {name});
  db.run(R"sql(
    UPDATE submissions SET assignment = ?1
    WHERE batch IN (SELECT name FROM batches WHERE assignment = ?1))sql",
         {name});
}

int64_t add_decision(Connection& db, const Decision& d) {
  const Value extra_ms = d.extra ? Value{d.extra->length} : Value{std::nullopt};
  const int64_t extra_days = d.extra ? d.extra->days : 0;
  constexpr const char* kInsert = R"sql(
    INSERT INTO decisions (assignment, user, kind, problem, score, until, reason, made_by, made_at, submission, share,
      opens, attempts, extra_ms, extra_days)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))sql";
  db.run(kInsert, {d.assignment, d.user, d.kind, d.problem, d.score, d.until, d.reason, d.by, d.at, d.submission,
                   d.share, d.opens, d.attempts, extra_ms, extra_days});
  return db.last_id();
}

std::optional<Decision> find_decision(Connection& db, int64_t id) {
  const std::vector<Decision> found = decisions_where(db, "id = ?", {id});
  if (found.empty()) return {};
  return found.front();
}

void undo_decision(Connection& db, int64_t id, const std::string& by, Time moment) {
  db.run("UPDATE decisions SET undone_by = ?, undone_at = ? WHERE id = ? AND undone_at IS NULL", {by, moment, id});
}

std::vector<Decision> decisions_on(Connection& db, const std::string& assignment,
                                   const std::optional<std::string>& user) {
  if (user) return decisions_where(db, "assignment = ? AND user = ?", {assignment, user});
  return decisions_where(db, "assignment = ?", {assignment});
}

Strings enrolled(Connection& db) {
  return db.all<std::string>(R"sql(
    SELECT id FROM users
    WHERE NOT staff AND NOT guest AND (
      key_hash IS NOT NULL
      OR id IN (SELECT user FROM lti_members JOIN identities USING (issuer, subject)
                WHERE active AND course IN (SELECT id FROM lti_courses WHERE connected))
      OR id IN (SELECT user FROM batch_students JOIN batches ON name = batch WHERE assignment IS NOT NULL)
      OR id IN (SELECT user FROM decisions JOIN assignments ON name = assignment WHERE NOT removed)
      OR EXISTS (SELECT 1 FROM submissions WHERE user = users.id AND assignment IS NOT NULL
                 AND assignment NOT IN (SELECT name FROM contests))))sql");
}

std::vector<Student> hand_ins_for(Connection& db, const std::string& assignment) {
  std::vector<Student> students;
  db.each(hand_ins_query("TRUE"), {assignment},
          [&](Row& row) { students.push_back({.id = row.next<std::string>(), .state = row.next<HandIn>()}); });
  return students;
}

HandIn hand_in_for(Connection& db, const std::string& assignment, const std::string& user) {
  HandIn state = HandIn::Nothing;
  db.each(hand_ins_query("user = ?2"), {assignment, user}, [&](Row& row) {
    row.next<std::string>();
    state = row.next<HandIn>();
  });
  return state;
}

Strings without_work_for(Connection& db, const std::string& assignment) {
  return db.all<std::string>(R"sql(
    SELECT id FROM users WHERE NOT staff AND NOT guest
    EXCEPT SELECT user FROM submissions WHERE assignment = ?1
    EXCEPT SELECT user FROM batch_students JOIN batches ON name = batch
      WHERE assignment = ?1 AND handed_in != 'nothing')sql",
                             {assignment});
}

std::map<std::string, Time> last_hand_ins(Connection& db, const std::string& user) {
  constexpr const char* kQuery = R"sql(
    SELECT assignment, max(late), coalesce(max(submitted_at), 0) FROM submissions INDEXED BY submissions_by_user
    WHERE user = ? AND assignment IS NOT NULL
    GROUP BY assignment)sql";
  std::map<std::string, Time> last;
  db.each(kQuery, {user}, [&](Row& row) {
    const auto assignment = row.next<std::string>();
    const bool marked_late = row.next<bool>();
    const auto submitted_at = row.next<Time>();
    last[assignment] = marked_late ? Time::max() : submitted_at;
  });
  return last;
}

}  // namespace judge::store
