#include "judge/contest/subtasks.hpp"

#include <algorithm>

namespace judge::contest {
namespace {

bool adds_up_groups(const Group& group) {
  if (group.scoring == Scoring::Each) return true;
  // The least, the most or the mean of one is that one.
  const bool passes_one_on = group.scoring != Scoring::All && group.scoring != Scoring::Grader;
  return passes_one_on && std::ranges::count_if(group.members, &Group::counts) == 1;
}

Strings subtask_names_in(const Group& group) {
  Strings names;
  if (!adds_up_groups(group)) return names;
  for (const Group& member : group.members) {
    if (member.test || !member.counts) continue;
    const Strings inner = subtask_names_in(member);
    append(names, inner);
    if (inner.empty() && !member.name.empty()) names.push_back(member.name);
  }
  return names;
}

}  // namespace

std::map<std::string, double> subtasks_of(const Group& tree, const std::vector<GroupResult>& results, double score) {
  constexpr double kRoundingError = 1e-3;
  std::map<std::string, double> subtasks;
  double rest = score;
  for (const std::string& name : subtask_names_in(tree)) {
    const auto result = std::ranges::find(results, name, &GroupResult::name);
    const double earned = result == results.end() ? 0 : result->score;
    if (subtasks.try_emplace(name, earned).second) rest -= earned;
  }
  if (rest < -kRoundingError) return {{"", score}};  // Something else has cut the total.
  subtasks[""] = std::max(rest, 0.0);
  return subtasks;
}

}  // namespace judge::contest
