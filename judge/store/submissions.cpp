#include "judge/store/submissions.hpp"

#include <fmt/core.h>

#include "judge/files/hash.hpp"
#include "judge/model/marks.hpp"
#include "judge/model/revision.hpp"
#include "judge/store/comments.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/marks.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/regrades.hpp"
#include "judge/wire/json.hpp"

namespace judge::store {
namespace {

Judgement read_judgement(Connection& db, int64_t id, bool with_tests) {
  constexpr const char* kQuery = R"sql(
    SELECT revision, toolchain, worker, cause, judged_at, verdict, score, max_score, time_ms, memory_kb, close,
      message, iif(?2, groups, '[]'), iif(?2, tests, '[]'), (SELECT marks FROM judgement_marks WHERE judgement = ?1)
    FROM judgements WHERE id = ?1)sql";
  Judgement j;
  db.each(kQuery, {id, with_tests}, [&](Row& row) {
    row.read(j.revision, j.toolchain, j.worker, j.cause, j.judged_at, j.verdict, j.score, j.max_score, j.time,
             j.memory_kb, j.close, j.message);
    j.groups = from_json<std::vector<GroupResult>>(row.next<std::string>());
    j.tests = from_json<std::vector<TestResult>>(row.next<std::string>());
    if (const auto marks = row.next<std::optional<std::string>>()) j.marks = from_json<std::vector<Mark>>(*marks);
  });
  return j;
}

std::optional<Submission> read_submission(Connection& db, SubmissionId id, bool with_tests) {
  constexpr const char* kQuery = R"sql(
    SELECT user, (SELECT name FROM users WHERE id = s.user), problem, language, batch, assignment, submitted_at,
      time_stated, received_at, late, paths,
      coalesce(
        (SELECT iif(lease IS NULL, 'queued', 'running') FROM jobs WHERE submission = s.id AND kind = 'judge'),
        'done'),
      (SELECT reason FROM jobs, stranded
       WHERE submission = s.id AND kind = 'judge' AND runner IS NULL AND subject IN (s.language, jobs.revision)),
      judgement
    FROM submissions AS s WHERE id = ?)sql";
  std::optional<Submission> found;
  db.each(kQuery, {id}, [&](Row& row) {
    Submission& s = found.emplace(Submission{.id = id});
    row.read(s.user, s.name, s.problem, s.language, s.batch, s.assignment, s.submitted_at, s.time_stated, s.received_at,
             s.late);
    s.paths = from_json<Strings>(row.next<std::string>());
    row.read(s.status, s.stranded);
    if (const auto judgement = row.next<std::optional<int64_t>>())
      s.judgement = read_judgement(db, *judgement, with_tests);
    s.withdrawn = s.status == Status::Done && !s.judgement.verdict;
  });
  return found;
}

std::vector<StoredFile> stored_files_of(Connection& db, SubmissionId id) {
  std::vector<StoredFile> files;
  db.each("SELECT name, content FROM submission_files WHERE submission = ? ORDER BY position", {id},
          [&](Row& row) { files.push_back({.name = row.next<std::string>(), .content = row.next<Hash>()}); });
  return files;
}

std::optional<Feedback> current_feedback_on(Connection& db, SubmissionId id) {
  const auto text =
      db.one<std::string>("SELECT feedback FROM feedback JOIN submissions USING (judgement) WHERE id = ?", {id});
  if (!text) return {};
  return from_json<Feedback>(*text);
}

std::vector<Judgement> judgement_history_of(Connection& db, SubmissionId id) {
  std::vector<Judgement> history;
  for (const int64_t judgement : db.all<int64_t>("SELECT id FROM judgements WHERE submission = ? ORDER BY id", {id}))
    history.push_back(read_judgement(db, judgement, /*with_tests=*/true));
  return history;
}

void update_both_picks(Connection& db, const std::string& user, const std::string& problem) {
  update_pick(db, Pick::Best, user, problem);
  update_pick(db, Pick::Latest, user, problem);
}

}  // namespace

SubmissionId add_submission(Connection& db, const Entry& entry, const Intake& intake) {
  db.run("INSERT OR IGNORE INTO users (id, provisional) VALUES (?, 1)", {entry.user});
  db.run(R"sql(
    INSERT INTO submissions (user, problem, language, batch, submitted_at, received_at, at, intake_key, late, paths,
      assignment, time_stated)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, coalesce(?5, ?6), ?7, ?8, ?9, nullif(?10, ''), ?11))sql",
         {entry.user, entry.problem, entry.language, intake.batch, entry.submitted_at, intake.received_at, intake.key,
          entry.late, to_json(entry.paths), entry.assignment, intake.time_stated});
  const SubmissionId id = db.last_id();
  for (size_t position = 0; position < entry.files.size(); ++position) {
    const File& file = entry.files[position];
    const Hash content = add_content(db, file.bytes);
    db.run("INSERT INTO submission_files VALUES (?, ?, ?, ?)", {id, position, file.name, content});
  }
  inherit_marks(db, id, entry);
  update_pick(db, Pick::Latest, entry.user, entry.problem);
  return id;
}

std::optional<SubmissionId> submission_with_key(Connection& db, const Hash& key) {
  return db.one<SubmissionId>("SELECT id FROM submissions WHERE intake_key = ?", {key});
}

void forget_key(Connection& db, SubmissionId id) {
  db.run("UPDATE submissions SET intake_key = NULL WHERE id = ?", {id});
}

