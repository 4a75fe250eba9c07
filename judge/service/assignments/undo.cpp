#include "judge/service/assignments/undo.hpp"

#include "judge/model/errors.hpp"

namespace judge {

ShownAssignment students_assignment(Backend& backend, const std::string& user, const std::string& assignment) {
  const StudentRecord record = backend.student(user);
  const auto found = std::ranges::find(record.assignments, assignment, &Assignment::name);
  if (found == record.assignments.end())
    throw InputError{record.user.id + " is staff, and has no grades; name a student"};
  return *found;
}

Decision undo_last_decision(Backend& backend, const UndoRequest& request) {
  const std::string name = backend.assignment(request.assignment).name;
  std::optional<int64_t> last_by_staff;
  std::optional<int64_t> last_keep;
  for (const Decision& decision : students_assignment(backend, request.user, name).decisions) {
    if (decision.undone_at || is_allowance(decision) != request.is_allowance) continue;
    if (request.problem && decision.problem != request.problem) continue;
    if (decision.kind == DecisionKind::Keep)
      last_keep = decision.id;
    else
      last_by_staff = decision.id;
  }
  if (last_by_staff) return backend.undo(*last_by_staff);
  if (last_keep) return backend.undo(*last_keep);
  const std::string sort = request.is_allowance ? "extension" : "adjustment";
  throw InputError{request.user + " has no such " + sort + " to undo; " + name + " lists its decisions",
                   Remedy::ListDecisions};
}

}  // namespace judge
