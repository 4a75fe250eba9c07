// Makes a problem out of a teacher's unit tests and solution.
#pragma once

#include "judge/problem/problem.hpp"
#include "judge/problem/scaffold.hpp"

namespace judge {

struct UnitTestMaterials {
  Framework framework = Framework::Gtest;
  std::vector<SourceFile> tests, solution;
  std::vector<SourceFile> supplied;  ///< The tests' helpers and data.
  std::vector<SourceFile> unused;
  bool is_in_place = false;  ///< They are in the problem's folder already.
};

/// Empty unless the inputs have unit tests or, with no materials, the folder itself has them and is no problem yet.
std::optional<UnitTestMaterials> unit_tests_among(const Path& folder, const Materials& materials,
                                                  const Languages& languages);

/// Returns the files that it did not take.
std::vector<Path> write_problem(const Path& folder, const Materials& materials, const UnitTestMaterials& found);

}  // namespace judge
