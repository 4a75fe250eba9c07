#pragma once

#include "judge/language/layout.hpp"
#include "judge/model/task_rules.hpp"

namespace judge {

/// A line for each use of a forbidden include or name in the author's own code; empty if there is none. It goes by
/// tokens, so comments and strings do not count.
std::string forbidden_uses(const Layout& layout, const Languages& languages, const TaskRules& rules);

}  // namespace judge
