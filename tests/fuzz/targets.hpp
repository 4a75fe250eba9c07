// What libFuzzer is let loose on. A target may refuse its input with an InputError; anything else that it throws, and
// whatever the sanitizers find, is a bug.
#pragma once

#include "judge/language/language.hpp"
#include "judge/model/submission.hpp"

namespace judge::fuzz {

struct Target {
  std::string name;
  void (*read)(const std::string& input);
  Strings seeds;  ///< Good inputs to start from, and those that have found a bug.
};
using Targets = std::vector<Target>;

Targets all_targets();
// Each is in the file of its name.
Targets value_targets();
Targets archive_targets();
Targets document_targets();
Targets program_targets();
Targets input_format_targets();

/// Returns whether the input was taken.
bool feed(const Target& target, const std::string& input);

void ensure(bool holds, const std::string& promise);
/// An input with several parts has form feeds between them. Missing ones are empty.
Strings parts_of(const std::string& input, size_t count);
/// Its parts are names and contents in turn.
Files files_in(const std::string& input);
/// The same on the disk, until the next call. Leaves out those whose names cannot be in a folder.
Path folder_with(const std::string& input);
const Languages& bundled_languages();

}  // namespace judge::fuzz
