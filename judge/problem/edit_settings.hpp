// The title, the statement and the limits, as they stand in a problem's own files.
#pragma once

#include "judge/problem/problem.hpp"

namespace judge {

/// Throws an InputError unless each is empty, or a limit with its unit.
GivenLimits parse_limits(const std::string& time, const std::string& memory);

/// With no rounding, unlike the texts that are only read.
std::string exact_time_text(Millis time);
std::string exact_size_text(Bytes size);

/// Only the judge's own format and ICPC's have places for all three.
bool has_editable_settings(const Problem& problem);

/// As their Markdown files have them. One in LaTeX is as it was converted.
Translations written_statements(const Problem& problem);

/// Writes what the edit gives of the three into the problem's folder. Throws an InputError.
void edit_settings(const Problem& problem, const ProblemEdit& edit);

/// `value` is YAML on one line.
void set_problem_key(const Problem& problem, const std::string& key, const std::string& value);

}  // namespace judge
