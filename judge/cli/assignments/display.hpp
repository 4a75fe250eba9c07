// An assignment, its decisions and one student's grade on a terminal.
#pragma once

#include "judge/cli/terminal.hpp"
#include "judge/model/grade.hpp"

namespace judge::cli {

/// With the student's own dates and grade, if it has one.
void print_assignment(const Terminal& out, const ShownAssignment& assignment);
void print_assignments(const Terminal& out, const std::vector<ShownAssignment>& assignments);
void print_student(const Terminal& out, const StudentRecord& record);

}  // namespace judge::cli
