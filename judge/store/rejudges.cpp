#include "judge/store/rejudges.hpp"

namespace judge::store {

int64_t add_rejudge(Connection& db, bool dry_run, const std::vector<SubmissionId>& ids, const std::string& by) {
  db.run("INSERT INTO rejudges (dry_run, created_at, made_by) VALUES (?, ?, ?)", {dry_run, now(), by});
  const int64_t rejudge = db.last_id();
  const JobKind awaited = dry_run ? JobKind::DryRun : JobKind::Judge;
  for (const SubmissionId id : ids)
    db.run(R"sql(
      INSERT INTO rejudged (rejudge, submission, awaits, old_verdict, old_score)
      SELECT ?, id, ?, verdict, score FROM submissions WHERE id = ?)sql",
           {rejudge, awaited, id});
  return rejudge;
}

std::optional<std::string> who_rejudges(Connection& db, SubmissionId id) {
  constexpr const char* kQuery = R"sql(
    SELECT made_by FROM rejudged JOIN rejudges ON id = rejudge
    WHERE submission = ? AND awaits = ?
    ORDER BY id
    LIMIT 1)sql";
  return db.one<std::string>(kQuery, {id, JobKind::Judge});
}

void settle_rejudges(Connection& db, SubmissionId id, JobKind kind, const Judgement& judgement) {
  db.run("UPDATE rejudged SET awaits = NULL, new_verdict = ?, new_score = ? WHERE submission = ? AND awaits = ?",
         {judgement.verdict, judgement.score, id, kind});
}

void rebase_rejudges(Connection& db, SubmissionId id, const Judgement& judgement) {
  db.run("UPDATE rejudged SET old_verdict = ?, old_score = ? WHERE submission = ? AND awaits IS NOT NULL",
         {judgement.verdict, judgement.score, id});
}

void call_off_rejudges(Connection& db, SubmissionId id) {
  db.run(R"sql(
    UPDATE rejudged SET awaits = NULL, cancelled = 1, new_verdict = old_verdict, new_score = old_score
    WHERE submission = ? AND awaits IS NOT NULL)sql",
         {id});
}

std::optional<Rejudge> find_rejudge(Connection& db, int64_t id) {
  const auto dry_run = db.one<bool>("SELECT dry_run FROM rejudges WHERE id = ?", {id});
  if (!dry_run.has_value()) return {};
  Rejudge rejudge{.id = id, .dry_run = *dry_run};
  db.each("SELECT count(*) - count(awaits), count(*), coalesce(sum(cancelled), 0) FROM rejudged WHERE rejudge = ?",
          {id}, [&](Row& row) { row.read(rejudge.done, rejudge.total, rejudge.cancelled); });
  constexpr const char* kChanges = R"sql(
    SELECT id, user, problem, old_verdict, old_score, new_verdict, new_score, (SELECT name FROM users WHERE id = user)
    FROM rejudged JOIN submissions ON id = submission
    WHERE rejudge = ? AND awaits IS NULL AND (old_verdict, old_score) IS NOT (new_verdict, new_score)
    ORDER BY user, problem, id)sql";
  db.each(kChanges, {id}, [&](Row& row) {
    Change& c = rejudge.changes.emplace_back();
    row.read(c.id, c.user, c.problem, c.before.verdict, c.before.score, c.after.verdict, c.after.score, c.name);
  });
  return rejudge;
}

}  // namespace judge::store
