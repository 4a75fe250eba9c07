#include "judge/feedback/counterexample_search.hpp"

#include "judge/feedback/format_search.hpp"
#include "judge/feedback/generator_search.hpp"

namespace judge {

bool is_hidden_test(Judgehost& judgehost, const Revision& revision, const std::string& input) {
  return std::ranges::any_of(hidden_inputs(revision), [&](const Hash& content) {
    const Fd file = judgehost.open(content);
    return size_of(file) <= longest_respacing_of(input) && words_of(read_all(file)) == words_of(input);
  });
}

int64_t size_for_attempt(size_t attempt) {
  struct Step {
    int64_t size;
    size_t inputs;
  };
  constexpr std::array kInputsBySize{Step{.size = 1, .inputs = 6},  Step{.size = 2, .inputs = 20},
                                     Step{.size = 3, .inputs = 20}, Step{.size = 4, .inputs = 12},
                                     Step{.size = 6, .inputs = 10}, Step{.size = 10, .inputs = 8},
                                     Step{.size = 20, .inputs = 6}, Step{.size = 40, .inputs = 4},
                                     Step{.size = 70, .inputs = 2}, Step{.size = 100, .inputs = 4}};
  for (size_t step = 0;; ++step) {
    const auto& [size, inputs] = kInputsBySize[step % kInputsBySize.size()];
    if (attempt < inputs) return size;
    attempt -= inputs;
  }
}

SearchResult search_for_counterexample(Judgehost& judgehost, const Revision& revision, const Solution& solution,
                                       const SearchOptions& options, const std::stop_token& stop) {
  if (revision.generates_inputs()) return search_with_generator(judgehost, revision, solution, options, stop);
  return search_by_format(judgehost, revision, solution, options, stop);
}

}  // namespace judge
