#include "judge/store/batches.hpp"

#include "judge/store/queries.hpp"
#include "judge/store/submissions.hpp"
#include "judge/store/users.hpp"
#include "judge/wire/json.hpp"

namespace judge::store {

bool has_batch(Connection& db, const std::string& name) {
  return db.one<bool>("SELECT 1 FROM batches WHERE name = ?", {name}).has_value();
}

Strings batches_with_fingerprint(Connection& db, const Hash& fingerprint) {
  return db.all<std::string>("SELECT name FROM batches WHERE fingerprint = ? ORDER BY rowid DESC", {fingerprint});
}

Strings batch_names(Connection& db) { return db.all<std::string>("SELECT name FROM batches ORDER BY rowid DESC"); }

void put_batch(Connection& db, const GradedBatch& batch, const Hash& fingerprint, Attempt attempt) {
  const GradedBatch notes{
      .layout = batch.layout, .problems = batch.problems, .doubts = batch.doubts, .skipped = batch.skipped};
  db.run(
      "INSERT INTO batches VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET fingerprint = ?2, attempt = ?4, "
      "notes "
      "= ?5, assignment = coalesce(?6, assignment)",
      {batch.name, fingerprint, now(), attempt, to_json(notes), batch.assignment});
  for (const Student& student : batch.students) {
    put_user(db, {student.id, student.name, student.aliases});
    db.run(
        "INSERT INTO batch_students VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET handed_in = ?3 WHERE ?3 != 'nothing'",
        {batch.name, student.id, student.state});
  }
}

void put_member(Connection& db, const std::string& batch, SubmissionId id) {
  db.run("INSERT OR REPLACE INTO batch_members SELECT ?, user, problem, id FROM submissions WHERE id = ?", {batch, id});
}

void pass_on_assignment(Connection& db, const std::string& batch) {
  db.run("UPDATE submissions SET assignment = (SELECT assignment FROM batches WHERE name = ?1) WHERE batch = ?1",
         {batch});
}

GradedBatch read_batch_notes(Connection& db, const std::string& name) {
  auto batch = from_json<GradedBatch>(db.one<std::string>("SELECT notes FROM batches WHERE name = ?", {name}).value());
  batch.name = name;
  batch.assignment = db.one<std::string>("SELECT assignment FROM batches WHERE name = ?", {name});
  std::erase_if(batch.doubts, [&](const Doubt& doubt) { return !find_user(db, doubt.user); });  // Merged since.
  return batch;
}

GradedBatch read_batch(Connection& db, const std::string& name, Extras extras) {
  GradedBatch batch = read_batch_notes(db, name);
  db.each("SELECT user, handed_in FROM batch_students WHERE batch = ? ORDER BY user", {name}, [&](Row& row) {
    const User user = find_user(db, row.next<std::string>()).value();
    batch.students.push_back({.id = user.id, .name = user.name, .aliases = user.aliases, .state = row.next<HandIn>()});
  });
  const bool best = db.one<Attempt>("SELECT attempt FROM batches WHERE name = ?", {name}) == Attempt::Best;
  db.each("SELECT user, problem, submission FROM batch_members WHERE batch = ? ORDER BY user, problem", {name},
          [&](Row& row) {
            const Filter filter{
                .user = row.next<std::string>(), .problem = row.next<std::string>(), .batch = name, .pick = Pick::Best};
            const std::vector<SubmissionId> picked = best ? matching_ids(db, filter) : std::vector<SubmissionId>{};
            batch.submissions.push_back(
                find_submission(db, picked.empty() ? row.next<SubmissionId>() : picked.front(), extras).value());
          });
  return batch;
}

BatchProgress batch_progress(Connection& db, const std::string& name) {
  BatchProgress progress{name, db.one<Time>("SELECT created_at FROM batches WHERE name = ?", {name}).value()};
  db.each(
      "SELECT count(*) - count(j.id), count(*) FROM submissions s LEFT JOIN jobs j ON j.submission = s.id AND j.kind = "
      "'judge' WHERE batch = ?",
      {name}, [&](Row& row) { row.read(progress.done, progress.total); });
  return progress;
}

}  // namespace judge::store
