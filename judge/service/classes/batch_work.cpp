#include "judge/service/classes/batch_work.hpp"

#include <fmt/core.h>

#include <set>

#include "judge/classroom/downloads/moodle.hpp"
#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/course/settings.hpp"
#include "judge/service/names.hpp"
#include "judge/service/submissions/entries.hpp"
#include "judge/service/submissions/hand_in_times.hpp"
#include "judge/service/submissions/kept_feedback.hpp"
#include "judge/store/batches.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

using store::Connection;

Hash hash_of_entry(const Entry& entry) {
  Strings parts{entry.user, entry.problem, entry.language, entry.submitted_at ? format_time(*entry.submitted_at) : ""};
  for (const File& file : entry.files) append(parts, {file.name, file.bytes});
  return hash_of_parts(parts);
}

Hash intake_key(const std::string& batch, const Hash& entry) { return hash_of_parts({"batch", batch, entry}); }

/// A job that an interrupted command left behind may be for the problem as it was before an edit.
bool needs_judging(Connection& db, SubmissionId known, const Revision& revision) {
  if (const auto queued = store::queued_revision(db, known)) return !store::judge_alike(db, *queued, revision.hash);
  const Judgement judgement = store::listed_submission(db, known).judgement;
  return judgement.verdict == Verdict::JE || !store::judge_alike(db, judgement.revision, revision.hash) ||
         has_outdated_feedback(db, known, revision);
}

WorkChanges withdraw_replaced(Connection& db, const Batch& batch, store::DownloadId download,
                              const std::vector<SubmissionId>& current) {
  std::set<std::string> graded;
  std::set<std::string> other_attempts;
  for (const Entry& entry : batch.entries) graded.insert(entry.paths.begin(), entry.paths.end());
  for (const Skipped& file : batch.skipped)
    if (file.other_attempt) other_attempts.insert(file.path);
  WorkChanges withdrawn;
  const std::set<SubmissionId> kept{current.begin(), current.end()};
  for (const SubmissionId id : store::submissions_from_download(db, download)) {
    if (kept.contains(id)) continue;
    const Submission earlier = store::listed_submission(db, id);
    const auto has_path_in = [&](const std::set<std::string>& paths) {
      return std::ranges::any_of(earlier.paths, [&](const std::string& path) { return paths.contains(path); });
    };
    const bool other_problem = !batch.problems.empty() && !contains(batch.problems, earlier.problem);
    const bool not_asked_for = other_problem || has_path_in(other_attempts);
    if (not_asked_for && !has_path_in(graded)) continue;
    store::withdraw(db, id);
    withdrawn.push_back({.kind = WorkChange::Kind::Withdrawn, .before = earlier});
  }
  return withdrawn;
}

/// Says what has taken the place of each of the batch's `earlier` members, unless that has only gone to another user.
void add_successors(Connection& db, const store::BatchMembers& earlier, const std::string& name, Attempt attempt,
                    StoredWork& stored) {
  if (earlier.empty()) return;
  const store::BatchMembers members = store::batch_members(db, name);
  const std::set<SubmissionId> in_download{stored.submissions.begin(), stored.submissions.end()};
  std::map<SubmissionId, size_t> places;
  for (size_t i = 0; i < stored.changes.size(); ++i) places[stored.changes[i].before.id] = i;
  const auto kind = attempt == Attempt::Best ? WorkChange::Kind::Followed : WorkChange::Kind::Replaced;
  for (const auto& [whose, id] : earlier) {
    const auto member = members.find(whose);
    if (member == members.end() || member->second == id || !in_download.contains(member->second)) continue;
    if (places.contains(id))
      stored.changes[places.at(id)].successor = member->second;
    else
      stored.changes.push_back({.kind = kind, .before = store::listed_submission(db, id), .successor = member->second});
  }
}

void give_to_user(Connection& db, SubmissionId id, const std::string& user, WorkChanges& changes) {
  const Submission before = store::listed_submission(db, id);
  if (before.user == user) return;
  store::reassign(db, id, user);
  changes.push_back({.kind = WorkChange::Kind::Moved, .before = before, .new_user = user});
}

