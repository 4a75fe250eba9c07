// The front page, and the state of the queue.

#include "judge/service/assignments/assignments.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/queue/status.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

List batch_rows(const Visit& visit) {
  List rows;
  for (const BatchProgress& batch : list_batches(visit.course, visit.viewer))
    rows.push_back({{"name", batch.name},
                    {"link", target_of({"batches", batch.name})},
                    {"when", time_view(batch.created_at, visit.zone)},
                    {"state", batch.done < batch.total ? std::to_string(batch.total - batch.done) + " to go"
                                                       : counted(batch.total, "submission")}});
  return rows;
}

Response get_home(Visit& visit) {
  constexpr int64_t kRecent = 8;
  const auto titles = problem_titles(visit);
  std::vector<ShownAssignment> assignments = list_assignments(visit.course, visit.viewer).assignments;
  std::ranges::reverse(assignments);
  std::ranges::stable_partition(assignments, [](const ShownAssignment& a) { return a.phase == Phase::Open; });
  List cards;
  for (const ShownAssignment& assignment : assignments) cards.push_back(assignment_view(visit, assignment, titles));

  List problems;
  if (may(visit.viewer, Action::ReadSecrets) || cards.empty())
    for (const auto& [id, title] : titles)
      problems.push_back({{"id", id}, {"title", title}, {"link", target_of({"problems", id})}});
  const List batches = may(visit.viewer, Action::GradeBatches) ? batch_rows(visit) : List{};
  const List recent = submission_rows(list_submissions(visit.course, visit.viewer, {.limit = kRecent}), visit.zone);
  return visit.frame.page("home", "Course",
                          {{"assignments", cards},
                           {"has_problems", !problems.empty()},
                           {"problems", problems},
                           {"batches", batches},
                           {"has_rows", !recent.empty()},
                           {"rows", recent}});
}

Response get_queue(Visit& visit) {
  Course& course = visit.course;
  const ServiceStatus status = read_status(course, visit.viewer);
  uint64_t judged = 0;
  for (const auto& [verdict, count] : course.dispatcher.verdicts_given()) judged += count;
  List troubles;
  for (const Trouble& trouble : status.troubles)
    troubles.push_back(
        {{"summary", trouble.summary}, {"detail", trouble.detail}, {"tone", trouble.halts ? "bad" : "warn"}});
  List workers;
  for (const WorkerInfo& worker : status.workers)
    workers.push_back(
        {{"name", worker.name}, {"size", counted(worker.slots, "slot")}, {"languages", join(worker.languages, " ")}});
  List broken;
  Strings preparing;
  for (const auto& [id, state] : status.problems) {
    if (!state.fault.empty()) broken.push_back({{"id", id}, {"why", state.fault.text}});
    if (state.preparing) preparing.push_back(id);
  }
  const bool has_failed =
      !list_submissions(course, visit.viewer, {.verdict = Verdict::JE, .limit = 1}).submissions.empty();
  return visit.frame.page("queue", "Queue",
                          {{"troubles", std::move(troubles)},
                           {"has_failed", has_failed},
                           {"queued", status.jobs.queued},
                           {"running", status.jobs.running},
                           {"trials", status.trials.running ? counted(status.trials.running, "trial") : ""},
                           {"judged", judged},
                           {"slots", status.slots},
                           {"own_slots", counted(course.slots, "slot")},
                           {"workers", std::move(workers)},
                           {"disk", format_size(status.free_disk)},
                           {"preparing", join(preparing, ", ")},
                           {"broken", std::move(broken)}});
}

}  // namespace

PageRoutes home_pages() {
  return {{"GET", "/", Action::ReadCourse, get_home}, {"GET", "/queue", Action::ManageQueue, get_queue}};
}

}  // namespace judge::web
