#include "judge/feedback/format_search.hpp"

#include "judge/feedback/learn.hpp"
#include "judge/feedback/shrink.hpp"
#include "judge/feedback/suspect.hpp"
#include "judge/inputs/generate.hpp"
#include "judge/inputs/input_text.hpp"
#include "judge/inputs/notation.hpp"
#include "judge/inputs/rounding.hpp"
#include "judge/inputs/smaller.hpp"

namespace judge {
namespace {

/// One that can be followed by hand.
constexpr Bytes kTinyInput = 200;

struct Finding {
  Counterexample shown;
  std::string input;
  Hash answer;
};

size_t longest_number_in(const std::string& input) {
  size_t longest = 0;
  for (const std::string_view token : inputs::tokens_of(input))
    if (inputs::plain_number(token)) longest = std::max(longest, std::min(token.find('.'), token.size()));
  return longest;
}

class FormatSearch {
 public:
  FormatSearch(Judgehost& judgehost, const Revision& revision, const Solution& solution, Jury& jury,
               const std::string& format, const SearchOptions& options)
      : judgehost_{judgehost},
        revision_{revision},
        jury_{jury},
        options_{options},
        suspect_{solution},
        format_{inputs::parse_format(format)},
        hasty_{jury.hasty_rules(solution)} {
    if (!options.is_practice) answers_ = shape_of_answers(judgehost, revision);
  }

  SearchResult run() && {
    constexpr size_t kBeforeCutting = 92;  // One round of sizes.
    const auto start = suspect_.own_time();
    for (size_t attempt = 0; attempt < options_.inputs && !has_tiny_input(); ++attempt) {
      const bool may_take_longer = attempt < options_.least_inputs && !best_;
      if (suspect_.own_time() >= start + (may_take_longer ? 3 * options_.time : options_.time)) break;
      if (attempt == kBeforeCutting) cut_failed_tests();
      if (!has_tiny_input())
        try_generated(options_.first_seed + static_cast<int64_t>(attempt), size_for_attempt(attempt));
    }
    if (!best_ && first_too_slow_) try_with_full_time(*first_too_slow_);
    if (!best_) return {.tried = tried_};
    return {.found = best_->shown,
            .input = best_->input,
            .answer = read_all(judgehost_.open(best_->answer)),
            .tried = tried_};
  }

 private:
  using Panel = Jury::Panel;

  [[nodiscard]] bool has_tiny_input() const { return best_ && best_->input.size() <= kTinyInput; }

  void try_generated(int64_t seed, int64_t size) {
    const std::optional<inputs::Values> made = inputs::generate(format_, seed, size).values;
    if (!made) return;
    const std::string input = inputs::text_of(*made);
    if (longest_number_in(input) >= too_many_digits_ || !generated_.insert(std::hash<std::string>{}(input)).second)
      return;
    ++tried_;
    std::optional<Finding> found = failure_on(input, hasty_, Panel::Quick);
    if (!found || !(found = shrunk(*found))) return;
    found->shown.seed = seed;
    found->shown.size = size;
    keep_if_best(std::move(*found));
  }

  /// What is left of a hidden test is shown only if it is tiny, and no more than half of the test.
  void cut_failed_tests() {
    constexpr Bytes kLargestCut = 256 * kKiB;
    constexpr size_t kMostCut = 2;
    std::multimap<Bytes, const Test*> by_size;
    for (const Test* test : options_.failed_tests) by_size.emplace(size_of(judgehost_.open(test->input)), test);
    for (const auto& [size, test] : by_size | std::views::take(kMostCut)) {
      if (size > kLargestCut || has_tiny_input()) return;
      const std::string input = read_all(judgehost_.open(test->input));
      std::optional<Finding> found = failure_on(input, hasty_, Panel::Quick);
      if (!found || !(found = shrunk(*found))) continue;
      const bool is_public = test->sample && !test->rules.secret;
      if (is_public || found->input.size() <= std::min(kTinyInput, size / 2)) keep_if_best(std::move(*found));
    }
  }

  /// The search is hasty, so only now does a program that seemed to hang get all of its time.
  void try_with_full_time(const std::string& input) {
    if (auto found = failure_on(input, jury_.rules(), Panel::Whole)) keep_if_best(std::move(*found));
  }

  void keep_if_best(Finding found) {
    if ((best_ && !is_smaller(found.input, best_->input)) || is_hidden_test(judgehost_, revision_, found.input)) return;
    found.shown.is_inferred = true;
    best_ = std::move(found);
  }

  /// Large numbers make many programs slow, and each such run costs as much as hundreds of others.
  void note_too_slow(const std::string& input) {
    constexpr int kTolerated = 2;
    constexpr size_t kHarmlessDigits = 3;
    if (++slow_runs_ > kTolerated)
      too_many_digits_ = std::min(too_many_digits_, std::max(longest_number_in(input), kHarmlessDigits));
  }

