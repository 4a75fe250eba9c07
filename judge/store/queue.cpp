#include "judge/store/queue.hpp"

#include <fmt/core.h>

#include "judge/files/hash.hpp"
#include "judge/wire/json.hpp"

namespace judge::store {
namespace {

// In the queries here, `priority = 0` means a single submission.
static_assert(static_cast<int>(Priority::Single) == 0);

/// The condition for a job that can be given out: ?1 is its runner, ?2 the moment, and ?3 the languages.
constexpr const char* kIsReady = R"sql(
  runner IS ?1 AND lease IS NULL AND not_before <= ?2
  AND (?3 IS NULL OR (SELECT language FROM submissions WHERE id = submission) IN (SELECT value FROM json_each(?3))))sql";

std::optional<int64_t> next_job(Connection& db, std::optional<RunnerId> runner, Time moment,
                                const AmongLanguages& among) {
  constexpr const char* kQuery = R"sql(
    SELECT id FROM jobs INDEXED BY jobs_in_order
    WHERE {}
    ORDER BY priority, turn, id LIMIT 1)sql";
  return db.one<int64_t>(fmt::format(kQuery, kIsReady), {runner, moment, languages_as_json(among)});
}

/// One after the owner's last job, but not before the round that is being served: whoever arrives with one job is
/// ahead of the second job of all who came with many.
int64_t next_turn(Connection& db, const NewJob& job) {
  constexpr const char* kQuery = R"sql(
    SELECT max(
      coalesce((SELECT max(turn) + 1 FROM jobs WHERE priority = ?1 AND owner = ?2), 0),
      coalesce((SELECT min(turn) FROM jobs WHERE runner IS ?3 AND priority = ?1 AND lease IS NULL), 0)))sql";
  return *db.one<int64_t>(kQuery, {static_cast<int>(job.priority), job.owner, job.runner});
}

std::string json_list(const std::vector<int64_t>& numbers) {
  Strings texts;
  for (const int64_t number : numbers) texts.push_back(std::to_string(number));
  return "[" + join(texts, ",") + "]";
}

}  // namespace

std::optional<std::string> languages_as_json(const AmongLanguages& among) {
  if (!among) return {};
  return to_json(*among);
}

int64_t enqueue(Connection& db, NewJob job) {
  db.each("SELECT priority, force FROM jobs WHERE submission = ? AND kind = ?", {job.submission, job.kind},
          [&](Row& row) {
            const auto earlier_priority = static_cast<Priority>(row.next<int64_t>());
            const bool earlier_force = row.next<bool>();
            job.priority = std::min(job.priority, earlier_priority);
            job.force = job.force || earlier_force;
          });
  db.run("DELETE FROM jobs WHERE submission = ? AND kind = ?", {job.submission, job.kind});
  db.run(R"sql(
    INSERT INTO jobs (kind, submission, revision, cause, force, priority, owner, turn, runner)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?))sql",
         {job.kind, job.submission, job.revision, job.cause, job.force, static_cast<int>(job.priority), job.owner,
          next_turn(db, job), job.runner});
  return db.last_id();
}

std::optional<WithdrawnJob> withdraw_job(Connection& db, SubmissionId id, JobKind kind) {
  std::optional<WithdrawnJob> job;
  db.each("DELETE FROM jobs WHERE submission = ? AND kind = ? RETURNING runner", {id, kind},
          [&](Row& row) { job = WithdrawnJob{.runner = row.next<std::optional<RunnerId>>()}; });
  return job;
}

std::vector<SubmissionId> remove_jobs_of(Connection& db, const std::vector<SubmissionId>& ids) {
  auto found = db.all<SubmissionId>(
      "SELECT DISTINCT submission FROM jobs WHERE submission IN (SELECT value FROM json_each(?)) ORDER BY submission",
      {json_list(ids)});
  db.run("DELETE FROM jobs WHERE submission IN (SELECT value FROM json_each(?))", {json_list(found)});
  return found;
}

bool has_ready_job(Connection& db, std::optional<RunnerId> runner, Time moment, const AmongLanguages& among) {
  return next_job(db, runner, moment, among).has_value();
}

std::optional<LeasedJob> lease_next(Connection& db, std::optional<RunnerId> runner, RunnerId holder, Time moment,
                                    Time until, const AmongLanguages& among) {
  const auto id = next_job(db, runner, moment, among);
  if (!id) return {};
  const std::string lease = random_hex(12);
  db.run("UPDATE jobs SET lease = ?, holder = ?, lease_until = ?, attempts = attempts + 1 WHERE id = ?",
         {lease, holder, until, id});
  return find_leased(db, *id, lease);
}

void renew_lease(Connection& db, int64_t job, const std::string& lease, Time until) {
  db.run("UPDATE jobs SET lease_until = ? WHERE id = ? AND lease = ?", {until, job, lease});
}

std::optional<LeasedJob> find_leased(Connection& db, int64_t job, const std::string& lease) {
  constexpr const char* kQuery = R"sql(
    SELECT kind, submission, revision, cause, force, attempts, failures, tests FROM jobs
    WHERE id = ? AND lease = ?)sql";
  std::optional<LeasedJob> found;
  db.each(kQuery, {job, lease}, [&](Row& row) {
    LeasedJob& j = found.emplace(LeasedJob{.id = job, .lease = lease});
    row.read(j.kind, j.submission, j.revision, j.cause, j.force, j.attempts, j.failures);
    j.tests = from_json<std::vector<TestResult>>(row.next<std::string>());
  });
  return found;
}

void remove_job(Connection& db, int64_t job) { db.run("DELETE FROM jobs WHERE id = ?", {job}); }

