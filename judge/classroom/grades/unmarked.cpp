#include "judge/classroom/grades/unmarked.hpp"

namespace judge {
namespace {

/// With full points for each part that is not marked yet.
double worth_at_best(Candidate candidate) {
  const Judgement& judgement = candidate.submission->judgement;
  if (judgement.max_score > 0) *candidate.share += unmarked_points(judgement) / judgement.max_score;
  return candidate.worth();
}

/// Those of which the one that is worth most counts.
std::vector<Candidate> contenders_among(const Attempts& attempts, Pick count) {
  std::vector<Candidate> contenders = attempts.kept;
  if (count == Pick::Latest)
    contenders.push_back(*attempts.by_judging);
  else
    append(contenders, attempts.candidates);
  return contenders;
}

}  // namespace

std::vector<Unmarked> unmarked_attempts(const Assignment& assignment, const Coursework& work,
                                        const Candidate& counted) {
  if (!counted.share) return {};
  if (awaits_marks(counted.submission->judgement)) return {unmarked_in(*counted.submission, /*counts=*/true)};
  if (std::ranges::none_of(work.submissions, awaits_marks, &Submission::judgement)) return {};

  // With every slip day, since a mark can make it worth spending them.
  const Attempts attempts = attempts_at(counted.submission->problem, assignment, work, work.slip_days);
  std::vector<Unmarked> unmarked;
  for (const Candidate& other : contenders_among(attempts, assignment.count)) {
    const Submission& submission = *other.submission;
    const bool is_listed = std::ranges::count(unmarked, submission.id, &Unmarked::submission) > 0;
    if (is_listed || !awaits_marks(submission.judgement)) continue;
    if (worth_at_best(other) > counted.worth() + kTolerance)
      unmarked.push_back(unmarked_in(submission, /*counts=*/false));
  }
  std::ranges::sort(unmarked, std::greater{}, &Unmarked::submission);
  return unmarked;
}

}  // namespace judge