  /// Nothing unless the input is beyond doubt, as far as that panel can tell.
  std::optional<Finding> failure_on(const std::string& input, const Test& rules, Panel panel) {
    if (inputs::misfit_of(format_, input)) return {};
    const Jury::Answer answer = jury_.answer(input);
    if (answer.took_too_long) note_too_slow(input);
    if (!answer.content) return {};
    const Fd expected = judgehost_.open(*answer.content);
    if (answers_ && !answers_->allows(read_all(expected))) return {};

    const sandbox::Input given{input};
    const Run run = suspect_.run(given, expected, rules);
    if (run.result.verdict == Verdict::TLE && &rules == &hasty_) {
      if (!first_too_slow_ || is_smaller(input, *first_too_slow_)) first_too_slow_ = input;
      note_too_slow(input);
      return {};
    }
    auto shown = suspect_.repeated_failure(run, given, expected, rules);
    if (!shown || (shown->verdict == Verdict::WA && is_matter_of_rounding(*shown))) return {};
    if (is_on_a_knife_edge(input, read_all(expected)) || !jury_.is_valid(input) ||
        jury_.dissenter(input, expected, panel))
      return {};
    return Finding{.shown = std::move(*shown), .input = input, .answer = *answer.content};
  }

  [[nodiscard]] bool is_matter_of_rounding(const Counterexample& found) const {
    const Comparison how = hasty_.rules.comparison.value_or(revision_.rules.comparison);
    const bool allows_for_it =
        how.absolute_tolerance || how.relative_tolerance || revision_.programs.contains(ProgramKind::Checker);
    return !allows_for_it && inputs::differ_only_by_rounding(found.expected, found.actual);
  }

  bool is_on_a_knife_edge(const std::string& input, const std::string& answer) {
    return std::ranges::any_of(
        inputs::nudged_inputs(inputs::read_values(format_, input)), [&](const std::string& nudged) {
          const std::optional<Hash> other = jury_.answer(nudged).content;
          return !other || !inputs::are_same_but_for_decimals(answer, read_all(judgehost_.open(*other)));
        });
  }

  /// The slow part of the jury is asked only at the end. If it objects then, it is asked at every step.
  std::optional<Finding> shrunk(const Finding& start) {
    const auto is_agreed = [&](const Finding& found) {
      return !jury_.dissenter(found.input, judgehost_.open(found.answer), Panel::Whole);
    };
    const auto deadline = suspect_.own_time() + (options_.time / 2);
    Finding small = shrunk_before(start, Panel::Quick, deadline);
    if (is_agreed(small)) return small;
    if (small.input == start.input || !is_agreed(start)) return {};
    return shrunk_before(start, Panel::Whole, deadline + (options_.time / 4));
  }

  Finding shrunk_before(Finding found, Panel panel, Suspect::Clock::time_point deadline) {
    std::set<size_t> tried;
    const auto take = [&](const std::string& candidate) {
      if (suspect_.own_time() >= deadline) return true;
      if (!is_smaller(candidate, found.input) || !tried.insert(std::hash<std::string>{}(candidate)).second)
        return false;
      std::optional<Finding> smaller = failure_on(candidate, hasty_, panel);
      if (!smaller || smaller->shown.verdict != found.shown.verdict || is_hidden_test(judgehost_, revision_, candidate))
        return false;
      found = std::move(*smaller);
      return true;
    };
    for (bool has_shrunk = true; has_shrunk && suspect_.own_time() < deadline;)
      has_shrunk = inputs::offer_smaller(inputs::read_values(format_, found.input), take);
    return found;
  }

  Judgehost& judgehost_;
  const Revision& revision_;
  Jury& jury_;
  const SearchOptions& options_;
  Suspect suspect_;
  inputs::Format format_;
  Test hasty_;
  std::optional<inputs::AnswerShape> answers_;

  std::set<size_t> generated_;  ///< Their hashes.
  size_t tried_ = 0;
  std::optional<Finding> best_;
  std::optional<std::string> first_too_slow_;
  int slow_runs_ = 0;
  size_t too_many_digits_ = SIZE_MAX;
};

/// A few samples show the layout and little else. So it starts with inputs like them, and then dares more.
SearchResult search_beyond_samples(Judgehost& judgehost, const Revision& revision, const Solution& solution, Jury& jury,
                                   SearchOptions options, const std::stop_token& stop) {
  constexpr std::array kReaches{inputs::Reach::LikeTests, inputs::Reach::WiderRanges, inputs::Reach::FewFacts};
  options.time /= kReaches.size();
  options.inputs = std::max<size_t>(1, options.inputs / kReaches.size());
  const InferredFormat narrowest = learn_format(judgehost, revision, kReaches.front(), stop);
  SearchResult result{.obstacle = narrowest.obstacle};
  for (const inputs::Reach reach : kReaches) {
    const InferredFormat learnt = learn_format(judgehost, revision, reach, stop);
    if (!learnt.obstacle.empty()) continue;
    const size_t tried_before = result.tried;
    result = FormatSearch{judgehost, revision, solution, jury, learnt.input_format, options}.run();
    result.tried += tried_before;
    if (!result.found) continue;
    if (reach != kReaches.front()) result.found->is_unlike_samples = true;
    break;
  }
  return result;
}

}  // namespace

SearchResult search_by_format(Judgehost& judgehost, const Revision& revision, const Solution& solution,
                              const SearchOptions& options, const std::stop_token& stop) {
  if (std::string obstacle = obstacle_of_kind(revision); !obstacle.empty()) return {.obstacle = std::move(obstacle)};
  Jury jury{judgehost, revision, stop};
  if (options.is_practice && revision.input_format.empty() && jury.obstacle().empty())
    return search_beyond_samples(judgehost, revision, solution, jury, options, stop);
  const InferredFormat format = format_in_use(judgehost, revision, jury, stop);
  if (!format.obstacle.empty()) return {.obstacle = format.obstacle};
  return FormatSearch{judgehost, revision, solution, jury, format.input_format, options}.run();
}

}  // namespace judge
