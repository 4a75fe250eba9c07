#pragma once

#include <functional>

#include "judge/model/grade.hpp"
#include "judge/store/sqlite.hpp"

namespace judge {

/// What a change can touch.
struct ChangeScope {
  std::string assignment;  ///< Slip days can carry it over to others.
  bool term = false;       ///< Every assignment, and the totals of those that have opened at `moment`.
  Time moment;
};

/// Makes a change, and returns the grades that it has moved.
std::vector<GradeMove> grades_moved_by(store::Connection& db, const ChangeScope& scope,
                                       const std::function<void()>& change);

}  // namespace judge
