// An assignment as the texts of a form. They have the names of a file's keys, and are read by the same rules.
#pragma once

#include <map>

#include "judge/model/assignment.hpp"

namespace judge {

struct AssignmentFields {
  struct Part {
    std::string problem, points;
  };

  std::map<std::string, std::string> texts;  ///< An empty one counts as left out.
  std::vector<Part> parts;
};

/// Nothing is rounded, so that a form that is saved as it came changes nothing. A date is as the assignment's clocks
/// show it, like `2027-01-15T23:59`, unless that could mean two moments; then it is in UTC, and ends in `Z`.
AssignmentFields fields_of(const Assignment& assignment);

/// Throws an InputError.
Assignment read_assignment(const AssignmentFields& fields, const std::string& course_zone);

}  // namespace judge
