#include "judge/service/queue/rejudge.hpp"

#include <fmt/core.h>

#include "judge/model/errors.hpp"
#include "judge/service/contests/admission.hpp"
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

struct ToRejudge {
  SubmissionId id = 0;
  std::string problem, language;
};

/// Says in `warnings` which of the matching submissions it leaves out.
std::vector<ToRejudge> choose_for_rejudge(store::Connection& db, RejudgeRequest request, Messages& warnings) {
  append(warnings, resolve_user(db, request.filter));
  const bool takes_withdrawn = request.withdrawn || request.filter.id;
  std::vector<ToRejudge> chosen;
  size_t withdrawn = 0;
  for (const SubmissionId id : store::matching_ids(db, request.filter)) {
    const ListedSubmission found = store::listed_submission(db, id);
    if (found.withdrawn && !takes_withdrawn) {
      ++withdrawn;
      continue;
    }
    const bool has_score_to_lose = found.judgement.score.has_value();
    const Message damage = has_score_to_lose ? damage_to_files(db, id) : Message{};
    if (damage.empty())
      chosen.push_back({.id = id, .problem = found.problem, .language = found.language});
    else
      warnings.push_back(prefixed(fmt::format("submission {} keeps its verdict, and is left out: ", id), damage));
  }
  if (withdrawn > 0)
    warnings.emplace_back("this leaves out " + counted(withdrawn, "withdrawn submission") +
                              "; rejudge such work by its number, or ask for all of it",
                          Remedy::RejudgeWithdrawn);
  return chosen;
}

}  // namespace

QueuedRejudge queue_rejudge(Course& course, const Viewer& viewer, const RejudgeRequest& request) {
  using store::Connection;
  require(viewer, Action::ManageQueue);
  QueuedRejudge queued;
  std::vector<ToRejudge> chosen = course.database.read([&](Connection& db) {
    if (request.filter.assignment)
      require_assignment_or_contest(db, viewer, *request.filter.assignment, course.clock());
    return choose_for_rejudge(db, request, queued.warnings);
  });

  std::set<std::string> problems;
  for (const ToRejudge& submission : chosen) problems.insert(submission.problem);
  const std::map<std::string, Hash> revisions = revisions_for_rejudge(course, problems);
  std::erase_if(chosen, [&](const ToRejudge& submission) { return !revisions.contains(submission.problem); });

  for (const ToRejudge& submission : chosen) {
    course.require_language(submission.language);
    queued.submissions.push_back(submission.id);
  }
  course.database.write([&](Connection& db) {
    queued.id = store::add_rejudge(db, request.dry_run, queued.submissions, viewer.user);
    for (const ToRejudge& submission : chosen)
      store::enqueue(db, {.kind = request.dry_run ? store::JobKind::DryRun : store::JobKind::Judge,
                          .submission = submission.id,
                          .revision = revisions.at(submission.problem),
                          .cause = "rejudge",
                          .force = request.force,
                          .priority = store::Priority::Rejudge,
                          .owner = "rejudge " + std::to_string(queued.id),
                          .runner = course.dispatcher.runner()});
  });
  course.dispatcher.wake_and_preempt_feedback();
  return queued;
}

Rejudge read_rejudge(Course& course, const Viewer& viewer, int64_t id) {
  require(viewer, Action::ReadQueue);
  auto found = course.database.read([&](store::Connection& db) { return store::find_rejudge(db, id); });
  if (!found) throw InputError{"there is no rejudge " + std::to_string(id), Refusal::NotFound};
  return std::move(*found);
}

Rejudge read_rejudge(Course& course, const Viewer& viewer, const QueuedRejudge& queued) {
  Rejudge rejudge = read_rejudge(course, viewer, queued.id);
  rejudge.warnings = queued.warnings;
  return rejudge;
}

std::string cancelled_text(const Rejudge& rejudge) {
  if (rejudge.cancelled == 0) return "";
  return fmt::format("the rejudge of {} was cancelled, so it is not known whether that would change anything",
                     counted(rejudge.cancelled, "submission"));
}

}  // namespace judge
