// The state of the queue, the workers and the problems.

#include "judge/service/queue/status.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/web/page_call.hpp"

namespace judge::web {
namespace {

Response get_queue(PageCall& call) {
  Course& course = call.course;
  const ServiceStatus status = read_status(course, call.viewer);
  uint64_t judged = 0;
  for (const auto& [verdict, count] : status.verdicts_given) judged += count;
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
      !list_submissions(course, call.viewer, {.verdict = Verdict::JE, .limit = 1}).submissions.empty();
  return call.frame.page("queue", "Queue",
                         {{"troubles", std::move(troubles)},
                          {"has_failed", has_failed},
                          {"queued", status.jobs.queued},
                          {"running", status.jobs.running},
                          {"trials", status.trials.running ? counted(status.trials.running, "trial") : ""},
                          {"judged", judged},
                          {"slots", status.own_slots + status.remote_slots},
                          {"own_slots", counted(status.own_slots, "slot")},
                          {"workers", std::move(workers)},
                          {"disk", format_size(status.free_disk)},
                          {"preparing", join(preparing, ", ")},
                          {"broken", std::move(broken)}});
}

}  // namespace

PageRoutes queue_pages() { return {{"GET", "/queue", Action::ReadQueue, get_queue}}; }

}  // namespace judge::web
