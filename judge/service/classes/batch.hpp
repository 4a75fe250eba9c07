#pragma once

#include "judge/model/account.hpp"
#include "judge/model/grade.hpp"
#include "judge/service/course.hpp"
#include "judge/store/batches.hpp"

namespace judge {

struct QueuedBatch {
  std::string name;
  std::vector<SubmissionId> submissions;
};

/// Stores a class's work and queues what has no up-to-date verdict, all or nothing. An entry that cannot be judged is
/// added to the skipped ones; one that the batch already has is not stored twice. The batch remembers the `answers`.
QueuedBatch queue_batch(Course& course, const Viewer& viewer, Batch batch, const store::BatchAnswers& answers = {});

/// Those of the stored batch that this one names, or whose download it is.
store::BatchAnswers remembered_answers(Course& course, const Viewer& viewer, const Batch& batch);

/// What `queue_batch` would make of it, with submissions that have no id and no verdict. Warns of what it would do to
/// the work that is there. Stores nothing.
GradedBatch preview_batch(Course& course, const Viewer& viewer, Batch batch);

BatchProgress batch_progress(Course& course, const Viewer& viewer, const std::string& name);
/// Newest first.
std::vector<BatchProgress> list_batches(Course& course, const Viewer& viewer);

/// Its submissions stay, and count for nothing.
Removal remove_batch(Course& course, const Viewer& viewer, const std::string& name, bool dry_run);

/// Throws an InputError that suggests the nearest name.
std::string known_batch(store::Connection& db, const std::string& name);

}  // namespace judge
