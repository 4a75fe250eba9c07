#include "judge/service/queue/rejudge.hpp"

#include <fmt/core.h>

#include "judge/model/errors.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/course/repair.hpp"
#include "judge/service/people/lookup.hpp"
#include "judge/service/rights.hpp"
#include "judge/store/contents.hpp"
#include "judge/store/queries.hpp"
#include "judge/store/rejudges.hpp"
#include "judge/store/submissions.hpp"

namespace judge {
namespace {

/// Of those that are not broken. Throws if all are.
std::map<std::string, Hash> revisions_for_rejudge(Course& course, const std::set<std::string>& problems) {
  std::map<std::string, Hash> revisions;
  std::map<std::string, Message> faults;
  for (const std::string& problem : problems) {
    try {
      const RevisionPtr revision = course.publisher.current(problem);
      require_sound(course, *revision);
      revisions.emplace(problem, revision->hash);
    } catch (const InputError& error) {
      if (error.refusal != Refusal::BrokenProblem) throw;
      faults.emplace(problem, message_of(error));
    } catch (const store::DamageError& damage) {
      faults.emplace(problem, message_of(damage));
    }
  }
  if (revisions.empty() && !faults.empty()) throw InputError{faults.begin()->second, Refusal::BrokenProblem};
  for (const auto& [problem, fault] : faults)
    course.catalog.warn(prefixed("the submissions to `" + problem + "` are left out of the rejudge: ", fault));
  return revisions;
}

/// Why a submission's files cannot be judged; empty if they can.
Message damage_to_files(store::Connection& db, SubmissionId id) try {
  store::files_of(db, id);
  return {};
} catch (const store::DamageError& damage) {
  return message_of(damage);
}

}  // namespace

QueuedRejudge queue_rejudge(Course& course, const Viewer& viewer, const RejudgeRequest& request) {
  using store::Connection;
  require(viewer, Action::ManageQueue);
  struct Chosen {
    SubmissionId id;
    std::string user, problem, language;
  };
  std::vector<Chosen> chosen;
  QueuedRejudge queued;
  course.database.read([&](Connection& db) {
    if (request.filter.assignment) known_assignment(db, viewer, *request.filter.assignment, course.clock());
    Filter filter = request.filter;
    queued.warnings = resolve_user(db, filter);
    size_t left_out = 0;
    for (const SubmissionId id : store::matching_ids(db, filter)) {
      const ListedSubmission found = store::listed_submission(db, id);
      if (found.withdrawn && !request.withdrawn && !filter.id)
        ++left_out;
      else if (const Message damage = found.judgement.score ? damage_to_files(db, id) : Message{}; !damage.empty())
        queued.warnings.push_back(
            prefixed(fmt::format("submission {} keeps its verdict, and is left out: ", id), damage));
      else
        chosen.push_back({id, found.user, found.problem, found.language});
    }
    if (left_out > 0)
      queued.warnings.emplace_back("this leaves out " + counted(left_out, "withdrawn submission") +
                                       "; rejudge such work by its number, or ask for all of it",
                                   Remedy::RejudgeWithdrawn);
  });

  std::set<std::string> problems;
  for (const Chosen& submission : chosen) problems.insert(submission.problem);
  const std::map<std::string, Hash> revisions = revisions_for_rejudge(course, problems);
  std::erase_if(chosen, [&](const Chosen& submission) { return !revisions.contains(submission.problem); });

  for (const Chosen& submission : chosen) {
    course.require_language(submission.language);
    queued.submissions.push_back(submission.id);
  }
  course.database.write([&](Connection& db) {
    queued.id = store::add_rejudge(db, request.dry_run, queued.submissions);
    for (const Chosen& submission : chosen)
      store::enqueue(db, {.kind = request.dry_run ? store::JobKind::Trial : store::JobKind::Judge,
                          .submission = submission.id,
                          .revision = revisions.at(submission.problem),
                          .cause = "rejudge",
                          .force = request.force,
                          .priority = store::Priority::Rejudge,
                          .owner = "rejudge " + std::to_string(queued.id),
                          .runner = course.dispatcher.runner()});
  });
  course.dispatcher.make_way();
  return queued;
}

Rejudge read_rejudge(Course& course, const Viewer& viewer, int64_t id) {
  require(viewer, Action::ManageQueue);
  auto found = course.database.read([&](store::Connection& db) { return store::find_rejudge(db, id); });
  if (!found) throw InputError{"there is no rejudge " + std::to_string(id), Refusal::NotFound};
  return std::move(*found);
}

}  // namespace judge