/// Throws an InputError if it cannot be judged.
void add_checked_entry(Course& course, Entry entry, const std::optional<Assignment>& assignment, CheckedBatch& work) {
  if (assignment && !contains(assignment->problems(), entry.problem))
    throw InputError{entry.problem + " is not part of " + assignment->name};
  RevisionPtr& revision = work.revisions[entry.problem];
  if (!revision) revision = course.publisher.current(entry.problem);
  Entry checked = checked_entry(course, *revision, entry.with_files());
  work.hashes.push_back(hash_of_entry(checked));
  work.labels.push_back(checked.user);
  // The check may have cleaned the name of a file.
  if (entry.spooled_files && entry.spooled_files() == checked.files) {
    checked.files = Files{};
    checked.spooled_files = std::move(entry.spooled_files);
  }
  work.batch.entries.push_back(std::move(checked));
}

/// These are no part of the hashes: the same work comes with a list one time, and without it the next.
void add_times(std::map<std::string, Student>& students, Batch& batch) {
  for (Entry& entry : batch.entries) {
    if (!students.contains(entry.user)) students[entry.user] = {.id = entry.user};
    const Student& student = students.at(entry.user);
    if (!entry.submitted_at) entry.submitted_at = student.submitted_at;
    if (student.late) entry.late = true;
  }
}

/// Whether a new download shows that the student has gone back to this work, since the same source brought other work
/// that this download no longer has.
bool is_handed_in_again(Connection& db, SubmissionId known, const Entry& entry, store::DownloadId download,
                        const std::set<SubmissionId>& in_download) {
  const Submission old = store::listed_submission(db, known);
  if (!old.batch) return false;
  Filter filter{.user = old.user, .problem = old.problem, .assignment = old.assignment, .limit = 1};
  if (!old.assignment) filter.batch = old.batch;
  const Submission latest = store::query(db, filter).submissions.at(0);
  if (entry.submitted_at && latest.submitted_at && *entry.submitted_at <= *latest.submitted_at) return false;
  return !in_download.contains(latest.id) && store::came_the_same_way(db, latest.id, download) &&
         !store::has_files(db, latest.id, entry.read_files());
}

/// Lets work that a student has gone back to be stored as a new submission, which is then their latest.
void forget_work_handed_in_again(Connection& db, const CheckedBatch& work, const std::string& name,
                                 store::DownloadId download) {
  if (!store::submissions_from_download(db, download).empty()) return;
  std::set<SubmissionId> in_download;
  struct LastEntry {
    const Entry* entry = nullptr;
    std::optional<SubmissionId> stored_as;
  };
  std::map<std::pair<std::string, std::string>, LastEntry> by_user_and_problem;
  for (size_t i = 0; i < work.hashes.size(); ++i) {
    const Entry& entry = work.batch.entries[i];
    const auto known = store::submission_with_key(db, intake_key(name, work.hashes[i]));
    if (known) in_download.insert(*known);
    by_user_and_problem[{entry.user, entry.problem}] = {.entry = &entry, .stored_as = known};
  }
  for (const auto& [whose, last] : by_user_and_problem)
    if (last.stored_as && is_handed_in_again(db, *last.stored_as, *last.entry, download, in_download))
      store::forget_key(db, *last.stored_as);
}

/// The assignment that the batch is for, if any. Throws an InputError if the work would be from before it opens.
std::optional<Assignment> checked_assignment_of(Course& course, const Batch& batch) {
  if (!batch.assignment) return {};
  Assignment assignment = course.database.read(
      [&](Connection& db) { return known_assignment(db, Viewer::local(), *batch.assignment, course.clock()); });
  if (batch.at && !assignment.has_opened(*batch.at))
    throw InputError{fmt::format("{} is before {} opens, at {}; check the date",
                                 format_local_time(*batch.at, assignment.zone), assignment.name,
                                 format_local_time(*assignment.opens, assignment.zone))};
  return assignment;
}

std::map<std::string, Student> students_by_checked_id(std::vector<Student> students) {
  std::map<std::string, Student> by_id;
  for (Student& student : students) {
    if (!is_valid_name(student.id)) continue;
    student.id = checked_name("student's id", student.id);
    const std::string id = student.id;
    by_id[id] = std::move(student);
  }
  return by_id;
}

}  // namespace

