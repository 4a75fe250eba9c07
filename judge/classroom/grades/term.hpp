#pragma once

#include "judge/model/grade.hpp"

namespace judge {

/// The sum of the grades, each scaled to its assignment's weight; that of one assignment alone is its grade.
///
/// In each category, the grades whose loss helps most are dropped, and the rest of the category stands in for them.
/// One with a void is never dropped. What a student is excused from is made up in proportion from the whole term.
Term term_of(std::vector<Grades> assignments, const Settings& settings = {});

}  // namespace judge
