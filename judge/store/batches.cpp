#include "judge/store/batches.hpp"

#include "judge/store/queries.hpp"
#include "judge/store/submissions.hpp"
#include "judge/store/users.hpp"
#include "judge/wire/json.hpp"

namespace judge::store {
namespace {

bool batch_has_student(Connection& db, const std::string& batch, const std::string& user) {
  return db.one<bool>("SELECT 1 FROM batch_students WHERE batch = ? AND user = ?", {batch, user}).has_value();
}

bool assignment_has_batch(Connection& db, const std::string& assignment) {
  return db.one<bool>("SELECT 1 FROM batches WHERE assignment = ? LIMIT 1", {assignment}).has_value();
}

std::vector<Student> students_in_batch(Connection& db, const std::string& batch) {
  std::vector<Student> students;
  students.reserve(db.one<size_t>("SELECT count(*) FROM batch_students WHERE batch = ?", {batch}).value());
  db.each("SELECT user, handed_in FROM batch_students WHERE batch = ? ORDER BY user", {batch}, [&](Row& row) {
    const User user = find_user(db, row.next<std::string>()).value();
    students.push_back({.id = user.id,
                        .name = user.name,
                        .aliases = user.aliases,
                        .state = row.next<HandIn>(),
                        .identities = user.identities,
                        .section = user.section});
  });
  return students;
}

Attempt attempt_of_batch(Connection& db, const std::string& batch) {
  return db.one<Attempt>("SELECT attempt FROM batches WHERE name = ?", {batch}).value();
}

/// The submission that counts for each student and problem.
std::vector<SubmissionId> counting_in_batch(Connection& db, const std::string& batch) {
  const Attempt attempt = attempt_of_batch(db, batch);
  constexpr const char* kQuery = R"sql(
    SELECT user, problem, submission FROM batch_members
    WHERE batch = ?
    ORDER BY user, problem)sql";
  std::vector<SubmissionId> ids;
  db.each(kQuery, {batch}, [&](Row& row) {
    const auto user = row.next<std::string>();
    const auto problem = row.next<std::string>();
    auto id = row.next<SubmissionId>();
    if (attempt == Attempt::Best) {
      const auto best = matching_ids(db, {.user = user, .problem = problem, .batch = batch, .pick = Pick::Best});
      if (!best.empty()) id = best.front();  // There is no best until one has a score.
    }
    ids.push_back(id);
  });
  return ids;
}

/// The submission that counts, while it lacks a mark. After that, the attempts that could still beat it.
std::vector<Unmarked> unmarked_in_batch(Connection& db, const std::string& batch, const Submission& counting) {
  const Judgement& judgement = counting.judgement;
  if (awaits_marks(judgement)) return {unmarked_in(counting, /*counts=*/true)};
  if (judgement.marks.empty() || !judgement.score || attempt_of_batch(db, batch) != Attempt::Best) return {};
  std::vector<Unmarked> unmarked;
  const Filter others{.user = counting.user, .problem = counting.problem, .batch = batch, .unmarked = true};
  for (const Submission& other : query(db, others).submissions) {
    const double at_most = *other.judgement.score + unmarked_points(other.judgement);
    if (shown_score(at_most) > shown_score(*judgement.score)) unmarked.push_back(unmarked_in(other, /*counts=*/false));
  }
  return unmarked;
}

}  // namespace

bool has_batch(Connection& db, const std::string& name) {
  return db.one<bool>("SELECT 1 FROM batches WHERE name = ?", {name}).has_value();
}

Strings batches_with_fingerprint(Connection& db, const Hash& fingerprint) {
  return db.all<std::string>("SELECT name FROM batches WHERE fingerprint = ? ORDER BY rowid DESC", {fingerprint});
}

Strings batches_with_download(Connection& db, const Hash& download) {
  return db.all<std::string>("SELECT batch FROM downloads WHERE hash = ? ORDER BY id DESC", {download});
}

