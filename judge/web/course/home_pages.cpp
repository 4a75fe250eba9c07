// The front page.

#include "judge/service/assignments/assignments.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/people/users.hpp"
#include "judge/service/problems/own_problems.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/service/submissions/regrades.hpp"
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

/// The way from an empty course to a graded class. False once a class has been graded, or students have handed in.
Value first_steps(const PageCall& call, const std::vector<ShownAssignment>& assignments, bool has_batches) {
  if (!may(call.viewer, Action::SetWork) || has_batches) return {};
  const auto has_work = [&](const Assignment& assignment) {
    return !list_submissions(call.course, call.viewer, {.assignment = assignment.name, .limit = 1}).submissions.empty();
  };
  if (std::ranges::any_of(assignments, has_work)) return {};

  const bool has_problem = !assignments.empty() || has_own_problem(call.course, call.viewer);
  const bool has_people = std::ranges::any_of(list_users(call.course, call.viewer).users, &User::is_student);
  const Fields for_assignment = assignments.empty() ? Fields{} : Fields{{"assignment", assignments.front().name}};
  return Object{{"has_problem", has_problem},
                {"has_people", has_people},
                {"has_assignment", !assignments.empty()},
                {"upload_link", target_of({"upload"}, for_assignment)}};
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
  const size_t regrades = list_regrades(call.course, call.viewer, /*only_open=*/true).regrades.size();
  return call.frame.page("home", "Course",
                         {{"first_steps", first_steps(call, assignments, !batches.empty())},
                          {"open_regrades", regrades > 0 ? counted(regrades, "open request") : ""},
                          {"assignments", cards},
                          {"has_problems", !problems.empty()},
                          {"problems", problems},
                          {"batches", batches},
                          {"has_rows", !recent.empty()},
                          {"rows", recent}});
}

}  // namespace

PageRoutes home_pages() { return {{"GET", "/", Action::ReadCourse, get_home}}; }

}  // namespace judge::web
