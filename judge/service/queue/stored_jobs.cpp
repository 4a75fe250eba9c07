#include "judge/service/queue/stored_jobs.hpp"

#include <fmt/core.h>
#include "judge/model/marks.hpp"
#include "judge/service/course/record.hpp"
#include "judge/service/submissions/kept_feedback.hpp"
#include "judge/store/marks.hpp"
#include "judge/store/record.hpp"
#include "judge/store/rejudges.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

/// Call it before the judgement is stored.
void note_rejudged_score(store::Connection& db, SubmissionId id, const Judgement& judgement) {
  const std::optional<std::string> by = store::who_rejudges(db, id);
  if (!by) return;
  const ListedSubmission before = store::listed_submission(db, id);
  if (shown_score(before.judgement.score) == shown_score(judgement.score)) return;
  RecordEntry entry = entry_about(before, fmt::format("rejudged submission {} from {} to {}", id,
                                                      total_text(before.judgement.score, /*excused=*/false),
                                                      total_text(judgement.score, /*excused=*/false)));
  entry.by = *by;
  entry.at = now();
  store::add_to_record(db, entry);
}

/// For a job that has had its short slice at least. A single submission gets a long one.
bool is_slice_over(const store::Contention& contention, Millis held_for, bool others_wait) {
  if (!contention.is_single) return contention.more_urgent || others_wait;
  return held_for >= StoredJobs::kLongSlice && (contention.other_user || others_wait);
}

/// The marks are read only now, so that none is lost that was given while the job ran.
Judgement with_given_marks(store::Connection& db, const Job& job, Judgement judgement) {
  std::vector<ManualPart> parts;
  if (job.task.revision) {
    parts = job.task.revision->rules.task.manual;
  } else {
    // A JE for want of the revision. The parts stay as they were, since a kept mark may still count with them.
    const Judgement before = store::listed_submission(db, job.submission).judgement;
    parts = parts_of(before);
    if (!parts.empty()) judgement.max_score = before.max_score;
  }
  if (parts.empty()) return judgement;
  return with_marks(std::move(judgement), marks_for(parts, store::given_marks(db, job.submission)));
}

}  // namespace

using namespace std::chrono_literals;
using store::Connection;

StoredJobs::StoredJobs(store::Database& database, Catalog& catalog, Options options,
                       std::function<void(SubmissionId)> on_ended)
    : database_{database},
      catalog_{catalog},
      options_{std::move(options)},
      on_ended_{std::move(on_ended)},
      presence_{database.file().parent_path() / "processes.lock"} {}

std::optional<store::RunnerId> StoredJobs::runner() const {
  if (options_.daemon) return {};
  return presence_.id();
}

std::map<Verdict, uint64_t> StoredJobs::verdicts_given() const {
  const std::scoped_lock lock{mutex_};
  return verdicts_given_;
}

std::optional<Job> StoredJobs::take(const store::AmongLanguages& among) {
  while (database_.read([&](Connection& db) { return store::has_ready_job(db, runner(), now(), among); })) {
    const auto leased = database_.write([&](Connection& db) {
      return store::lease_next(db, runner(), presence_.id(), now(), now() + options_.lease, among);
    });
    if (!leased) break;
    Job job{.id = leased->id, .lease = leased->lease, .submission = leased->submission};
    try {
      load(job, *leased);
      return job;
    } catch (const std::exception& error) {
      fail(job, error.what());
      on_ended_(job.submission);
    }
  }
  return {};
}

void StoredJobs::load(Job& job, const store::LeasedJob& leased) {
  if (leased.kind == store::JobKind::Feedback)
    job.kind = ExplainJob{};
  else
    job.kind = JudgeJob{.live = leased.kind == store::JobKind::Judge};
  job.task.revision = catalog_.revision(leased.revision);
  if (leased.attempts > kMaxAttempts) throw std::runtime_error{"the judge died each time that it ran this"};

  Submission submission =
      database_.read([&](Connection& db) { return store::find_submission(db, job.submission).value(); });
  job.task.language = submission.language;
  job.task.files = database_.read([&](Connection& db) { return store::files_of(db, job.submission); });
  if (auto* explaining = std::get_if<ExplainJob>(&job.kind))
    explaining->judgement = std::move(submission.judgement);
  else if (!leased.force)
    job.task.reusable = std::move(submission.judgement.tests);
  append(job.task.reusable, leased.tests);
}

void StoredJobs::finish(const Job& job, JobResult result) {
  if (const auto* feedback = std::get_if<Feedback>(&result))
    store_result(job, *feedback);
  else
    store_result(job, std::get<Judgement>(std::move(result)));
}