Strings batch_names(Connection& db) { return db.all<std::string>("SELECT name FROM batches ORDER BY rowid DESC"); }

void put_batch(Connection& db, const GradedBatch& batch, const Hash& fingerprint, Attempt attempt) {
  const GradedBatch notes{
      .layout = batch.layout, .problems = batch.problems, .skipped = batch.skipped, .warnings = batch.warnings};
  db.run(R"sql(
    INSERT INTO batches VALUES (?1, ?2, ?3, ?4, ?5, ?6, NULL)
    ON CONFLICT DO UPDATE SET fingerprint = ?2, attempt = ?4, notes = ?5, assignment = coalesce(?6, assignment))sql",
         {batch.name, fingerprint, now(), attempt, to_json(notes), batch.assignment});
}

DownloadId put_download(Connection& db, const std::string& batch, const Hash& hash, const DownloadOrigin& origin) {
  // If something else has been at its place since, the old record loses its hash, so that it counts as new again.
  db.run(R"sql(
    UPDATE downloads SET hash = NULL
    WHERE batch = ?1 AND hash = ?2 AND place = ?3 AND EXISTS (
      SELECT 1 FROM downloads AS later JOIN batches ON name = later.batch
      WHERE later.id > downloads.id AND later.place = ?3 AND later.hash IS NOT ?2
        AND (name = ?1 OR assignment = (SELECT assignment FROM batches WHERE name = ?1))))sql",
         {batch, hash, origin.place});
  // The update changes nothing. It is there so that a download that is already known returns its id too.
  constexpr const char* kUpsert = R"sql(
    INSERT INTO downloads (batch, hash, place, site) VALUES (?, nullif(?, ''), nullif(?, ''), nullif(?, ''))
    ON CONFLICT DO UPDATE SET batch = batch
    RETURNING id)sql";
  return db.one<DownloadId>(kUpsert, {batch, hash, origin.place, origin.site}).value();
}

std::optional<DownloadId> download_of(Connection& db, SubmissionId id) {
  return db.one<DownloadId>("SELECT min(download) FROM downloaded WHERE submission = ?", {id});
}

bool came_the_same_way(Connection& db, SubmissionId id, DownloadId download) {
  constexpr const char* kQuery = R"sql(
    SELECT 1 FROM downloaded
    JOIN downloads AS its ON its.id = download
    JOIN downloads AS other ON other.id = ?
    WHERE submission = ? AND (its.place = other.place OR its.site = other.site))sql";
  return db.one<bool>(kQuery, {download, id}).has_value();
}

bool has_downloads(Connection& db, const std::string& batch) {
  return db.one<bool>("SELECT 1 FROM downloads WHERE batch = ? LIMIT 1", {batch}).has_value();
}

std::map<std::string, ListedTime> listed_times(Connection& db, DownloadId download) {
  std::map<std::string, ListedTime> times;
  db.each("SELECT student, submitted_at, late FROM listed_times WHERE download = ?", {download}, [&](Row& row) {
    ListedTime& time = times[row.next<std::string>()];
    row.read(time.submitted_at, time.late);
  });
  return times;
}

void put_listed_time(Connection& db, DownloadId download, const std::string& student, const ListedTime& time) {
  db.run("INSERT OR REPLACE INTO listed_times VALUES (?, ?, ?, ?)", {download, student, time.submitted_at, time.late});
}

BatchAnswers batch_answers(Connection& db, const std::string& batch) {
  BatchAnswers answers;
  db.each("SELECT question, answer FROM batch_answers WHERE batch = ?", {batch},
          [&](Row& row) { row.read(answers[row.next<std::string>()]); });
  return answers;
}

void put_batch_answers(Connection& db, const std::string& batch, const BatchAnswers& answers) {
  for (const auto& [question, answer] : answers) {
    if (answer.empty())
      db.run("DELETE FROM batch_answers WHERE batch = ? AND question = ?", {batch, question});
    else
      db.run("INSERT OR REPLACE INTO batch_answers VALUES (?, ?, ?)", {batch, question, answer});
  }
}

