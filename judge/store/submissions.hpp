#pragma once

#include "judge/model/query.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

/// How an entry came in.
struct Intake {
  Time received_at;
  std::optional<std::string> batch;
  std::optional<Hash> key;  ///< No two submissions have the same.
  bool time_stated = false;
};

/// Adds the user too, if they are new. It inherits the marks that they have for the same files.
SubmissionId add_submission(Connection& db, const Entry& entry, const Intake& intake);
std::optional<SubmissionId> submission_with_key(Connection& db, const Hash& key);
/// Frees its intake key, so that a new submission can have it.
void forget_key(Connection& db, SubmissionId id);

/// Gives a submission to another user, as when its student turns out to be them.
void reassign(Connection& db, SubmissionId id, const std::string& user);

struct Timing {
  std::optional<Time> submitted_at;
  bool late = false;
  bool stated = false;  ///< By staff.
};
/// For what is learnt of a hand-in only after it was stored.
void set_time(Connection& db, SubmissionId id, const Timing& timing);

/// Makes it the submission's current judgement.
void add_judgement(Connection& db, SubmissionId id, const Judgement& judgement);

/// On the current judgement.
void set_feedback(Connection& db, SubmissionId id, const Feedback& feedback);

struct Explained {
  Judgement judgement;
  Feedback feedback;
};
/// The newest of the submission's judgements that has feedback.
std::optional<Explained> last_explained(Connection& db, SubmissionId id);

/// Its files are as `add_sound_files` gives them, so they are not for judging.
std::optional<Submission> find_submission(Connection& db, SubmissionId id, Extras extras = {});
/// For readers: a damaged file is left out, with a warning, so that the rest of a class can still be read.
void add_sound_files(Connection& db, Submission& submission);
/// All of them, or a DamageError.
Files files_of(Connection& db, SubmissionId id);
/// Whether these are the files that were handed in.
bool has_files(Connection& db, SubmissionId id, const Files& files);
/// Equal for submissions with the same files, whatever their names.
std::string contents_of(Connection& db, SubmissionId id);

/// Without reading its tests. It must exist.
ListedSubmission listed_submission(Connection& db, SubmissionId id);

}  // namespace judge::store
