#pragma once

#include "judge/files/yaml.hpp"
#include "judge/model/assignment.hpp"

namespace judge {

/// Its problems are as the file names them: ids, or paths from the file's folder.
Assignment read_assignment(const Yaml& file);

/// Throws an InputError if it contradicts itself, however it was made.
void check_assignment(const Assignment& assignment);

}  // namespace judge
