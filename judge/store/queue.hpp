// The queue of jobs. A job is leased to a worker, and stays here until its result is stored in the same transaction
// that removes it. So a job whose worker dies comes back, and a result that comes too late finds no lease.
#pragma once

#include "judge/model/submission.hpp"
#include "judge/store/presence.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

enum class JobKind : uint8_t {
  Judge,
  Feedback,
  DryRun,  ///< Judges for a rejudge that only reports, so the result does not become the submission's.
};
constexpr auto names_of(JobKind) { return std::array{"judge", "feedback", "trial"}; }

enum class Priority : uint8_t { Single, Batch, Rejudge, Feedback };

struct NewJob {
  JobKind kind = JobKind::Judge;
  SubmissionId submission = 0;
  Hash revision;
  std::string cause;
  bool force = false;
  Priority priority = Priority::Single;
  std::string owner;  ///< Within a priority, owners take turns.
  std::optional<RunnerId> runner;
};

/// For feedback on its current judgement.
NewJob feedback_job(const Submission& submission, std::optional<RunnerId> runner);

struct LeasedJob {
  int64_t id = 0;
  std::string lease;
  JobKind kind = JobKind::Judge;
  SubmissionId submission = 0;
  Hash revision;
  std::string cause;
  bool force = false;
  int64_t attempts = 0, failures = 0;
  std::vector<TestResult> tests;  ///< From before it was set aside.
};

/// A submission has one job of a kind: an earlier one gives way, and its result will be refused. The new one is
/// as urgent and as thorough as either.
int64_t enqueue(Connection& db, NewJob job);

struct WithdrawnJob {
  std::optional<RunnerId> runner;
};
/// Removes the submission's job of that kind, if it has one. Its result will be refused.
std::optional<WithdrawnJob> withdraw_job(Connection& db, SubmissionId id, JobKind kind);

/// Of every kind. Returns those of the submissions that had one, in order.
std::vector<SubmissionId> remove_jobs_of(Connection& db, const std::vector<SubmissionId>& ids);

/// Empty for any language.
using AmongLanguages = std::optional<Strings>;
/// For a query, in which null stands for any.
std::optional<std::string> languages_as_json(const AmongLanguages& among);

/// Of the jobs that are reserved for `runner`; with none, of those left to the daemon.
bool has_ready_job(Connection& db, std::optional<RunnerId> runner, Time moment, const AmongLanguages& among = {});
std::optional<LeasedJob> lease_next(Connection& db, std::optional<RunnerId> runner, RunnerId holder, Time moment,
                                    Time until, const AmongLanguages& among = {});
void renew_lease(Connection& db, int64_t job, const std::string& lease, Time until);

/// Empty if the lease is no longer the job's.
std::optional<LeasedJob> find_leased(Connection& db, int64_t job, const std::string& lease);
void remove_job(Connection& db, int64_t job);
/// Makes it wait again, until `not_before` at least.
void put_back(Connection& db, int64_t job, const std::string& lease, bool failed, Time not_before);

/// Who waits for a daemon's slot, as seen from a job that holds one.
struct Contention {
  bool is_single = false;    ///< The job itself is a single submission.
  bool more_urgent = false;  ///< One of a higher priority.
  bool other_user = false;   ///< Another's single submission.
};
Contention contention_for(Connection& db, int64_t job, Time moment, const AmongLanguages& among);
/// Puts it back with its results so far. A single submission goes behind another user's, with all of its owner's.
void set_aside(Connection& db, int64_t job, const std::string& lease, const std::vector<TestResult>& tests);

/// The runners that hold a lease or a reservation.
std::vector<RunnerId> runners_with_jobs(Connection& db);
bool has_expired_lease(Connection& db, Time moment);
/// Frees what has expired, and all that the dead held. Their single submissions are reserved for `heir`.
void recover_jobs(Connection& db, const std::vector<RunnerId>& dead, Time moment, std::optional<RunnerId> heir = {});
/// The submissions that wait to be judged by it.
std::vector<SubmissionId> reserved_for(Connection& db, RunnerId runner);
size_t live_jobs_of(Connection& db, const std::string& owner);

/// The revision that a submission is waiting to be judged against, if it is.
std::optional<Hash> queued_revision(Connection& db, SubmissionId id);

struct QueueSize {
  size_t queued = 0, running = 0;
};
/// Without feedback, which waits for idle moments.
QueueSize queue_size(Connection& db);

/// Those of the submissions that still have a job of this kind.
std::vector<SubmissionId> unfinished(Connection& db, const std::vector<SubmissionId>& ids, JobKind kind);
/// Reserves the jobs of these submissions, where nobody else has.
void adopt_jobs(Connection& db, const std::vector<SubmissionId>& ids, RunnerId runner);

}  // namespace judge::store
