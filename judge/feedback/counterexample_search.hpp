#pragma once

#include "judge/grading/solution.hpp"
#include "judge/model/feedback.hpp"

namespace judge {

struct SearchOptions {
  int64_t first_seed = 1'000'001;  ///< Far from the seeds that problems use for their tests.
  size_t inputs = 600;
  Millis time = std::chrono::seconds{10};  ///< For the search, and as much again for the shrinking.
  size_t least_inputs = 150;  ///< Until it has made these, a slow starter such as Java gets three times as long.
};

struct SearchResult {
  std::optional<Counterexample> found;
  std::string input, answer;  ///< In full.
  size_t tried = 0;
  std::string note;  ///< Why nothing was found.
};

/// How large a file can be, and still be taken for this input with other spacing.
inline Bytes longest_respacing_of(const std::string& input) { return (2 * input.size()) + 64; }

/// Tries generated inputs, the smallest first, until the solution and the reference disagree, twice. Then shrinks that
/// input for as long as it stays valid and fails alike. It never gives a hidden test. The solution must be compiled.
SearchResult search_for_counterexample(Judgehost& judgehost, const Revision& revision, const Solution& solution,
                                       const SearchOptions& options, const std::stop_token& stop);

}  // namespace judge
