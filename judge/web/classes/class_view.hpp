#pragma once

#include "judge/classroom/similarity/similarity.hpp"
#include "judge/web/classes/grid_view.hpp"

namespace judge::web {

inline constexpr size_t kPairsShown = 30;

/// How much a page shows of what a class has in common.
struct MostShown {
  size_t pairs = kPairsShown;
  size_t mistakes = SIZE_MAX, students_of_a_mistake = SIZE_MAX;
};

/// For findings.html: the distribution, the hardest tests, the common mistakes, and the most similar pairs among
/// `compared`. The spool has the sheet's work.
Object findings_view(const Sheet& sheet, const SubmissionSpool& spool, const Comparable& compared,
                     const Languages& languages, const ClassLinks& links, const MostShown& most);

/// For class.html: the grid and those findings.
Object class_view(const Sheet& sheet, const SubmissionSpool& spool, const Comparable& compared,
                  const Languages& languages, const ClassLinks& links, size_t most_pairs = kPairsShown);

/// For skipped.html.
Object intake_view(const GradedBatch& batch);

}  // namespace judge::web
