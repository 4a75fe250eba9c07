#include "judge/service/batch.hpp"

#include <set>

#include "judge/classroom/matching.hpp"
#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/assignments.hpp"
#include "judge/service/query.hpp"
#include "judge/service/submit.hpp"
#include "judge/store/batches.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/submissions.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

using store::Connection;

/// A batch whose entries can all be judged, and whose students are all listed.
struct Vetted {
  Batch batch;
  std::map<std::string, RevisionPtr> revisions;
  Strings hashes;  ///< Of each entry, by the site's name for its student, so that a later match changes nothing.
  Hash fingerprint;
};

Hash hash_of_entry(const Entry& entry) {
  Strings parts{entry.user, entry.problem, entry.language, entry.submitted_at ? format_time(*entry.submitted_at) : ""};
  for (const File& file : entry.files) append(parts, {file.name, file.bytes});
  return hash_of_parts(parts);
}

Vetted vet_batch(Course& course, Batch batch) {
  std::string& name = batch.name ? *batch.name : batch.suggested_name;
  name = checked_name("batch's name", name);
  for (User& user : batch.roster) user.id = checked_name("id on the roster", user.id);
  std::map<std::string, Student> students;
  for (Student& student : batch.students)
    if (is_valid_name(student.id)) students[checked_name("", student.id)] = std::move(student);

  std::optional<Assignment> assignment;
  if (batch.assignment) {
    assignment = course.database.read(
        [&](Connection& db) { return known_assignment(db, Viewer::local(), *batch.assignment, course.clock()); });
    batch.assignment = assignment->name;
  }

  Vetted vetted_batch;
  for (Entry& entry : std::exchange(batch.entries, {})) {
    RevisionPtr& revision = vetted_batch.revisions[entry.problem];
    if (!revision) revision = course.catalog.current(entry.problem);
    const std::string user = entry.user;
    const Strings paths = entry.paths.empty() ? Strings{user + "/" + entry.problem} : entry.paths;
    try {
      if (assignment && !contains(assignment->problems(), entry.problem))
        throw InputError{entry.problem + " is not part of " + assignment->name};
      const Entry& fit = batch.entries.emplace_back(vetted(course, *revision, std::move(entry)));
      vetted_batch.hashes.push_back(hash_of_entry(fit));
      students.try_emplace(fit.user);
    } catch (const InputError& error) {
      for (const std::string& path : paths) batch.skipped.push_back({path, error.what()});
      if (students.contains(user)) students[user].state = HandIn::Unclear;
    }
  }
  batch.students.clear();
  for (auto& [id, student] : students) batch.students.emplace_back(std::move(student)).id = id;
  vetted_batch.fingerprint = hash_of_parts(vetted_batch.hashes);
  vetted_batch.batch = std::move(batch);
  return vetted_batch;
}

std::string name_for(Connection& db, const Vetted& work) {
  // The work of one assignment never moves to another.
  const auto rival = [&](const std::string& batch) {
    const auto own = store::has_batch(db, batch) ? store::read_batch_notes(db, batch).assignment : std::nullopt;
    return work.batch.assignment && own != work.batch.assignment ? own : std::nullopt;
  };
  if (const auto other = work.batch.name ? rival(*work.batch.name) : std::nullopt)
    throw InputError{"the batch " + *work.batch.name + " is for " + *other + "; choose another name",
                     Refusal::Conflict};
  if (work.batch.name) return *work.batch.name;
  for (std::string& same : store::batches_with_fingerprint(db, work.fingerprint))
    if (!rival(same)) return std::move(same);
  std::string name = work.batch.suggested_name;
  for (int number = 2; store::has_batch(db, name); ++number)
    name = work.batch.suggested_name + "-" + std::to_string(number);
  return name;
}

/// Settles the batch's name and who everyone is, and renames the entries' users to that. Stores nothing.
GradedBatch settle(Connection& db, Vetted& work) {
  Batch& batch = work.batch;
  Matching matching = match_students(batch.students, batch.roster, store::all_users(db));
  GradedBatch settled{name_for(db, work),         batch.layout,  batch.problems,  {}, {},
                      std::move(matching.doubts), batch.skipped, batch.assignment};
  std::set<std::string> present;
  for (const Student& student : batch.students) {
    const User& user = matching.users.at(student.id);
    settled.students.push_back({.id = user.id, .name = user.name, .aliases = user.aliases, .state = student.state});
    present.insert(user.id);
  }
  for (const User& user : batch.roster)
    if (!present.contains(user.id))
      settled.students.push_back({.id = user.id, .name = user.name, .state = HandIn::Nothing});
  for (Entry& entry : batch.entries) entry.user = matching.users.at(entry.user).id;
  return settled;
}