void reassign(Connection& db, SubmissionId id, const std::string& user) {
  const Submission before = listed_submission(db, id);
  if (before.user == user) return;
  db.run("UPDATE submissions SET user = ? WHERE id = ?", {user, id});
  // If both have one that counts in the batch, the later does.
  db.run(R"sql(
    INSERT INTO batch_members SELECT batch, ?1, problem, submission FROM batch_members
    WHERE batch = ?2 AND user = ?3 AND submission = ?4
    ON CONFLICT DO UPDATE SET submission = max(submission, excluded.submission))sql",
         {user, before.batch, before.user, id});
  db.run("DELETE FROM batch_members WHERE batch = ? AND user = ? AND submission = ?", {before.batch, before.user, id});
  db.run(R"sql(
    DELETE FROM batch_students
    WHERE batch = ?1 AND user = ?2 AND NOT EXISTS (SELECT 1 FROM submissions WHERE batch = ?1 AND user = ?2))sql",
         {before.batch, before.user});
  update_both_picks(db, before.user, before.problem);
  update_both_picks(db, user, before.problem);
}

void set_time(Connection& db, SubmissionId id, const Timing& timing) {
  db.run(R"sql(
    UPDATE submissions SET submitted_at = ?1, at = coalesce(?1, received_at), late = ?2, time_stated = ?3
    WHERE id = ?4)sql",
         {timing.submitted_at, timing.late, timing.stated, id});
  const Submission changed = listed_submission(db, id);
  update_both_picks(db, changed.user, changed.problem);
}

void add_judgement(Connection& db, SubmissionId id, const Judgement& j) {
  db.run(R"sql(
    INSERT INTO judgements (submission, revision, toolchain, cause, judged_at, verdict, score, max_score, time_ms,
      memory_kb, message, groups, tests, worker, close)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?))sql",
         {id, j.revision, j.toolchain, j.cause, j.judged_at, j.verdict, j.score, j.max_score, j.time, j.memory_kb,
          j.message, to_json(j.groups), to_json(j.tests), j.worker, j.close});
  const int64_t judgement = db.last_id();
  if (!j.marks.empty()) db.run("INSERT INTO judgement_marks VALUES (?, ?)", {judgement, to_json(j.marks)});

  constexpr const char* kMakeCurrent = R"sql(
    UPDATE submissions SET judgement = ?, verdict = ?, score = ?, unmarked = ?
    WHERE id = ?
    RETURNING user, problem)sql";
  std::string user;
  std::string problem;
  db.each(kMakeCurrent, {judgement, j.verdict, j.score, awaits_marks(j), id},
          [&](Row& row) { row.read(user, problem); });
  update_pick(db, Pick::Best, user, problem);
}

void set_feedback(Connection& db, SubmissionId id, const Feedback& feedback) {
  db.run("INSERT OR REPLACE INTO feedback SELECT judgement, ? FROM submissions WHERE id = ?", {to_json(feedback), id});
}

std::optional<Explained> last_explained(Connection& db, SubmissionId id) {
  constexpr const char* kQuery = R"sql(
    SELECT id, feedback FROM judgements JOIN feedback ON judgement = id
    WHERE submission = ?
    ORDER BY id DESC LIMIT 1)sql";
  std::optional<Explained> found;
  db.each(kQuery, {id}, [&](Row& row) {
    found = Explained{.judgement = read_judgement(db, row.next<int64_t>(), /*with_tests=*/true),
                      .feedback = from_json<Feedback>(row.next<std::string>())};
  });
  return found;
}

std::optional<Submission> find_submission(Connection& db, SubmissionId id, Extras extras) {
  std::optional<Submission> found = read_submission(db, id, extras.tests);
  if (!found) return {};
  found->feedback = current_feedback_on(db, id);
  found->explaining = db.one<bool>("SELECT 1 FROM jobs WHERE submission = ? AND kind = 'feedback'", {id}).has_value();
  if (extras.tests) {
    found->comments = comments_on(db, *found);
    found->regrades = regrades_for(db, id);
  }
  if (extras.files) add_sound_files(db, *found);
  if (extras.history) found->history = judgement_history_of(db, id);
  return found;
}

ListedSubmission listed_submission(Connection& db, SubmissionId id) {
  return {read_submission(db, id, /*with_tests=*/false).value()};
}

std::string contents_of(Connection& db, SubmissionId id) {
  return join(db.all<Hash>("SELECT content FROM submission_files WHERE submission = ? ORDER BY content", {id}), " ");
}

void add_sound_files(Connection& db, Submission& submission) {
  Files& files = submission.files.emplace();
  for (StoredFile& file : stored_files_of(db, submission.id)) {
    if (auto bytes = find_content(db, file.content))
      files.push_back({.name = std::move(file.name), .bytes = std::move(*bytes)});
    else
      submission.warnings.emplace_back(
          fmt::format("the course's copy of {} in submission {} is damaged; handing in the same file again repairs it, "
                      "and so does backing up over the last backup",
                      file.name, submission.id),
          Remedy::BackUp);
  }
}

Files files_of(Connection& db, SubmissionId id) {
  Submission submission{.id = id};
  add_sound_files(db, submission);
  if (!submission.warnings.empty()) throw DamageError{submission.warnings.front()};
  return std::move(*submission.files);
}

bool has_files(Connection& db, SubmissionId id, const Files& files) {
  return std::ranges::equal(stored_files_of(db, id), files, [](const StoredFile& stored, const File& file) {
    return stored.name == file.name && stored.content == hash_of(file.bytes);
  });
}

}  // namespace judge::store
