#include "judge/service/problems/verifying.hpp"

#include "judge/service/problems/verify.hpp"
#include "judge/service/problems/whereabouts.hpp"
#include "judge/service/rights.hpp"

namespace judge {

Verification verify_in_course(Course& course, const Viewer& viewer, const std::string& id,
                              const OnProgress& on_progress) {
  require(viewer, Action::ReadSecrets);
  whereabouts_of(course, id);
  try {
    course.publisher.current(id);  // So that the version is that of the files.
  } catch (const InputError& error) {
    if (error.refusal != Refusal::BrokenProblem) throw;  // Verifying finds that too.
  }
  PastVerification made{.version = version_of_problem(course, id), .at = course.clock()};
  const ReadableProblem files{course, id};
  Verification& report = made.report;
  report = verify(course, viewer, files.path(), on_progress);
  report.problem = id;
  for (Messages* messages : {&report.errors, &report.warnings, &report.notes})
    for (Message& message : *messages) message = files.in_authors_terms(message);
  if (may(viewer, Action::SetWork))
    course.database.write([&](store::Connection& db) { store::set_verification(db, id, made); });
  return report;
}

void start_verifying(Course& course, const Viewer& viewer, const std::string& id) {
  require(viewer, Action::SetWork);
  whereabouts_of(course, id);
  if (course.problem_verifications.state_of(id).running) return;
  course.problem_verifications.start(id, viewer.user, [&course, viewer, id](const OnProgress& on_progress) {
    verify_in_course(course, viewer, id, on_progress);
  });
}

Verifying verifying_of(Course& course, const Viewer& viewer, const std::string& id) {
  require(viewer, Action::ReadSecrets);
  whereabouts_of(course, id);
  const ProblemTasks::State task = course.problem_verifications.state_of(id);
  Verifying verifying{.running = task.running, .done = task.done, .total = task.total};
  if (!task.failure.empty()) verifying.error = task.failure;
  verifying.last = course.database.read([&](store::Connection& db) { return store::find_verification(db, id); });
  verifying.outdated = verifying.last && verifying.last->version != version_of_problem(course, id);
  return verifying;
}

}  // namespace judge
