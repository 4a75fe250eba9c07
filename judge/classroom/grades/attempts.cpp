#include "judge/classroom/grades/attempts.hpp"

#include "judge/classroom/assignments/deadlines.hpp"
#include "judge/classroom/grades/decisions_in_force.hpp"

namespace judge {
namespace {

/// Work without a time of hand-in dates from its import. But it never sorts after work that was imported later and that
/// staff gave a time.
std::vector<const Submission*> oldest_first(const std::string& problem, const Coursework& work) {
  std::vector<const Submission*> submissions;
  for (const Submission& submission : work.submissions)
    if (submission.problem == problem) submissions.push_back(&submission);

  std::ranges::sort(submissions, std::greater{}, &Submission::id);
  std::map<SubmissionId, Time> times;
  Time earliest_stated = Time::max();  // Among those that were received after the one at hand.
  for (const Submission* submission : submissions) {
    const Time time = submission->submitted_at.value_or(std::min(submission->received_at, earliest_stated));
    times[submission->id] = time;
    if (submission->time_stated) earliest_stated = std::min(earliest_stated, time);
  }
  const auto time_and_id = [&](const Submission* submission) {
    return std::pair{times.at(submission->id), submission->id};
  };
  std::ranges::sort(submissions, {}, time_and_id);
  return submissions;
}

bool has_more_time(const std::vector<Decision>& decisions) {
  const Decision* extension = extension_in(decisions);
  if (!extension) return false;
  const bool is_of_no_length = extension->extra && *extension->extra == Period{};
  return !is_of_no_length;
}

/// How many times the late penalty applies.
int64_t periods_late(const Submission& submission, const Assignment& assignment, const Coursework& work,
                     int64_t slip_days) {
  if (!submission.submitted_at) {
    // A course site's late mark does not say how late, and the site knows nothing of extensions or slip days.
    const bool is_late = submission.late && slip_days == 0 && !has_more_time(work.decisions);
    return is_late ? 1 : 0;
  }
  const auto own_due = deadlines_of(assignment, work.decisions).due;
  if (!own_due) return 0;
  const Time due = later(*own_due, calendar_days(slip_days), assignment.zone);
  const Time time = *submission.submitted_at - assignment.grace;
  if (time <= due) return 0;
  return assignment.late_period ? periods_begun(due, time, *assignment.late_period, assignment.zone) : 1;
}

/// One that has no verdict yet does.
bool uses_an_attempt(const Submission& submission) { return submission.judgement.verdict != Verdict::JE; }

/// Numbers a student's attempts, oldest first. What they submitted to the judge itself was checked against the limit
/// then, so imported work gets only the attempts that this leaves.
class AttemptCounter {
 public:
  AttemptCounter(const Coursework& work, const std::vector<const Submission*>& all, std::optional<int64_t> allowed)
      : contents_{work.contents}, allowed_{allowed} {
    for (const Submission* submission : all)
      if (!submission->batch && uses_an_attempt(*submission)) ++reserved_;
  }

  /// Counts it and returns its number; empty if it is beyond the limit.
  std::optional<int64_t> count(const Submission& submission) {
    const bool is_imported = submission.batch.has_value();
    const auto content = contents_.find(submission.id);
    const bool has_content = content != contents_.end();
    if (is_imported) {
      // A second download repeats the work of the first, which is no new attempt.
      if (has_content && number_by_content_.contains(content->second)) return number_by_content_.at(content->second);
      if (allowed_ && used_ + reserved_ >= *allowed_) return {};
    }
    if (!uses_an_attempt(submission)) return used_ + 1;
    if (!is_imported) --reserved_;
    ++used_;
    if (has_content) number_by_content_[content->second] = used_;
    return used_;
  }
  [[nodiscard]] int64_t used() const { return used_; }

 private:
  const std::map<SubmissionId, std::string>& contents_;
  std::optional<int64_t> allowed_;
  std::map<std::string, int64_t> number_by_content_;
  int64_t used_ = 0;
  int64_t reserved_ = 0;  ///< For the submissions that were not imported, and that are still to be counted.
};

/// One without a score counts as full marks, since it may yet get them. In a tie, one with a score wins.
bool is_better(const Candidate& one, const Candidate& other) {
  if (std::abs(one.worth() - other.worth()) > kTolerance) return one.worth() > other.worth();
  return one.share && !other.share;
}

}  // namespace

std::optional<Candidate> Attempts::kept_at(SubmissionId id, double share) const {
  for (Candidate candidate : candidates) {
    if (candidate.submission->id != id) continue;
    candidate.share = share_with_marks(candidate.submission->judgement, share);
    candidate.kept = true;
    return candidate;
  }
  return {};
}

Attempts attempts_at(const std::string& problem, const Assignment& assignment, const Coursework& work,
                     int64_t slip_days) {
  const Deadlines deadlines = deadlines_of(assignment, work.decisions);
  Attempts attempts;
  std::vector<const Submission*> in_time;
  for (const Submission* submission : oldest_first(problem, work)) {
    const std::optional<Time> time = submission->submitted_at;
    if (time && phase_of(assignment, deadlines, *time) == Phase::Closed)
      attempts.after_close.push_back(submission->id);
    else
      in_time.push_back(submission);
  }

  AttemptCounter counter{work, in_time, attempts_allowed(assignment, work.decisions)};
  for (const Submission* submission : in_time) {
    const std::optional<int64_t> number = counter.count(*submission);
    if (!number) {
      attempts.over_limit.push_back(submission->id);
      continue;
    }
    const int64_t periods = periods_late(*submission, assignment, work, slip_days);
    const Candidate& candidate = attempts.candidates.emplace_back(
        Candidate{.submission = submission,
                  .number = *number,
                  .late = periods > 0,
                  .penalty_percent = std::min(100.0, static_cast<double>(periods) * assignment.late_percent),
                  .share = submission->judgement.share()});
    if (!attempts.by_judging || assignment.count == Pick::Latest || is_better(candidate, *attempts.by_judging))
      attempts.by_judging = candidate;
  }

  attempts.used = counter.used();
  attempts.counted = attempts.by_judging;
  for (const Decision& keep : work.decisions) {
    if (keep.kind != DecisionKind::Keep || keep.undone_at || !keep.submission) continue;
    const std::optional<Candidate> kept = attempts.kept_at(*keep.submission, *keep.share);
    if (!kept) continue;
    attempts.kept.push_back(*kept);
    if (is_better(*kept, *attempts.counted)) attempts.counted = kept;
  }
  return attempts;
}

}  // namespace judge
