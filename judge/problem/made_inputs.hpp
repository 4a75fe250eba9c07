// What a problem has for making inputs from a format, and for vouching for them.
#pragma once

#include "judge/files/yaml.hpp"
#include "judge/problem/problem.hpp"

namespace judge {

/// The key `input_format` of a problem.yaml, checked; empty without it.
std::string read_input_format(const Yaml& root);

/// That key, as it stands in a problem.yaml.
std::string input_format_yaml(const std::string& format);

/// Judging needs none of them, so one that is unfit is left out: verifying the problem says what is wrong with it.
std::vector<ProgramSource> accepted_examples(const Problem& problem, const Languages& languages);

}  // namespace judge
