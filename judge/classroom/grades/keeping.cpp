#include "judge/classroom/grades/keeping.hpp"

#include "judge/classroom/grades/attempts.hpp"

namespace judge {

std::vector<Decision> keeps_for(const Assignment& assignment, const Coursework& work) {
  std::vector<Decision> keeps;
  for (const Assignment::Part& part : assignment.parts) {
    const Attempts attempts = attempts_at(part.problem, assignment, work, work.slip_days);
    if (!attempts.counted || !attempts.counted->share) continue;
    double highest = attempts.counted->worth();
    std::optional<Decision> keep;
    for (const PublishedMark& mark : work.published) {
      const auto published = attempts.kept_at(mark.submission, mark.share);
      if (!published || published->worth() <= highest + kTolerance) continue;
      highest = published->worth();
      keep = {.assignment = assignment.name,
              .user = work.user.id,
              .kind = DecisionKind::Keep,
              .problem = part.problem,
              .score = shown_score(highest * part.points),
              .submission = mark.submission,
              .share = mark.share,
              .reason = "published on " + format_local_time(mark.at, assignment.zone)};
    }
    if (keep) keeps.push_back(*keep);
  }
  return keeps;
}

std::vector<PublishedMark> marks_in(const Grade& grade, const Coursework& work, Time moment) {
  std::vector<PublishedMark> marks;
  if (!grade.total) return marks;
  for (const Grade::Part& part : grade.parts) {
    if (!part.judged || part.overruled || part.kept) continue;
    const Submission& counted = *std::ranges::find(work.submissions, *part.submission, &Submission::id);
    marks.push_back({.submission = counted.id, .share = *share_of_tests(counted.judgement), .at = moment});
  }
  return marks;
}

}  // namespace judge
