// The course's problems, for staff.
#include "judge/web/site_views.hpp"

namespace judge::web {
namespace {

Response get_problem_list(PageCall& call) {
  List problems;
  for (const auto& [id, title] : problem_titles(call))
    problems.push_back({{"id", id}, {"title", title}, {"link", target_of({"problems", id})}});
  return call.frame.page("problems", "Problems", {{"problems", std::move(problems)}});
}

}  // namespace

PageRoutes manage_pages() { return {{"GET", "/problems", Action::ReadSecrets, get_problem_list}}; }

}  // namespace judge::web
