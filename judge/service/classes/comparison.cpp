#include "judge/service/classes/comparison.hpp"

namespace judge {

Comparable WorkToCompare::with(const EarlierWork& earlier) const {
  std::vector<const Submission*> submissions;
  submissions.reserve(chosen.size());
  for (const Submission& submission : chosen) submissions.push_back(&submission);
  Comparable work = earlier.with(std::move(submissions));
  for (const Submission& submission : others) work.earlier.push_back(&submission);
  return work;
}

WorkToCompare read_work_to_compare(Backend& backend, Filter filter) {
  WorkToCompare work;
  std::optional<std::string> user = std::exchange(filter.user, std::nullopt);
  if (user) {  // A name or an address stands for the id that their submissions have.
    const Page own = backend.list({.user = user, .limit = 1});
    work.warnings = own.warnings;
    if (!own.submissions.empty()) user = own.submissions.front().user;
  }
  const std::optional<SubmissionId> only = std::exchange(filter.id, std::nullopt);
  if (filter.pick == Pick::All) filter.pick = Pick::Latest;

  std::vector<SubmissionId> ids;
  for (const Submission& listed : backend.list(filter).submissions) ids.push_back(listed.id);
  if (only && !contains(ids, *only)) ids.push_back(*only);
  for (const SubmissionId id : ids) {
    Submission submission = backend.show(id, {.files = true, .tests = false});
    append(work.warnings, submission.warnings);
    const bool is_chosen = (!user || submission.user == *user) && (!only || id == *only);
    if (is_chosen)
      work.chosen.push_back(std::move(submission));
    else
      work.others.push_back(std::move(submission));
  }
  return work;
}

}  // namespace judge
