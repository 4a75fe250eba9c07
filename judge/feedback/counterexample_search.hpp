#pragma once

#include "judge/grading/solution.hpp"
#include "judge/model/reports.hpp"

namespace judge {

struct SearchOptions {
  int64_t first_seed = 1'000'001;  ///< Far from the seeds that problems use for their tests.
  size_t inputs = 600;
  Millis time = std::chrono::seconds{10};  ///< For the search, and as much again for the shrinking.
  size_t least_inputs = 150;  ///< Until it has made these, a slow starter such as Java gets three times as long.
  std::vector<const Test*> failed_tests;  ///< Without a generator, the search also cuts these down.
  /// For someone who has only a few samples and no problem. The search then goes on to inputs that are unlike them.
  bool is_practice = false;
};

/// Inputs from a format are blunter than a generator's, so a search tries more of them.
inline constexpr size_t kInputsFromFormat = 2000;

struct SearchResult {
  std::optional<Counterexample> found;
  std::string input, answer;  ///< In full.
  size_t tried = 0;
  size_t set_aside = 0;  ///< See StressReport.
  std::string objector;
  std::string obstacle;  ///< Why nothing could be tried. It may tell of hidden tests.

  [[nodiscard]] StressReport report() const {
    return {.tried = tried, .set_aside = set_aside, .objector = objector, .counterexample = found};
  }
};

/// How large a file can be, and still be taken for this input with other spacing.
inline Bytes longest_respacing_of(const std::string& input) { return (2 * input.size()) + 64; }

/// Also if only the spacing differs.
bool is_hidden_test(Judgehost& judgehost, const Revision& revision, const std::string& input);

/// The size to ask of a generator in each attempt. Each round goes from the smallest to the largest, and spends most of
/// its inputs on small ones.
int64_t size_for_attempt(size_t attempt);

/// Tries inputs, the smallest first, until the solution and the reference disagree, twice. Then shrinks that input for
/// as long as it stays valid and fails alike. The inputs come from the problem's generator, or else from the format of
/// its tests. It never gives a hidden test. The solution must be compiled.
SearchResult search_for_counterexample(Judgehost& judgehost, const Revision& revision, const Solution& solution,
                                       const SearchOptions& options, const std::stop_token& stop);

}  // namespace judge
