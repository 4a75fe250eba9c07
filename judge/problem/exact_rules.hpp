// The file that `exact_rules` in problem.yaml names: a revision as JSON, with paths in place of hashes. It can say all
// that any package can, and so lets every problem be exported.
#pragma once

#include "judge/problem/problem.hpp"

namespace judge {

/// `placed` names its files by their paths. It leaves the title, the statement and `feedback` to problem.yaml, and the
/// limits too if that can hold them.
std::string exact_rules_text(const Revision& placed);

/// Gives the problem its rules, tests, programs, supplied files and shown samples.
void read_exact_rules(const Path& file, const Path& folder, const Languages& languages, Problem& problem);

}  // namespace judge
