// A solution whose files a teacher's tests or build look for by name.
#pragma once

#include "judge/language/language.hpp"

namespace judge {

struct Arrangement {
  Strings wanted;
  Strings known;  ///< With the teacher's own files, whose copies show where the project's folder is.
  std::string encoding;
  bool runs_build_files = false;  ///< A Makefile of the solution's may be what builds it.
};

/// Gives files the `wanted` names, where it is clear which is meant: one that lies in another folder, differs in
/// letter case, or is the only source of its kind. Its names are safe, its code is clean UTF-8, and what an earlier
/// build made is left out.
Files arrange_solution(const Files& files, const Arrangement& rules, const Languages& languages);

/// Whether a compiler made it. `start` is at least its first few bytes.
bool is_by_product(const std::string& name, std::string_view start);

/// Like tests/a.c, stack_test.cpp or StackTest.java.
bool is_named_as_test(const std::string& path);

/// Whether it is, or poses as, a part of a framework for unit tests or that framework's settings.
bool is_framework_file(const std::string& path);

/// Like Makefile or CMakeLists.txt.
bool is_build_file(const std::string& path);

}  // namespace judge
