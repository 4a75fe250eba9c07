// The front page.

#include "judge/service/assignments/assignments.hpp"
#include "judge/service/classes/batch.hpp"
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

}  // namespace

PageRoutes home_pages() { return {{"GET", "/", Action::ReadCourse, get_home}}; }

}  // namespace judge::web
