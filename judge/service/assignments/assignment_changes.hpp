// What the record says of an assignment that is set or edited.
#pragma once

#include "judge/model/assignment.hpp"
#include "judge/model/record.hpp"

namespace judge {

/// An entry for each thing that differs. `before` is empty for a new assignment.
std::vector<RecordEntry> assignment_changes(const std::optional<Assignment>& before, const Assignment& after);

}  // namespace judge
