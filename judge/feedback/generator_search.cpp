#include "judge/feedback/generator_search.hpp"

#include <set>

#include "judge/feedback/shrink.hpp"
#include "judge/feedback/suspect.hpp"
#include "judge/grading/producer.hpp"

namespace judge {
namespace {

class GeneratorSearch {
 public:
  GeneratorSearch(Judgehost& judgehost, const Revision& revision, const Solution& solution, const std::stop_token& stop)
      : judgehost_{judgehost},
        revision_{revision},
        suspect_{solution},
        generator_{judgehost, revision, ProgramKind::Generator, stop},
        reference_{judgehost, revision, ProgramKind::Reference, stop},
        validator_{judgehost, revision, ProgramKind::Validator, stop},
        shrinker_{judgehost, revision, ProgramKind::Shrinker, stop},
        hidden_{hidden_inputs(revision)} {}

  SearchResult run(const SearchOptions& options) && {
    search(options);
    if (result_.found) shrink(options.time);
    return std::move(result_);
  }

 private:
  void search(const SearchOptions& options) {
    const auto start = suspect_.own_time();
    for (size_t attempt = 0; attempt < options.inputs && !result_.found; ++attempt) {
      const Millis allowed = attempt < options.least_inputs ? 3 * options.time : options.time;
      if (suspect_.own_time() >= start + allowed) return;
      try_generated(options.first_seed + static_cast<int64_t>(attempt), size_for_attempt(attempt));
    }
  }

  void shrink(Millis time) {
    const auto deadline = suspect_.own_time() + time;
    bool has_shrunk = true;
    while (has_shrunk) has_shrunk = shrink_once(deadline);
  }

  void try_generated(int64_t seed, int64_t size) {
    const Hash content = generator_.output({std::to_string(seed), std::to_string(size)}, {});
    if (contains(hidden_, content) || generated_.contains(content)) return;
    generated_.insert(content);
    ++result_.tried;
    const Fd file = judgehost_.open(content);
    const sandbox::Input input{file};
    const Fd answer = judgehost_.open(reference_.output({}, content));
    auto found = failure_on(input, answer);
    if (!found || !is_valid(input) || is_hidden_test(judgehost_, revision_, read_all(file))) return;
    found->seed = seed;
    found->size = size;
    result_.found = std::move(found);
    result_.input = read_all(file);
    result_.answer = read_all(answer);
  }

  bool is_valid(const sandbox::Input& input) { return !validator_.exists() || !objection_to(validator_, input); }

  std::optional<Counterexample> failure_on(const sandbox::Input& input, const Fd& answer) {
    return suspect_.repeated_failure(suspect_.run(input, answer), input, answer);
  }

  /// Without a validator, only the problem's own shrinker can be trusted to keep an input valid.
  Strings candidates() {
    if (!shrinker_.exists()) return validator_.exists() ? smaller_inputs(result_.input) : Strings{};
    constexpr Bytes kLongestOutput = 32 * kMiB;
    const Helper::Result shrunk = shrinker_.run({}, sandbox::Input{result_.input});
    Strings all = split(read_all(shrunk.output.file(), kLongestOutput), '\0');
    all.pop_back();  // Each ends with a zero byte, so what follows the last is empty or cut short.
    return all;
  }

  bool shrink_once(Suspect::Clock::time_point deadline) {
    for (const std::string& candidate : candidates()) {
      if (suspect_.own_time() >= deadline) break;
      if (!is_smaller(candidate, result_.input)) continue;
      const bool is_new = tried_candidates_.insert(std::hash<std::string>{}(candidate)).second;
      if (!is_new) continue;
      const sandbox::Input input{candidate};
      if (!is_valid(input)) continue;
      const Helper::Result answer = reference_.run({}, input);
      if (answer.failure) continue;
      auto found = failure_on(input, answer.output.file());
      if (!found || found->verdict != result_.found->verdict || is_hidden_test(judgehost_, revision_, candidate))
        continue;
      found->seed = result_.found->seed;
      found->size = result_.found->size;
      result_.found = std::move(found);
      result_.input = candidate;
      result_.answer = read_all(answer.output.file());
      return true;
    }
    return false;
  }

  Judgehost& judgehost_;
  const Revision& revision_;
  Suspect suspect_;
  Producer generator_, reference_, validator_, shrinker_;
  std::vector<Hash> hidden_;
  std::set<Hash> generated_;
  std::set<size_t> tried_candidates_;  ///< Their hashes.
  SearchResult result_;
};

}  // namespace

SearchResult search_with_generator(Judgehost& judgehost, const Revision& revision, const Solution& solution,
                                   const SearchOptions& options, const std::stop_token& stop) {
  return GeneratorSearch{judgehost, revision, solution, stop}.run(options);
}

}  // namespace judge
