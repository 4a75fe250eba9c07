#pragma once

#include "judge/model/batch.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

bool has_batch(Connection& db, const std::string& name);
Strings batches_with_fingerprint(Connection& db, const Hash& fingerprint);
Strings batches_with_download(Connection& db, const Hash& download);
/// Newest first.
Strings batch_names(Connection& db);

/// Adds it or updates it. Its submissions are added one by one, and then its students.
void put_batch(Connection& db, const GradedBatch& batch, const Hash& fingerprint, Attempt attempt);

/// Rises with each folder or archive that is new to its batch.
using DownloadId = int64_t;
struct DownloadOrigin {
  Hash place;
  std::string site;  ///< Empty for a teacher's own folders.
};
/// Returns the id of the batch's download with that hash, or adds one. It always adds one if the hash is empty, or if
/// another download for this batch or its assignment has come from the same path since.
DownloadId put_download(Connection& db, const std::string& batch, const Hash& hash, const DownloadOrigin& origin);
/// The first download in which the submission was found.
std::optional<DownloadId> download_of(Connection& db, SubmissionId id);
/// Whether it was found in a download from the same place, or from the same course site.
bool came_the_same_way(Connection& db, SubmissionId id, DownloadId download);
bool has_downloads(Connection& db, const std::string& batch);

struct ListedTime {
  Time submitted_at;
  bool late = false;
};
/// What lists have said of the download's hand-ins, by its own names for the students.
std::map<std::string, ListedTime> listed_times(Connection& db, DownloadId download);
void put_listed_time(Connection& db, DownloadId download, const std::string& student, const ListedTime& time);

/// By the key of their question.
using BatchAnswers = std::map<std::string, std::string>;
BatchAnswers batch_answers(Connection& db, const std::string& batch);
/// An empty answer takes the earlier one away. Those to other questions stay.
void put_batch_answers(Connection& db, const std::string& batch, const BatchAnswers& answers);

/// By user and problem.
using BatchMembers = std::map<std::pair<std::string, std::string>, SubmissionId>;
BatchMembers batch_members(Connection& db, const std::string& batch);
/// Makes a submission the one that counts for its user and problem, unless one from a later download does.
void put_member(Connection& db, const std::string& batch, SubmissionId id, DownloadId download);
/// Their users must exist. A student whom only an earlier import of the same download found leaves the batch.
void put_students(Connection& db, const std::string& batch, const std::vector<Student>& students, DownloadId download);
bool is_in_any_batch(Connection& db, const std::string& user);
/// Whom a participant's number in a batch or an assignment stands for.
std::optional<std::string> participant_with(Connection& db, const Identity& number);

/// Leaves out those that have been withdrawn.
std::vector<SubmissionId> submissions_from_download(Connection& db, DownloadId download);
/// The submission stays, and is no longer part of its batch and assignment.
void withdraw(Connection& db, SubmissionId id);
/// Withdraws its submissions, and returns how many those are.
size_t remove_batch(Connection& db, const std::string& name);
Strings batches_in_layout(Connection& db, const std::string& assignment, const std::string& layout);
/// Whether the user has a submission that is neither in the batch nor for the assignment.
bool has_work_elsewhere(Connection& db, const std::string& user, const std::string& batch,
                        const std::optional<std::string>& assignment);

/// Gives the batch's assignment to all of its submissions.
void pass_on_assignment(Connection& db, const std::string& batch);

/// Without its students, doubts and submissions.
GradedBatch read_batch_notes(Connection& db, const std::string& name);
/// Its submissions are not in it: they go to `on_submission`, one at a time.
GradedBatch read_batch(Connection& db, const std::string& name, Extras extras,
                       const std::function<void(Submission)>& on_submission);
BatchProgress batch_progress(Connection& db, const std::string& name);

}  // namespace judge::store
