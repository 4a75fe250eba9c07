#include "judge/service/classes/batch.hpp"

#include <fmt/core.h>

#include <set>

#include "judge/classroom/downloads/sites.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/grade_moves.hpp"
#include "judge/service/classes/batch_work.hpp"
#include "judge/service/classes/class_lists.hpp"
#include "judge/service/classes/settled_matches.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/names.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/batches.hpp"
#include "judge/store/users.hpp"

namespace judge {
namespace {

using store::Connection;

/// The assignment that a stored batch is for, if this work is for another. Work never moves between them.
std::optional<std::string> other_assignment_of(Connection& db, const std::string& name, const Batch& batch) {
  if (!batch.assignment || !store::has_batch(db, name)) return {};
  auto own = store::read_batch_notes(db, name).assignment;
  if (own == batch.assignment) return {};
  return own;
}

/// One download can be graded for one problem today, and for another tomorrow.
bool is_for_other_problems(Connection& db, const std::string& name, const Batch& batch) {
  const Strings before = store::read_batch_notes(db, name).problems;
  return !before.empty() && !batch.problems.empty() &&
         std::ranges::find_first_of(before, batch.problems) == before.end();
}

/// The batches that this download would be read into again, newest first.
Strings batches_of_same_download(Connection& db, const Batch& batch) {
  Strings names = store::batches_with_download(db, batch.download);
  std::erase_if(names, [&](const std::string& name) {
    return is_for_other_problems(db, name, batch) || other_assignment_of(db, name, batch);
  });
  return names;
}

bool has_most_entries(Connection& db, const CheckedBatch& work, const std::string& name) {
  return entries_known_to(db, work, name) > work.hashes.size() / 2;
}

std::string name_for(Connection& db, const CheckedBatch& work) {
  const Batch& batch = work.batch;
  if (batch.name) {
    if (const auto other = other_assignment_of(db, *batch.name, batch))
      throw InputError{"the batch " + *batch.name + " is for " + *other + "; choose another name", Refusal::Conflict};
    return *batch.name;
  }
  Strings earlier = batches_of_same_download(db, batch);
  append(earlier, store::batches_with_fingerprint(db, work.fingerprint));
  // Release 1.0 did not note which download a batch was.
  if (!store::has_downloads(db, batch.suggested_name) && has_most_entries(db, work, batch.suggested_name))
    earlier.push_back(batch.suggested_name);
  for (const std::string& same : earlier)
    if (!other_assignment_of(db, same, batch)) return same;
  std::string name = batch.suggested_name;
  for (int number = 2; store::has_batch(db, name); ++number) name = batch.suggested_name + "-" + std::to_string(number);
  return name;
}

/// Two students of a download can turn out to be one user.
std::vector<Student> students_as_users(const Batch& batch, const Matching& matching) {
  std::vector<Student> students;
  students.reserve(std::max(batch.students.size(), batch.roster.size()));
  std::map<std::string, size_t> places;
  const auto add = [&](const User& user, HandIn state) {
    if (!places.contains(user.id)) {
      places[user.id] = students.size();
      students.push_back(
          {.id = user.id, .name = user.name, .aliases = user.aliases, .state = state, .section = user.section});
    }
    Student& student = students[places.at(user.id)];
    if (student.state == HandIn::Nothing || state == HandIn::Unclear) student.state = state;
  };
  std::set<std::string> with_work;
  for (const Entry& entry : batch.entries) with_work.insert(matching.users.at(entry.user).id);
  for (const Student& student : batch.students) {
    const User& user = matching.users.at(student.id);
    if (!student.left_out || !with_work.contains(user.id)) add(user, student.state);
  }
  for (const User& user : batch.roster) add(user, HandIn::Nothing);
  return students;
}

/// One user under two labels, with work for one problem under each: which is the newer, nothing says.
void flag_double_hand_ins(Batch& batch, const Matching& matching) {
  std::map<std::pair<std::string, std::string>, const Entry*> first;
  std::set<std::string> doubles;
  for (const Entry& entry : batch.entries) {
    const std::string& user = matching.users.at(entry.user).id;
    const std::pair whose{user, entry.problem};
    first.try_emplace(whose, &entry);
    const Entry& other = *first.at(whose);
    if (other.user == entry.user || doubles.contains(entry.user) || other.read_files() == entry.read_files()) continue;
    doubles.insert(entry.user);
    batch.warnings.emplace_back(fmt::format("{} handed in {} both as {} and as {}; leave one of them out", user,
                                            entry.problem, other.user, entry.user),
                                Remedy::SkipFiles);
  }
  for (Student& student : batch.students)
    if (doubles.contains(student.id)) student.state = HandIn::Unclear;
}

/// Settles the batch's name and who everyone is, and renames the entries' users to that. Stores only the users, and
/// what staff have said of them.
GradedBatch settle(Connection& db, const Course& course, const Viewer& viewer, CheckedBatch& work) {
  if (!work.batch.matches.empty()) require(viewer, Action::ManageUsers);
  Batch& batch = work.batch;
  GradedBatch settled{.name = name_for(db, work),
                      .layout = batch.layout,
                      .problems = batch.problems,
                      .skipped = batch.skipped,
                      .assignment = batch.assignment};
  if (!settled.assignment && store::has_batch(db, settled.name))
    settled.assignment = store::read_batch_notes(db, settled.name).assignment;
  take_in_class_list(db, course, viewer, batch);
  Matching matching = identify_class(db, course, viewer, batch, settled);
  for (RecordEntry& entry : settle_matches(db, batch.matches, matching)) {
    entry.subject = settled.assignment.value_or(settled.name);
    put_on_record(db, course, viewer, std::move(entry));
  }
  flag_double_hand_ins(batch, matching);
  settled.warnings = batch.warnings;
  for (const std::string& earlier : store::batches_with_download(db, batch.download))
    if (const auto other = other_assignment_of(db, earlier, batch))
      settled.warnings.emplace_back(fmt::format("this download counts for {} too, as the batch {}", *other, earlier));
  settled.students = students_as_users(batch, matching);
  settled.doubts = std::move(matching.doubts);
  for (Entry& entry : batch.entries) entry.user = matching.users.at(entry.user).id;
  return settled;
}

/// A few late files add to what was noted of the batch; the whole class again replaces that.
void keep_earlier_notes(Connection& db, const CheckedBatch& work, GradedBatch& settled) {
  if (!store::has_batch(db, settled.name)) return;
  const GradedBatch before = store::read_batch_notes(db, settled.name);
  for (const std::string& problem : before.problems)
    if (!contains(settled.problems, problem)) settled.problems.push_back(problem);
  if (entries_known_to(db, work, settled.name) > 0) return;
  std::set<std::string> seen;
  for (const Skipped& file : settled.skipped) seen.insert(file.path);
  for (const Entry& entry : work.batch.entries) seen.insert(entry.paths.begin(), entry.paths.end());
  std::ranges::copy_if(before.skipped, std::back_inserter(settled.skipped),
                       [&](const Skipped& file) { return !seen.contains(file.path); });
}

store::DownloadOrigin origin_of(const Batch& batch) {
  const bool is_from_course_site = std::ranges::count(all_sites(), batch.layout, &Site::name) > 0;
  return {.place = batch.place, .site = is_from_course_site ? batch.layout : ""};
}

StoredWork store_download(Connection& db, const Course& course, CheckedBatch& work, const GradedBatch& settled,
                          std::optional<store::RunnerId> runner) {
  store::put_batch(db, settled, work.fingerprint, work.batch.attempt);
  const store::DownloadId download = store::put_download(db, settled.name, work.batch.download, origin_of(work.batch));
  remember_listed_times(db, work, download);
  StoredWork stored = store_work(db, work, settled.name, download, course.clock(), runner);
  store::put_students(db, settled.name, settled.students, download);
  return stored;
}

/// Finds out by storing the work, so the transaction must be a dry run.
void warn_of_changes_to_batch(Connection& db, const Course& course, CheckedBatch& work, GradedBatch& settled) {
  if (!store::has_batch(db, settled.name)) return;
  if (contains(store::batches_with_download(db, work.batch.download), settled.name))
    settled.warnings.emplace_back("this download was graded before, as the batch " + settled.name +
                                  "; what is found in it now takes the place of what was found then");
  const StoredWork stored = store_download(db, course, work, settled, /*runner=*/{});
  append(settled.warnings, warnings_before(db, stored.changes));
}

RecordEntry grading_entry(const GradedBatch& settled, const Batch& batch) {
  std::string what = fmt::format("graded a download with {} as the batch {}",
                                 counted(batch.entries.size(), "submission"), settled.name);
  if (!batch.roster.empty()) what += ", with a roster of " + counted(batch.roster.size(), "student");
  if (batch.at) what += ", as handed in at " + format_local_time(*batch.at, "UTC");
  return {.kind = RecordKind::Grade, .subject = settled.assignment.value_or(settled.name), .what = what};
}

RecordEntry batch_removal_entry(const Removal& removal, const std::string& assignment) {
  const std::string what =
      fmt::format("removed the batch {}, and kept its {}", removal.name, counted(removal.submissions, "submission"));
  return {.kind = RecordKind::Grade, .subject = assignment.empty() ? removal.name : assignment, .what = what};
}

}  // namespace

std::string known_batch(Connection& db, const std::string& name) {
  if (store::has_batch(db, name)) return name;
  throw InputError{"there is no batch `" + name + "`; " + suggest(name, store::batch_names(db)), Refusal::NotFound};
}

GradedBatch preview_batch(Course& course, const Viewer& viewer, Batch batch) {
  require(viewer, Action::GradeBatches);
  CheckedBatch work = check_batch(course, std::move(batch));
  GradedBatch settled = course.database.dry_run([&](Connection& db) {
    GradedBatch found = settle(db, course, viewer, work);
    warn_of_changes_to_batch(db, course, work, found);
    return found;
  });
  settled.submissions.reserve(work.batch.entries.size());
  for (const Entry& entry : work.batch.entries)
    settled.submissions.push_back({.user = entry.user,
                                   .problem = entry.problem,
                                   .language = entry.language,
                                   .batch = settled.name,
                                   .assignment = settled.assignment,
                                   .submitted_at = entry.submitted_at ? entry.submitted_at : work.batch.at,
                                   .received_at = now(),
                                   .late = entry.late,
                                   .paths = entry.paths});
  return settled;
}

store::BatchAnswers remembered_answers(Course& course, const Viewer& viewer, const Batch& batch) {
  require(viewer, Action::GradeBatches);
  return course.database.read([&](Connection& db) {
    const Strings names =
        batch.name ? Strings{checked_name("batch's name", *batch.name)} : batches_of_same_download(db, batch);
    return names.empty() ? store::BatchAnswers{} : store::batch_answers(db, names.front());
  });
}

QueuedBatch queue_batch(Course& course, const Viewer& viewer, Batch batch, const store::BatchAnswers& answers) {
  require(viewer, Action::GradeBatches);
  course.require_writable_disk();
  CheckedBatch work = check_batch(course, std::move(batch));
  course.dispatcher.recover();
  const auto runner = course.dispatcher.runner();
  QueuedBatch queued = course.database.write([&](Connection& db) {
    GradedBatch settled = settle(db, course, viewer, work);
    put_on_record(db, course, viewer, grading_entry(settled, work.batch));
    keep_earlier_notes(db, work, settled);
    StoredWork stored = store_download(db, course, work, settled, runner);
    store::put_batch_answers(db, settled.name, answers);
    for (RecordEntry& entry : entries_about(db, stored.changes, settled.name)) {
      entry.subject = settled.assignment.value_or(settled.name);
      put_on_record(db, course, viewer, std::move(entry));
    }
    append(stored.warnings, warnings_after(db, stored.changes));
    append(settled.warnings, stored.warnings);
    if (!stored.warnings.empty()) store::put_batch(db, settled, work.fingerprint, work.batch.attempt);
    return QueuedBatch{settled.name, std::move(stored.submissions)};
  });
  course.dispatcher.wake_and_preempt_feedback();
  return queued;
}

BatchProgress batch_progress(Course& course, const Viewer& viewer, const std::string& name) {
  require(viewer, Action::ReadGrades);
  return course.database.read([&](Connection& db) { return store::batch_progress(db, known_batch(db, name)); });
}

std::vector<BatchProgress> list_batches(Course& course, const Viewer& viewer) {
  require(viewer, Action::ReadGrades);
  return course.database.read([](Connection& db) {
    std::vector<BatchProgress> all;
    for (const std::string& name : store::batch_names(db)) all.push_back(store::batch_progress(db, name));
    return all;
  });
}

Removal remove_batch(Course& course, const Viewer& viewer, const std::string& name, bool dry_run) {
  require(viewer, Action::GradeBatches);
  const auto remove = [&](Connection& db) {
    Removal removal{.name = known_batch(db, name), .dry_run = dry_run};
    const std::string assignment = store::read_batch_notes(db, removal.name).assignment.value_or("");
    keep_comments_as_they_are_shown(db, assignment);
    removal.moves = grades_moved_by(db, {.assignment = assignment},
                                    [&] { removal.submissions = store::remove_batch(db, removal.name); });
    put_on_record(db, course, viewer, batch_removal_entry(removal, assignment));
    put_on_record(db, course, viewer, removal.moves, "by removing the batch " + removal.name);
    return removal;
  };
  return dry_run ? course.database.dry_run(remove) : course.database.write(remove);
}

}  // namespace judge
