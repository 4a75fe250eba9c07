// Storing the submissions of a batch, of which the course may have seen some before.
#pragma once

#include "judge/service/classes/work_changes.hpp"
#include "judge/service/course.hpp"
#include "judge/store/batches.hpp"

namespace judge {

/// A batch whose entries can all be judged, and whose students are all listed.
struct CheckedBatch {
  Batch batch;
  std::map<std::string, RevisionPtr> revisions;
  Strings hashes;  ///< Of each entry, by the site's name for its student, so that a later match changes nothing.
  Strings labels;  ///< That name, for each entry.
  Hash fingerprint;
};

/// An entry that cannot be judged is added to the skipped ones. Throws an InputError for the teacher's own slips.
CheckedBatch check_batch(Course& course, Batch batch);

/// How many of these entries the batch of that name has already.
size_t entries_known_to(store::Connection& db, const CheckedBatch& work, const std::string& name);

/// Notes the times that a list gives for the download's hand-ins. Entries without one get what was noted before.
void remember_listed_times(store::Connection& db, CheckedBatch& work, store::DownloadId download);

struct StoredWork {
  std::vector<SubmissionId> submissions;  ///< One for each entry.
  Messages warnings;
  WorkChanges changes;
};

/// Stores the entries, whose users are settled, and queues what has no up-to-date verdict. What an earlier reading of
/// the same download made of it, and this one does not, stops counting.
StoredWork store_work(store::Connection& db, const CheckedBatch& work, const std::string& name,
                      store::DownloadId download, Time received_at, std::optional<store::RunnerId> runner);

}  // namespace judge