BatchMembers batch_members(Connection& db, const std::string& batch) {
  BatchMembers members;
  db.each("SELECT user, problem, submission FROM batch_members WHERE batch = ?", {batch}, [&](Row& row) {
    std::pair<std::string, std::string> whose;
    row.read(whose.first, whose.second);
    row.read(members[whose]);
  });
  return members;
}

void put_member(Connection& db, const std::string& batch, SubmissionId id, DownloadId download) {
  // One that was withdrawn comes back into the batch.
  db.run("UPDATE submissions SET batch = ? WHERE id = ? AND batch IS NULL", {batch, id});
  db.run("INSERT OR IGNORE INTO downloaded VALUES (?, ?)", {download, id});
  db.run(R"sql(
    INSERT INTO batch_members SELECT ?1, user, problem, id FROM submissions WHERE id = ?2
    ON CONFLICT DO UPDATE SET submission = ?2
    WHERE NOT EXISTS (
      SELECT 1 FROM downloaded WHERE downloaded.submission = batch_members.submission AND download > ?3))sql",
         {batch, id, download});
}

void put_students(Connection& db, const std::string& batch, const std::vector<Student>& students, DownloadId download) {
  db.run(R"sql(
    DELETE FROM batch_students WHERE batch = ?1 AND download = ?2 AND handed_in != 'nothing'
    AND NOT EXISTS (SELECT 1 FROM submissions WHERE batch = ?1 AND user = batch_students.user))sql",
         {batch, download});
  // What was unclear in a download for one problem is not settled by work in a download for another.
  for (const Student& student : students)
    db.run(R"sql(
      INSERT INTO batch_students VALUES (?1, ?2, ?3, ?4)
      ON CONFLICT DO UPDATE SET handed_in = ?3, download = ?4
      WHERE ?3 != 'nothing' AND (handed_in = 'nothing' OR coalesce(download, 0) <= ?4)
      AND NOT (handed_in = 'unclear' AND EXISTS (
        SELECT problem FROM downloaded JOIN submissions ON id = submission WHERE download = batch_students.download
        EXCEPT SELECT problem FROM downloaded JOIN submissions ON id = submission WHERE download = ?4
        EXCEPT SELECT problem FROM submissions WHERE batch = ?1 AND user = ?2)))sql",
           {batch, student.id, student.state, download});
}

bool is_in_any_batch(Connection& db, const std::string& user) {
  return db.one<bool>("SELECT 1 FROM batch_students WHERE user = ? LIMIT 1", {user}).has_value();
}

std::optional<std::string> participant_with(Connection& db, const Identity& number) {
  return db.one<std::string>("SELECT user FROM identities WHERE issuer = ? AND subject = ?",
                             {number.issuer, number.subject});
}

std::vector<SubmissionId> submissions_from_download(Connection& db, DownloadId download) {
  return db.all<SubmissionId>(
      "SELECT id FROM downloaded CROSS JOIN submissions ON id = submission WHERE download = ? AND batch IS NOT NULL",
      {download});
}

void withdraw(Connection& db, SubmissionId id) {
  const Submission before = listed_submission(db, id);
  db.run("UPDATE submissions SET batch = NULL, assignment = NULL, removed_assignment = NULL WHERE id = ?", {id});
  db.run("DELETE FROM batch_members WHERE batch = ? AND user = ? AND submission = ?", {before.batch, before.user, id});
  // What it replaced counts again.
  db.run(R"sql(
    INSERT OR IGNORE INTO batch_members SELECT batch, user, problem, id FROM submissions
    WHERE batch = ? AND user = ? AND problem = ?
    ORDER BY id DESC LIMIT 1)sql",
         {before.batch, before.user, before.problem});
}