/// A job that an interrupted command left behind may be for the problem as it was before an edit.
bool needs_judging(Connection& db, SubmissionId known, const Revision& revision) {
  if (const auto queued = store::queued_revision(db, known)) return !store::judge_alike(db, *queued, revision.hash);
  const Judgement judgement = store::listed_submission(db, known).judgement;
  return judgement.verdict == Verdict::JE || !store::judge_alike(db, judgement.revision, revision.hash);
}

Hash intake_key(const std::string& batch, const Hash& entry) { return hash_of_parts({"batch", batch, entry}); }

/// A few late files add to what was noted of the batch; the whole class again replaces that.
void keep_earlier_notes(Connection& db, const Vetted& work, GradedBatch& settled) {
  if (!store::has_batch(db, settled.name)) return;
  const GradedBatch before = store::read_batch_notes(db, settled.name);
  for (const std::string& problem : before.problems)
    if (!contains(settled.problems, problem)) settled.problems.push_back(problem);
  const auto is_known = [&](const Hash& entry) {
    return store::submission_with_key(db, intake_key(settled.name, entry)).has_value();
  };
  if (std::ranges::any_of(work.hashes, is_known)) return;
  std::set<std::string> seen;
  for (const Skipped& file : settled.skipped) seen.insert(file.path);
  for (const Entry& entry : work.batch.entries) seen.insert(entry.paths.begin(), entry.paths.end());
  std::ranges::copy_if(before.skipped, std::back_inserter(settled.skipped),
                       [&](const Skipped& file) { return !seen.contains(file.path); });
  std::ranges::copy_if(before.doubts, std::back_inserter(settled.doubts), [&](const Doubt& doubt) {
    return !std::ranges::count(settled.students, doubt.user, &Student::id);
  });
}

std::string known_batch(Connection& db, const std::string& name) {
  if (store::has_batch(db, name)) return name;
  throw InputError{"there is no batch `" + name + "`; " + suggest(name, store::batch_names(db)), Refusal::NotFound};
}

}  // namespace

GradedBatch preview_batch(Course& course, Batch batch) {
  Vetted work = vet_batch(course, std::move(batch));
  GradedBatch settled = course.database.read([&](Connection& db) { return settle(db, work); });
  for (const Entry& entry : work.batch.entries)
    settled.submissions.push_back({.user = entry.user,
                                   .problem = entry.problem,
                                   .language = entry.language,
                                   .batch = settled.name,
                                   .assignment = settled.assignment,
                                   .submitted_at = entry.submitted_at,
                                   .received_at = now(),
                                   .late = entry.late,
                                   .paths = entry.paths});
  return settled;
}

QueuedBatch queue_batch(Course& course, Batch batch) {
  course.require_room();
  Vetted work = vet_batch(course, std::move(batch));
  course.dispatcher.recover();
  const auto runner = course.dispatcher.runner();
  QueuedBatch queued = course.database.write([&](Connection& db) {
    GradedBatch settled = settle(db, work);
    keep_earlier_notes(db, work, settled);
    for (const User& user : work.batch.roster) store::put_user(db, user);
    store::put_batch(db, settled, work.fingerprint, work.batch.attempt);

    QueuedBatch made{settled.name};
    for (size_t i = 0; i < work.batch.entries.size(); ++i) {
      const Entry& entry = work.batch.entries[i];
      const Revision& revision = *work.revisions.at(entry.problem);
      const Hash key = intake_key(made.name, work.hashes[i]);
      const auto known = store::submission_with_key(db, key);
      const SubmissionId id = known ? *known : store::add_submission(db, entry, {course.clock(), made.name, key});
      if (known) store::reassign(db, id, entry.user);
      if (!known || needs_judging(db, id, revision))
        store::enqueue(db, {.submission = id,
                            .revision = revision.hash,
                            .cause = known ? "rejudge" : "batch",
                            .priority = store::Priority::Batch,
                            .owner = made.name,
                            .runner = runner});
      store::put_member(db, made.name, id);
      made.submissions.push_back(id);
    }
    store::pass_on_assignment(db, made.name);
    if (runner) store::adopt_jobs(db, made.submissions, *runner);
    return made;
  });
  course.dispatcher.make_way();
  return queued;
}

GradedBatch read_batch(Course& course, const std::string& name, Extras extras) {
  GradedBatch batch =
      course.database.read([&](Connection& db) { return store::read_batch(db, known_batch(db, name), extras); });
  for (Submission& submission : batch.submissions) bring_up_to_date(course, submission);
  return batch;
}

BatchProgress batch_progress(Course& course, const std::string& name) {
  return course.database.read([&](Connection& db) { return store::batch_progress(db, known_batch(db, name)); });
}

std::vector<BatchProgress> list_batches(Course& course) {
  return course.database.read([](Connection& db) {
    std::vector<BatchProgress> all;
    for (const std::string& name : store::batch_names(db)) all.push_back(store::batch_progress(db, name));
    return all;
  });
}

}  // namespace judge
