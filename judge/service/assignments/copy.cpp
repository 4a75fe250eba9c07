#include "judge/service/assignments/copy.hpp"

#include "judge/model/errors.hpp"

namespace judge {

Assignment shifted(Assignment assignment, Period shift) {
  for (std::optional<Time>* date : {&assignment.opens, &assignment.due, &assignment.closes})
    if (*date) *date = later(**date, shift, assignment.zone);
  assignment.released = false;
  return assignment;
}

ShownAssignment copy_assignment(Backend& backend, const std::string& from, const std::string& name, Period shift) {
  Assignment copy = shifted(backend.assignment(from), shift);
  if (copy.name == name) throw InputError{"the copy needs a name of its own", Refusal::Conflict};
  copy.name = name;
  copy.title.clear();
  return backend.add_assignment(copy, /*replace=*/false);
}

}  // namespace judge
