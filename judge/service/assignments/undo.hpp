#pragma once

#include "judge/service/backend.hpp"

namespace judge {

struct UndoRequest {
  std::string assignment, user;
  bool is_allowance = false;           ///< An extension or more attempts, as opposed to an adjustment of points.
  std::optional<std::string> problem;  ///< Only a decision about this one.
};

/// Undoes the student's last decision of that sort. A mark that an export kept goes only when no other is left.
Decision undo_last_decision(Backend& backend, const UndoRequest& request);

/// With the student's own grade and decisions. Throws an InputError for staff, who have none.
ShownAssignment students_assignment(Backend& backend, const std::string& user, const std::string& assignment);

}  // namespace judge
