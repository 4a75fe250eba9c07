#include "judge/classroom/sheets/class_results.hpp"

namespace judge {

Sheet ClassResults::sheet() const {
  if (batch && !has_grades()) return sheet_of(*batch, in_batch, submissions);
  return sheet_of(term, submissions);
}

bool ClassResults::any_is_stale(const std::vector<SubmissionId>& ids) const {
  return std::ranges::any_of(ids, [&](SubmissionId id) { return submissions.brief(id).stale; });
}

std::vector<SubmissionId> counting_in(const Grades& grades) {
  std::vector<SubmissionId> ids;
  for (const Grade& grade : grades.students)
    for (const Grade::Part& part : grade.parts)
      if (part.submission) ids.push_back(*part.submission);
  return ids;
}

}  // namespace judge
