#include "judge/service/problems/own_problems.hpp"

#include "judge/service/rights.hpp"

namespace judge {

bool has_own_problem(Course& course, const Viewer& viewer) {
  require(viewer, Action::ReadSecrets);
  const auto is_bundled = [&](const std::string& id) { return fs::exists(course.installation().problems() / id); };
  return !std::ranges::all_of(course.catalog.ids(), is_bundled);
}

}  // namespace judge
