#include "judge/service/batch.hpp"

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/submit.hpp"
#include "judge/store/batches.hpp"
#include "judge/store/problems.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

using store::Connection;

Hash hash_of_entry(const Entry& entry) {
  Strings parts{entry.user, entry.problem, entry.language};
  for (const File& file : entry.files) append(parts, {file.name, file.bytes});
  return hash_of_parts(parts);
}

std::string name_for(Connection& db, const Batch& batch, const Hash& fingerprint) {
  if (batch.name) return *batch.name;
  if (auto same = store::batch_with_fingerprint(db, fingerprint)) return *same;
  std::string name = batch.suggested_name;
  for (int number = 2; store::has_batch(db, name); ++number) name = batch.suggested_name + "-" + std::to_string(number);
  return name;
}

void set_aside_unfit(Course& course, Batch& batch, std::map<std::string, RevisionPtr>& revisions) {
  std::vector<Entry> fit;
  for (Entry& entry : batch.entries) {
    RevisionPtr& revision = revisions[entry.problem];
    if (!revision) revision = course.catalog.current(entry.problem);
    const std::string origin = entry.origin.empty() ? entry.user + "/" + entry.problem : entry.origin;
    try {
      fit.push_back(vetted(course, *revision, std::move(entry)));
    } catch (const InputError& error) {
      batch.skipped.push_back({origin, error.what()});
    }
  }
  batch.entries = std::move(fit);
}

/// A job that an interrupted command left behind may be for the problem as it was before an edit.
bool needs_judging(Connection& db, SubmissionId known, const Revision& revision) {
  if (const auto queued = store::queued_revision(db, known)) return !store::judge_alike(db, *queued, revision.hash);
  const Judgement judgement = store::listed_submission(db, known).judgement;
  return judgement.verdict == Verdict::JE || !store::judge_alike(db, judgement.revision, revision.hash);
}

std::string known_batch(Connection& db, const std::string& name) {
  if (store::has_batch(db, name)) return name;
  throw InputError{"there is no batch `" + name + "`; " + suggest(name, store::batch_names(db)), Refusal::NotFound};
}

}  // namespace

QueuedBatch queue_batch(Course& course, Batch batch) {
  std::string& name = batch.name ? *batch.name : batch.suggested_name;
  name = checked_name("batch's name", name);
  course.require_room();
  std::map<std::string, RevisionPtr> revisions;
  set_aside_unfit(course, batch, revisions);
  Strings hashes;
  for (const Entry& entry : batch.entries) hashes.push_back(hash_of_entry(entry));
  const Hash fingerprint = hash_of_parts(hashes);

  course.dispatcher.recover();
  const auto runner = course.dispatcher.runner();
  QueuedBatch queued = course.database.write([&](Connection& db) {
    QueuedBatch made{name_for(db, batch, fingerprint)};
    store::put_batch(db, made.name, fingerprint, batch.skipped);
    for (size_t i = 0; i < batch.entries.size(); ++i) {
      const Entry& entry = batch.entries[i];
      const Revision& revision = *revisions.at(entry.problem);
      const Hash key = hash_of_parts({"batch", made.name, hashes[i]});
      const auto known = store::submission_with_key(db, key);
      const SubmissionId id = known ? *known : store::add_submission(db, entry, {now(), made.name, key});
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
    if (runner) store::adopt_jobs(db, made.submissions, *runner);
    return made;
  });
  course.dispatcher.wake();
  return queued;
}

GradedBatch read_batch(Course& course, const std::string& name) {
  return course.database.read([&](Connection& db) { return store::read_batch(db, known_batch(db, name)); });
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
