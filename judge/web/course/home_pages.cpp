// The front page.

#include "judge/service/assignments/assignments.hpp"
#include "judge/service/classes/batch.hpp"
#include "judge/service/contests/reading.hpp"
#include "judge/service/people/users.hpp"
#include "judge/service/problems/own_problems.hpp"
#include "judge/service/submissions/query.hpp"
#include "judge/service/submissions/regrades.hpp"
#include "judge/web/contests/contest_views.hpp"
#include "judge/web/site_views.hpp"
#include "judge/web/submissions/mark_views.hpp"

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

/// The student's work that counts and has comments that they may read.
List commented_work(const PageCall& call, const ShownAssignment& assignment) {
  List rows;
  if (!assignment.grade || call.viewer.exam_since) return rows;
  for (const Grade::Part& part : assignment.grade->parts) {
    if (!part.submission) continue;
    const size_t count = show_submission(call.course, call.viewer, *part.submission).comments.size();
    if (count == 0) continue;
    rows.push_back({{"comments", counted(count, "comment")},
                    {"problem", part.problem},
                    {"work_link", submission_link(*part.submission)}});
  }
  return rows;
}

/// The student's requests for a regrade that were answered lately.
List fresh_answers(const PageCall& call) {
  constexpr std::chrono::days kFresh{7};
  if (may(call.viewer, Action::Mark)) return {};
  std::vector<Regrade> regrades = list_regrades(call.course, call.viewer, /*only_open=*/false).regrades;
  std::erase_if(regrades,
                [&](const Regrade& own) { return own.is_open() || *own.answered_at + kFresh < call.course.clock(); });
  return regrade_rows(regrades, call.zone);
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
  if (call.viewer.guest)
    return redirect(call.viewer.contests.size() == 1 ? contest_link(call.viewer.contests.front().contest)
                                                     : "/contests");
  ContestList contests = list_contests(call.course, call.viewer);
  if (!may(call.viewer, Action::ReadSecrets))
    std::erase_if(contests.contests, [](const ShownContest& shown) { return shown.own_team.empty(); });

  const auto titles = problem_titles(call);
  std::vector<ShownAssignment> assignments = list_assignments(call.course, call.viewer).assignments;
  std::ranges::reverse(assignments);
  std::ranges::stable_partition(assignments, [](const ShownAssignment& a) { return a.phase == Phase::Open; });
  List cards;
  for (const ShownAssignment& assignment : assignments)
    cards.push_back(with(assignment_view(call, assignment, titles), {{"commented", commented_work(call, assignment)}}));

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
                          {"answers", fresh_answers(call)},
                          {"contests", contest_cards(call, contests)},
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
