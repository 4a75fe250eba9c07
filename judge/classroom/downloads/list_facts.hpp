#pragma once

#include "judge/classroom/people/roster.hpp"
#include "judge/model/batch.hpp"

namespace judge {

/// Adds what a roster, a gradebook or Moodle's worksheet knows of a download's students: their other ids, the members
/// of a team that handed in once, and when the work came. Doubts become the batch's warnings.
void add_facts_from(const std::vector<const ClassList*>& lists, std::optional<Time> due, const std::string& zone,
                    Batch& batch);

}  // namespace judge