void put_back(Connection& db, int64_t job, const std::string& lease, bool failed, Time not_before) {
  const int new_failures = failed ? 1 : 0;
  db.run(R"sql(
    UPDATE jobs SET lease = NULL, attempts = attempts - 1, failures = failures + ?, not_before = ?
    WHERE id = ? AND lease = ?)sql",
         {new_failures, not_before, job, lease});
}

Contention contention_for(Connection& db, int64_t job, Time moment, const AmongLanguages& among) {
  constexpr const char* kQuery = R"sql(
    SELECT priority = 0,
      EXISTS (SELECT 1 FROM jobs INDEXED BY jobs_in_order WHERE {0} AND priority < own.priority),
      EXISTS (SELECT 1 FROM jobs INDEXED BY jobs_in_order WHERE {0} AND priority = 0 AND owner != own.owner)
    FROM jobs AS own WHERE id = ?4)sql";
  const std::optional<RunnerId> left_to_daemon;
  Contention contention;
  db.each(fmt::format(kQuery, kIsReady), {left_to_daemon, moment, languages_as_json(among), job},
          [&](Row& row) { row.read(contention.is_single, contention.more_urgent, contention.other_user); });
  return contention;
}

void set_aside(Connection& db, int64_t job, const std::string& lease, const std::vector<TestResult>& tests) {
  const int64_t changed = db.run("UPDATE jobs SET tests = ? WHERE id = ? AND lease = ?", {to_json(tests), job, lease});
  if (changed == 0) return;  // The lease is no longer the job's.
  // By how many turns the owner must move back, to be behind the next single submission of another user.
  constexpr const char* kTurnsToMove = R"sql(
    SELECT other.turn + 1 - own.turn FROM jobs AS own, jobs AS other
    WHERE own.id = ? AND own.priority = 0
      AND other.runner IS NULL AND other.lease IS NULL AND other.priority = 0 AND other.owner != own.owner
    ORDER BY other.turn LIMIT 1)sql";
  const int64_t turns = db.one<int64_t>(kTurnsToMove, {job}).value_or(0);
  if (turns > 0)
    db.run("UPDATE jobs SET turn = turn + ? WHERE priority = 0 AND owner = (SELECT owner FROM jobs WHERE id = ?)",
           {turns, job});
  put_back(db, job, lease, /*failed=*/false, /*not_before=*/Time{});
}

std::vector<RunnerId> runners_with_jobs(Connection& db) {
  return db.all<RunnerId>(R"sql(
    SELECT holder FROM jobs WHERE lease IS NOT NULL
    UNION SELECT runner FROM jobs WHERE lease IS NULL AND runner IS NOT NULL)sql");
}

bool has_expired_lease(Connection& db, Time moment) {
  constexpr const char* kQuery = R"sql(
    SELECT 1 FROM jobs INDEXED BY jobs_by_holder
    WHERE lease IS NOT NULL AND lease_until < ?
    LIMIT 1)sql";
  return db.one<bool>(kQuery, {moment}).has_value();
}

void recover_jobs(Connection& db, const std::vector<RunnerId>& dead, Time moment, std::optional<RunnerId> heir) {
  db.run(R"sql(
    UPDATE jobs SET lease = NULL
    WHERE lease IS NOT NULL AND (lease_until < ? OR holder IN (SELECT value FROM json_each(?))))sql",
         {moment, json_list(dead)});
  db.run(R"sql(
    UPDATE jobs SET runner = iif(priority = 0, ?, NULL)
    WHERE lease IS NULL AND runner IN (SELECT value FROM json_each(?)))sql",
         {heir, json_list(dead)});
}

std::vector<SubmissionId> reserved_for(Connection& db, RunnerId runner) {
  return db.all<SubmissionId>("SELECT submission FROM jobs WHERE runner = ? AND lease IS NULL AND kind = 'judge'",
                              {runner});
}

size_t live_jobs_of(Connection& db, const std::string& owner) {
  return *db.one<size_t>("SELECT count(*) FROM jobs WHERE priority = 0 AND owner = ?", {owner});
}

std::vector<SubmissionId> unfinished(Connection& db, const std::vector<SubmissionId>& ids, JobKind kind) {
  return db.all<SubmissionId>(
      "SELECT submission FROM jobs WHERE submission IN (SELECT value FROM json_each(?)) AND kind = ?",
      {json_list(ids), kind});
}

void adopt_jobs(Connection& db, const std::vector<SubmissionId>& ids, RunnerId runner) {
  // The plus makes SQLite find the jobs by their submission, and not by their runner.
  db.run("UPDATE jobs SET runner = ? WHERE submission IN (SELECT value FROM json_each(?)) AND +runner IS NULL",
         {runner, json_list(ids)});
}

QueueSize queue_size(Connection& db) {
  QueueSize size;
  db.each("SELECT count(*) - count(lease), count(lease) FROM jobs WHERE kind != 'feedback'", {},
          [&](Row& row) { row.read(size.queued, size.running); });
  return size;
}

std::optional<Hash> queued_revision(Connection& db, SubmissionId id) {
  return db.one<Hash>("SELECT revision FROM jobs WHERE submission = ? AND kind = 'judge'", {id});
}

NewJob feedback_job(const Submission& submission, std::optional<RunnerId> runner) {
  return {.kind = JobKind::Feedback,
          .submission = submission.id,
          .revision = submission.judgement.revision,
          .cause = "feedback",
          .priority = Priority::Feedback,
          .owner = submission.user,
          .runner = runner};
}

}  // namespace judge::store