CheckedBatch check_batch(Course& course, Batch batch) {
  std::string& name = batch.name ? *batch.name : batch.suggested_name;
  name = checked_name("batch's name", name);
  check_hand_in_time(batch.at, course.clock(), read_settings(course).zone);
  const std::optional<Assignment> assignment = checked_assignment_of(course, batch);
  if (assignment) batch.assignment = assignment->name;
  std::map<std::string, Student> students = students_by_checked_id(std::exchange(batch.students, {}));

  std::vector<Entry> entries = std::exchange(batch.entries, {});
  // A student can name a file after any problem, so a broken one stops the batch only if the teacher chose it.
  const bool students_chose = batch.problems.empty() && !batch.download.empty();
  CheckedBatch work{.batch = std::move(batch)};
  work.batch.entries.reserve(entries.size());
  for (Entry& entry : entries) {
    RevisionPtr& revision = work.revisions[entry.problem];
    if (!revision && !students_chose) revision = course.publisher.current(entry.problem);
    const std::string user = entry.user;
    const Strings paths = entry.paths.empty() ? Strings{user + "/" + entry.problem} : entry.paths;
    try {
      add_checked_entry(course, std::move(entry), assignment, work);
    } catch (const InputError& error) {
      for (const std::string& path : paths) work.batch.skipped.push_back({path, message_of(error)});
      if (students.contains(user)) students[user].state = HandIn::Unclear;
    }
  }
  add_times(students, work.batch);
  work.batch.students.reserve(students.size());
  for (auto& [id, student] : students) work.batch.students.push_back(std::move(student));
  work.fingerprint = hash_of_parts(work.hashes);
  return work;
}

size_t entries_known_to(Connection& db, const CheckedBatch& work, const std::string& name) {
  return static_cast<size_t>(std::ranges::count_if(work.hashes, [&](const Hash& entry) {
    return store::submission_with_key(db, intake_key(name, entry)).has_value();
  }));
}

void remember_listed_times(Connection& db, CheckedBatch& work, store::DownloadId download) {
  const std::map<std::string, store::ListedTime> known = store::listed_times(db, download);
  for (const Student& student : work.batch.students) {
    if (!student.submitted_at) continue;
    // A later list may tell of newer work than the download has. With the deadline, it can only correct the zone.
    const auto first = known.find(student.id);
    if (first == known.end() || (work.batch.assignment && student.late == first->second.late &&
                                 abs(*student.submitted_at - first->second.submitted_at) <= kWidestZoneGap))
      store::put_listed_time(db, download, student.id, {.submitted_at = *student.submitted_at, .late = student.late});
  }
  for (size_t i = 0; i < work.labels.size(); ++i) {
    Entry& entry = work.batch.entries[i];
    const auto listed = known.find(work.labels[i]);
    if (entry.submitted_at || listed == known.end()) continue;
    entry.submitted_at = listed->second.submitted_at;
    if (listed->second.late) entry.late = true;
  }
}

StoredWork store_work(Connection& db, const CheckedBatch& work, const std::string& name, store::DownloadId download,
                      Time received_at, std::optional<store::RunnerId> runner) {
  const Batch& batch = work.batch;
  forget_work_handed_in_again(db, work, name, download);
  const store::BatchMembers earlier = store::batch_members(db, name);
  StoredWork stored;
  std::vector<SubmissionId>& ids = stored.submissions;
  for (size_t i = 0; i < batch.entries.size(); ++i) {
    const Entry entry = batch.entries[i].with_files();
    const Revision& revision = *work.revisions.at(entry.problem);
    const Hash key = intake_key(name, work.hashes[i]);
    const auto known = store::submission_with_key(db, key);
    const store::Intake intake{.received_at = received_at, .batch = name, .key = key};
    const SubmissionId id = known ? *known : store::add_submission(db, entry, intake);
    if (known) {
      for (const File& file : entry.files) store::add_content(db, file.bytes);  // In case they were damaged.
      give_to_user(db, id, entry.user, stored.changes);
      date_known_work(db, id, entry, batch.assignment.has_value(), received_at);
    }
    if (!known || needs_judging(db, id, revision))
      store::enqueue(db, {.submission = id,
                          .revision = revision.hash,
                          .cause = known ? "rejudge" : "batch",
                          .priority = store::Priority::Batch,
                          .owner = name,
                          .runner = runner});
    store::put_member(db, name, id, download);
    ids.push_back(id);
  }
  append(stored.changes, withdraw_replaced(db, batch, download, ids));
  add_successors(db, earlier, name, batch.attempt, stored);
  store::pass_on_assignment(db, name);
  for (size_t i = 0; i < ids.size(); ++i)
    share_time_with_copies(db, ids[i], batch.entries[i].with_files(), received_at);
  if (batch.at) stored.warnings = state_time(db, ids, download, *batch.at);
  if (runner) store::adopt_jobs(db, ids, *runner);
  return stored;
}

}  // namespace judge
