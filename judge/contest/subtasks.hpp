#pragma once

#include <map>
#include <string>

#include "judge/model/judgement.hpp"
#include "judge/model/rules.hpp"

namespace judge::contest {

/// Divides a judgement's score as `ContestRun::Result::subtasks` has it. Subtasks are the innermost named groups of the
/// problem's tree whose points simply add up to its score.
std::map<std::string, double> subtasks_of(const Group& tree, const std::vector<GroupResult>& results, double score);

}  // namespace judge::contest
