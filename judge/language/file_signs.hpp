// What one file's name and code say about its place in a person's work, before it is compared with the others.
#pragma once

#include "judge/language/project.hpp"

namespace judge {

/// What shows that a file is a test or a demonstration, and no part of the program.
enum class TestEvidence : uint8_t { None, Weak, ByName, ByFramework };

/// `folders` are those that set it apart from the other code: the whole project may be called `test`.
TestEvidence test_evidence_of(const ProjectFile& file, const std::string& folders);

/// A source with a `main`, or a script that does something. Never a Python package's `__init__.py`.
bool can_start_program(const ProjectFile& file);

/// Whether a file has the problem's name, apart from letter case and punctuation.
bool is_named_after(const ProjectFile& file, const std::string& problem);

/// Whether a file is a test or a demonstration by its own name and code, whatever else there is.
bool looks_like_a_test(const ProjectFile& file);

/// As `sum (1)`, `sum_final` and `new_sum` are of `sum`.
bool is_named_as_version(const ProjectFile& file, const std::string& problem);
/// In a folder such as `old` or `backup`.
bool is_in_backup_folder(const ProjectFile& file, const std::string& problem);
bool is_called_main(const ProjectFile& file);
bool was_notebook(const ProjectFile& file);
/// A problem's input may be in a file of any name.
bool may_open_files(const ProjectFile& file);

}  // namespace judge
