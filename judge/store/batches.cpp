#include "judge/store/batches.hpp"

#include "judge/store/submissions.hpp"
#include "judge/wire/json.hpp"

namespace judge::store {

bool has_batch(Connection& db, const std::string& name) {
  return db.one<bool>("SELECT 1 FROM batches WHERE name = ?", {name}).has_value();
}

std::optional<std::string> batch_with_fingerprint(Connection& db, const Hash& fingerprint) {
  return db.one<std::string>("SELECT name FROM batches WHERE fingerprint = ? ORDER BY rowid DESC LIMIT 1",
                             {fingerprint});
}

Strings batch_names(Connection& db) { return db.all<std::string>("SELECT name FROM batches ORDER BY rowid DESC"); }

void put_batch(Connection& db, const std::string& name, const Hash& fingerprint, const std::vector<Skipped>& skipped) {
  db.run(
      "INSERT INTO batches (name, fingerprint, created_at, skipped) VALUES (?1, ?2, ?3, ?4) "
      "ON CONFLICT DO UPDATE SET fingerprint = ?2, skipped = ?4",
      {name, fingerprint, now(), to_json(skipped)});
}

void put_member(Connection& db, const std::string& batch, SubmissionId id) {
  db.run("INSERT OR REPLACE INTO batch_members SELECT ?, user, problem, id FROM submissions WHERE id = ?", {batch, id});
}

GradedBatch read_batch(Connection& db, const std::string& name) {
  GradedBatch batch{.name = name};
  batch.skipped = from_json<std::vector<Skipped>>(
      db.one<std::string>("SELECT skipped FROM batches WHERE name = ?", {name}).value());
  for (const SubmissionId id :
       db.all<SubmissionId>("SELECT submission FROM batch_members WHERE batch = ? ORDER BY user, problem", {name}))
    batch.submissions.push_back(find_submission(db, id).value());
  return batch;
}

BatchProgress batch_progress(Connection& db, const std::string& name) {
  BatchProgress progress{name, db.one<Time>("SELECT created_at FROM batches WHERE name = ?", {name}).value()};
  db.each(
      "SELECT count(*) - count(j.id), count(*) FROM batch_members m "
      "LEFT JOIN jobs j ON j.submission = m.submission AND j.kind = 'judge' WHERE batch = ?",
      {name}, [&](Row& row) { row.read(progress.done, progress.total); });
  return progress;
}

}  // namespace judge::store
