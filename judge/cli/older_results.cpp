#include "judge/cli/older_results.hpp"

#include "judge/classroom/grades/term.hpp"
#include "judge/model/errors.hpp"

namespace judge::cli {

ClassResults results_from_older_routes(http::Remote& remote, const ResultsRequest& request) {
  ClassResults results;
  http::Fields query;
  if (request.options.files) query["source"] = "1";

  Strings assignments = request.assignments;
  if (request.batch) {
    GradedBatch& batch = results.batch.emplace(remote.get<GradedBatch>({"batches", *request.batch}, query));
    results.in_batch.reserve(batch.submissions.size());
    for (Submission& submission : std::exchange(batch.submissions, {})) {
      results.in_batch.push_back(submission.id);
      results.submissions.put(std::move(submission));
    }
    if (batch.assignment && !request.of_batch) assignments.push_back(*batch.assignment);
  }

  if (request.options.no_lower) query["no_lower"] = "1";
  std::vector<Grades> all;
  all.reserve(assignments.size());
  for (const std::string& name : assignments) {
    if (std::ranges::count(assignments, name) > 1) throw InputError{name + " is named twice; name each once"};
    Grades& grades = all.emplace_back(remote.get<Grades>({"assignments", name, "grades"}, query));
    for (Submission& submission : std::exchange(grades.submissions, {})) results.submissions.put(std::move(submission));
  }
  results.settings = settings_of(remote);
  results.term = term_of(std::move(all), results.settings);
  return results;
}

Settings settings_of(http::Remote& remote) {
  try {
    return remote.get<Settings>({"course"});
  } catch (const InputError& error) {
    if (error.refusal != Refusal::NotFound) throw;
    return {};
  }
}

}  // namespace judge::cli