void StoredJobs::store_result(const Job& job, Judgement judgement) {
  const bool stored = database_.write([&](Connection& db) {
    const auto leased = store::find_leased(db, job.id, job.lease);
    if (!leased) return false;
    judgement = with_given_marks(db, job, std::move(judgement));
    judgement.revision = leased->revision;
    judgement.cause = leased->cause;
    judgement.judged_at = now();
    store::remove_job(db, job.id);
    if (leased->kind == store::JobKind::Judge) note_rejudged_score(db, job.submission, judgement);
    store::settle_rejudges(db, job.submission, leased->kind, judgement);
    if (leased->kind != store::JobKind::Judge) return false;
    add_judgement_with_feedback(db, job.submission, judgement, job.task.revision.get(),
                                options_.daemon ? Renewal::All : Renewal::Awaited);
    return true;
  });
  const std::scoped_lock lock{mutex_};
  if (stored) ++verdicts_given_[*judgement.verdict];
}

void StoredJobs::store_result(const Job& job, const Feedback& feedback) {
  database_.write([&](Connection& db) {
    if (!store::find_leased(db, job.id, job.lease)) return;
    store::remove_job(db, job.id);
    store::set_feedback(db, job.submission, feedback);
  });
}

void StoredJobs::fail(const Job& job, const std::string& reason) {
  const auto leased = database_.read([&](Connection& db) { return store::find_leased(db, job.id, job.lease); });
  if (!leased) return;
  if (leased->failures + 1 >= kMaxFailures) {
    give_up(job, reason);
    return;
  }
  const Time again = now() + (options_.daemon ? 1s : 0s);
  database_.write([&](Connection& db) { store::put_back(db, job.id, job.lease, /*failed=*/true, again); });
}

void StoredJobs::give_up(const Job& job, const std::string& reason) {
  const std::string submission = "submission " + std::to_string(job.submission);
  if (job.is<ExplainJob>()) {
    if (options_.log) options_.log(submission + " gets no feedback: " + reason);
    store_result(job, Feedback{.note = kNotLookedInto});
    return;
  }
  if (options_.log) options_.log(submission + " ends as JE: " + reason);
  const double max_score = job.task.revision ? job.task.revision->rules.scoring.points : 0;
  store_result(job, Judgement{.verdict = Verdict::JE, .max_score = max_score, .message = reason});
}

void StoredJobs::put_back(const Job& job, Millis delay) {
  database_.write([&](Connection& db) { store::put_back(db, job.id, job.lease, /*failed=*/false, now() + delay); });
}

bool StoredJobs::should_give_way(const Job& job, const TimeSlice& slice, bool others_wait) {
  const Millis held_for = now() - slice.began;
  if (!options_.daemon || held_for < kShortSlice) return false;
  return database_.read([&](Connection& db) {
    const store::Contention contention = store::contention_for(db, job.id, now(), slice.among);
    if (!is_slice_over(contention, held_for, others_wait)) return false;
    const auto leased = store::find_leased(db, job.id, job.lease);
    return leased && slice.tests.size() > leased->tests.size();
  });
}

void StoredJobs::set_aside(const Job& job, const std::vector<TestResult>& tests) {
  database_.write([&](Connection& db) { store::set_aside(db, job.id, job.lease, tests); });
}

Strings StoredJobs::lost(const std::map<std::string, int64_t>& jobs) {
  return database_.read([&](Connection& db) {
    Strings leases;
    for (const auto& [lease, job] : jobs)
      if (!store::find_leased(db, job, lease)) leases.push_back(lease);
    return leases;
  });
}

void StoredJobs::renew(const std::map<std::string, int64_t>& jobs) {
  database_.write([&](Connection& db) {
    for (const auto& [lease, job] : jobs) store::renew_lease(db, job, lease, now() + options_.lease);
  });
}

bool StoredJobs::recover() {
  std::vector<store::RunnerId> dead;
  std::vector<store::RunnerId> suspended;
  for (const store::RunnerId other : database_.read(store::runners_with_jobs)) {
    if (!presence_.is_alive(other))
      dead.push_back(other);
    else if (presence_.is_suspended(other))
      suspended.push_back(other);
  }
  const bool lease_expired = database_.read([](Connection& db) { return store::has_expired_lease(db, now()); });
  if (dead.empty() && suspended.empty() && !lease_expired) return false;
  database_.write([&](Connection& db) {
    store::recover_jobs(db, dead, now(), runner());
    // A suspended command takes the rest back when it goes on. Its single submission stays its own unless a daemon
    // judges it, so that it is inherited if the command is killed after all.
    for (const store::RunnerId other : suspended)
      store::recover_jobs(db, {other}, now(), options_.daemon ? std::nullopt : std::optional{other});
  });
  return true;
}

}  // namespace judge
