// The front page.

#include "judge/service/assignments/assignments.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

List batch_rows(const PageCall& call) {
  List rows;
  for (const BatchProgress& batch : list_batches(call.course, call.viewer))
    rows.push_back({{"name", batch.name},
                    {"link", target_of({"batches", batch.name})},
                    {"when", time_view(batch.created_at, call.zone)},
                    {"state", batch.done < batch.total ? std::to_string(batch.total - batch.done) + " to go"
                                                       : counted(batch.total, "submission")}});
  return rows;
}

Response get_home(PageCall& call) {
  constexpr int64_t kRecent = 8;
  const auto titles = problem_titles(call);
  std::vector<ShownAssignment> assignments = list_assignments(call.course, call.viewer).assignments;
  std::ranges::reverse(assignments);
  std::ranges::stable_partition(assignments, [](const ShownAssignment& a) { return a.phase == Phase::Open; });
  List cards;
  for (const ShownAssignment& assignment : assignments) cards.push_back(assignment_view(call, assignment, titles));

  List problems;
  if (may(call.viewer, Action::ReadSecrets) || cards.empty())
    for (const auto& [id, title] : titles)
      problems.push_back({{"id", id}, {"title", title}, {"link", target_of({"problems", id})}});
  const List batches = may(call.viewer, Action::ReadGrades) ? batch_rows(call) : List{};
  const List recent = submission_rows(list_submissions(call.course, call.viewer, {.limit = kRecent}), call.zone);
  return call.frame.page("home", "Course",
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