size_t remove_batch(Connection& db, const std::string& name) {
  const auto assignment = db.one<std::string>("SELECT assignment FROM batches WHERE name = ?", {name});
  // The times that staff gave for the batch go with it.
  const auto with_stated_time =
      db.all<SubmissionId>("SELECT id FROM submissions WHERE batch = ? AND time_stated", {name});
  for (const SubmissionId id : with_stated_time) set_time(db, id, {.late = listed_submission(db, id).late});
  const int64_t withdrawn = db.run(
      "UPDATE submissions SET batch = NULL, assignment = NULL, removed_assignment = NULL WHERE batch = ?", {name});
  db.run("DELETE FROM downloaded WHERE download IN (SELECT id FROM downloads WHERE batch = ?)", {name});
  for (const std::string table : {"batch_members", "batch_students", "downloads"})
    db.run("DELETE FROM " + table + " WHERE batch = ?", {name});
  db.run("DELETE FROM batches WHERE name = ?", {name});
  // It may have been another Moodle assignment's download, whose numbers mean other people.
  db.run("DELETE FROM identities WHERE issuer = ?", {issuer::moodle_batch(name)});
  if (assignment && !assignment_has_batch(db, *assignment))
    db.run("DELETE FROM identities WHERE issuer = ?", {issuer::moodle_assignment(*assignment)});
  return static_cast<size_t>(withdrawn);
}

Strings batches_in_layout(Connection& db, const std::string& assignment, const std::string& layout) {
  return db.all<std::string>("SELECT name FROM batches WHERE assignment = ? AND notes ->> 'layout' = ?",
                             {assignment, layout});
}

bool has_work_elsewhere(Connection& db, const std::string& user, const std::string& batch,
                        const std::optional<std::string>& assignment) {
  constexpr const char* kQuery = R"sql(
    SELECT 1 FROM submissions
    WHERE user = ? AND batch IS NOT ? AND NOT coalesce(assignment = ?, 0)
    LIMIT 1)sql";
  return db.one<bool>(kQuery, {user, batch, assignment}).has_value();
}

void pass_on_assignment(Connection& db, const std::string& batch) {
  db.run("UPDATE submissions SET assignment = (SELECT assignment FROM batches WHERE name = ?1) WHERE batch = ?1",
         {batch});
}

GradedBatch read_batch_notes(Connection& db, const std::string& name) {
  auto batch = from_json<GradedBatch>(db.one<std::string>("SELECT notes FROM batches WHERE name = ?", {name}).value());
  batch.name = name;
  batch.assignment = db.one<std::string>("SELECT assignment FROM batches WHERE name = ?", {name});
  batch.doubts.clear();  // Release 1.0 kept them here.
  return batch;
}

GradedBatch read_batch(Connection& db, const std::string& name, Extras extras,
                       const std::function<void(Submission)>& on_submission) {
  GradedBatch batch = read_batch_notes(db, name);
  batch.students = students_in_batch(db, name);
  for (Doubt& doubt : open_doubts(db))
    if (batch_has_student(db, name, doubt.user)) batch.doubts.push_back(std::move(doubt));
  for (const SubmissionId id : counting_in_batch(db, name)) {
    Submission counting = find_submission(db, id, extras).value();
    append(batch.unmarked, unmarked_in_batch(db, name, counting));
    on_submission(std::move(counting));
  }
  return batch;
}

BatchProgress batch_progress(Connection& db, const std::string& name) {
  BatchProgress progress{.name = name};
  db.each("SELECT created_at, assignment FROM batches WHERE name = ?", {name},
          [&](Row& row) { row.read(progress.created_at, progress.assignment); });
  constexpr const char* kCounts = R"sql(
    SELECT count(*) - count(j.id), count(*) FROM submissions s
    LEFT JOIN jobs j ON j.submission = s.id AND j.kind = 'judge'
    WHERE batch = ?)sql";
  db.each(kCounts, {name}, [&](Row& row) { row.read(progress.done, progress.total); });
  return progress;
}

}  // namespace judge::store
