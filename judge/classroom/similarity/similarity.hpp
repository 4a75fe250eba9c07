#pragma once

#include "judge/classroom/sheets/submission_spool.hpp"
#include "judge/language/language.hpp"
#include "judge/model/similarity.hpp"

namespace judge {

struct Comparable {
  /// With their files. Only those for one problem, by different users, are compared.
  std::vector<const Submission*> submissions;
  std::vector<const Submission*> earlier;  ///< Compared with the above, and not with each other.
  Files starter;
  std::vector<EarlierCourse> courses;  ///< Like `earlier`, but nobody there is taken for anybody here.
  // More `submissions` and `earlier` ones, whose files are read from the spool when they are needed.
  const SubmissionSpool* spool = nullptr;
  std::vector<SubmissionId> spooled, spooled_earlier;

  /// The side must be of a pair that was found among these.
  [[nodiscard]] Files files_of(const SimilarPair::Side& side) const;
};

/// The `count` most similar pairs. Starter code is left out, as is code that more than half of the students share; of
/// the rest, the rarer it is, the more it weighs. A team counts as one student. The time grows with the amount of code,
/// not with its square.
SimilarPairs find_similar(const Comparable& work, const Languages& languages, size_t count);

}  // namespace judge
