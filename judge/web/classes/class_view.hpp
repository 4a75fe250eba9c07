#pragma once

#include "judge/classroom/similarity/similarity.hpp"
#include "judge/web/classes/grid_view.hpp"

namespace judge::web {

inline constexpr size_t kPairsShown = 30;

/// For class.html: the grid, the distribution, the hardest tests, the common mistakes, and the most similar pairs among
/// `compared`.
Object class_view(const Sheet& sheet, const Comparable& compared, const Languages& languages, const ClassLinks& links,
                  size_t most_pairs = kPairsShown);

/// For skipped.html.
Object intake_view(const GradedBatch& batch);

}  // namespace judge::web
