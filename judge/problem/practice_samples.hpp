// The samples that lie beside a solution, as contest tools and people save them.
#pragma once

#include "judge/problem/problem.hpp"

namespace judge {

/// Follows the source's name in that of a sample that a stress test has found.
inline constexpr const char* kSavedSampleMark = "-stress-";

struct PracticeSamples {
  std::vector<TestSource> tests;  ///< One may lack its answer.
  GivenLimits limits;             ///< If a tool has saved them too.
};

/// Those in `folder` if one is named, and else those of the first usual place that has any for this source.
PracticeSamples practice_samples(const Path& source, const std::optional<Path>& folder, const Languages& languages);

}  // namespace judge
