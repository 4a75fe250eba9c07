#pragma once

#include "judge/classroom/assignments/assignment_check.hpp"
#include "judge/files/yaml.hpp"
#include "judge/model/assignment.hpp"

namespace judge {

/// Its problems are as the file names them: ids, or paths from the file's folder. It has a zone only if the file
/// names one, by its key or in a date; other dates are in `course_zone`. Throws an InputError with the line of any
/// fault, among them those that `check_assignment` finds.
Assignment read_assignment(const Yaml& file, const std::string& course_zone);

}  // namespace judge
