#include "judge/feedback/counterexample_search.hpp"

#include <set>

#include "judge/feedback/shrink.hpp"
#include "judge/grading/producer.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

using Clock = std::chrono::steady_clock;

/// Each round goes from the smallest size to the largest, and spends most of its inputs on small ones.
int64_t size_for(size_t attempt) {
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

std::string shown(const Fd& file) {
  constexpr size_t kLongestShown = 2 * kKiB;
  return valid_utf8(shorten(read_all(file, kLongestShown + 1), kLongestShown));
}

class CounterexampleSearch {
 public:
  CounterexampleSearch(Judgehost& judgehost, const Revision& revision, const Solution& solution,
                       const std::stop_token& stop)
      : judgehost_{judgehost},
        solution_{solution},
        generator_{judgehost, revision, ProgramKind::Generator, stop},
        reference_{judgehost, revision, ProgramKind::Reference, stop},
        validator_{judgehost, revision, ProgramKind::Validator, stop},
        shrinker_{judgehost, revision, ProgramKind::Shrinker, stop},
        hidden_{hidden_inputs(revision)} {}

  SearchResult run(const SearchOptions& options) && {
    if (!generator_.exists() || !reference_.exists())
      return {.note = "No input to show: the problem has no generator with a reference."};
    search(options);
    if (result_.found)
      shrink(options.time);
    else
      result_.note = "No failing input turned up among " + counted(result_.tried, "generated one") + ".";
    return std::move(result_);
  }

 private:
  void search(const SearchOptions& options) {
    const auto start = own_time();
    for (size_t attempt = 0; attempt < options.inputs && !result_.found; ++attempt) {
      const Millis allowed = attempt < options.least_inputs ? 3 * options.time : options.time;
      if (own_time() >= start + allowed) return;
      try_generated(options.first_seed + static_cast<int64_t>(attempt), size_for(attempt));
    }
  }

  void shrink(Millis time) {
    const auto deadline = own_time() + time;
    bool has_shrunk = true;
    while (has_shrunk) has_shrunk = shrink_once(deadline);
  }

  /// Stands still while the solution waits for a core, so that a busy machine finds the same input.
  [[nodiscard]] Clock::time_point own_time() const { return Clock::now() - waited_; }

  Run run_solution(const sandbox::Input& input, const Fd& answer) {
    const auto start = Clock::now();
    Run run = solution_.run(input, answer);
    const Clock::duration off_cpu = Clock::now() - start - run.report.cpu;
    // Bounded, since it may only have slept.
    waited_ += std::clamp<Clock::duration>(off_cpu, Clock::duration::zero(), 3 * run.report.cpu);
    return run;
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
    if (!found || !is_valid(input) || is_hidden_test(read_all(file))) return;
    found->seed = seed;
    found->size = size;
    result_.found = std::move(found);
    result_.input = read_all(file);
    result_.answer = read_all(answer);
  }

  bool is_valid(const sandbox::Input& input) { return !validator_.exists() || !objection_to(validator_, input); }

  /// Also if only the spacing differs.
  bool is_hidden_test(const std::string& input) {
    return std::ranges::any_of(hidden_, [&](const Hash& content) {
      const Fd file = judgehost_.open(content);
      return size_of(file) <= longest_respacing_of(input) && words_of(read_all(file)) == words_of(input);
    });
  }

  /// A failure counts only if a second run repeats it.
  std::optional<Counterexample> failure_on(const sandbox::Input& input, const Fd& answer) {
    const Run first = run_solution(input, answer);
    const Verdict verdict = *first.result.verdict;
    if (verdict == Verdict::AC || verdict == Verdict::JE) return {};
    const Run second = run_solution(input, answer);
    if (second.result.verdict != verdict) return {};
    return Counterexample{.input = shown(input.reader()),
                          .expected = shown(answer),
                          .actual = shown(first.output.file()),
                          .verdict = verdict};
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

  bool shrink_once(Clock::time_point deadline) {
    for (const std::string& candidate : candidates()) {
      if (own_time() >= deadline) break;
      if (!is_smaller(candidate, result_.input)) continue;
      const bool is_new = tried_candidates_.insert(std::hash<std::string>{}(candidate)).second;
      if (!is_new) continue;
      const sandbox::Input input{candidate};
      if (!is_valid(input)) continue;
      const Helper::Result answer = reference_.run({}, input);
      if (answer.failure) continue;
      auto found = failure_on(input, answer.output.file());
      if (!found || found->verdict != result_.found->verdict || is_hidden_test(candidate)) continue;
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
  const Solution& solution_;
  Producer generator_, reference_, validator_, shrinker_;
  std::vector<Hash> hidden_;
  std::set<Hash> generated_;
  std::set<size_t> tried_candidates_;  ///< Their hashes.
  SearchResult result_;
  Clock::duration waited_{};
};

}  // namespace

SearchResult search_for_counterexample(Judgehost& judgehost, const Revision& revision, const Solution& solution,
                                       const SearchOptions& options, const std::stop_token& stop) {
  return CounterexampleSearch{judgehost, revision, solution, stop}.run(options);
}

}  // namespace judge
