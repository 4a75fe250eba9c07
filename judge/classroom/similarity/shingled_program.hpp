// Where two similar programs agree.
#pragma once

#include <functional>

#include "judge/classroom/similarity/shingles.hpp"
#include "judge/model/similarity.hpp"

namespace judge {

/// A program's shingles, ready to be matched with those of any number of others.
class ShingledProgram {
 public:
  /// The files must outlive it.
  ShingledProgram(const Files& files, const Languages& languages);

  /// In this program's order; at most the 100 longest. Each starts at a shingle whose hash `counts`.
  [[nodiscard]] std::vector<SimilarPair::Match> matches_with(const ShingledProgram& other,
                                                             const std::function<bool(uint64_t)>& counts) const;

 private:
  /// Consecutive shingles that both programs have.
  struct Run {
    size_t own_start = 0, other_start = 0, length = 0;
  };

  struct Occurrence {
    uint64_t hash = 0;
    size_t index = 0;  ///< Among the shingles.

    auto operator<=>(const Occurrence&) const = default;
  };

  /// A run ends with the file that it starts in.
  [[nodiscard]] size_t length_of_run(size_t start, const ShingledProgram& other, size_t other_start) const;
  [[nodiscard]] Run longest_run_from(size_t start, const ShingledProgram& other) const;
  [[nodiscard]] Lines lines_of_run(size_t start, size_t length) const;

  const Files& files_;
  std::vector<Shingle> shingles_;
  std::vector<Occurrence> by_hash_;  ///< Sorted.
};

}  // namespace judge
