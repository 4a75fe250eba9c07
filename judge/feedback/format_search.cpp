#include "judge/feedback/format_search.hpp"

#include "judge/feedback/examiner.hpp"
#include "judge/feedback/learn.hpp"
#include "judge/feedback/shrink.hpp"
#include "judge/inputs/generate.hpp"
#include "judge/inputs/input_text.hpp"
#include "judge/inputs/notation.hpp"
#include "judge/inputs/smaller.hpp"

namespace judge {
namespace {

/// One that can be followed by hand.
constexpr Bytes kTinyInput = 200;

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
        options_{options},
        format_{inputs::parse_format(format)},
        examiner_{
            judgehost, revision,
            solution,  jury,
            format_,   options.is_practice ? std::nullopt : std::optional{shape_of_answers(judgehost, revision)}} {}

  SearchResult run() && {
    constexpr size_t kBeforeCutting = 92;  // One round of sizes.
    try_generated(std::min(kBeforeCutting, options_.inputs));
    cut_failed_tests();
    try_generated(options_.inputs);
    // Only now does a program that seemed to hang get all of its time.
    if (!best_ && smallest_too_slow_)
      keep_if_best(examiner_.examine(*smallest_too_slow_, Panel::Whole, Examiner::Pace::Full).finding);

    if (best_) {
      result_.found = best_->shown;
      result_.input = best_->input;
      result_.answer = read_all(judgehost_.open(best_->answer));
    } else if (result_.tried + result_.set_aside == 0) {
      result_.obstacle = "no input could be made that has its format, and an answer like those of its tests";
    }
    return std::move(result_);
  }

 private:
  using Panel = Jury::Panel;
  using Outcome = Examiner::Outcome;

  [[nodiscard]] bool has_tiny_input() const { return best_ && best_->input.size() <= kTinyInput; }

  [[nodiscard]] bool has_time_left() const {
    const bool may_take_longer = result_.tried < options_.least_inputs && !best_;
    return examiner_.own_time() < start_ + (may_take_longer ? 3 * options_.time : options_.time);
  }

  void try_generated(size_t up_to_attempt) {
    for (; attempt_ < up_to_attempt && !has_tiny_input() && has_time_left(); ++attempt_) {
      const int64_t seed = options_.first_seed + static_cast<int64_t>(attempt_);
      const int64_t size = size_for_attempt(attempt_);
      const std::optional<inputs::Values> made = inputs::generate(format_, seed, size).values;
      std::optional<Finding> found = made ? try_input(inputs::text_of(*made)) : std::nullopt;
      if (!found) continue;
      found->shown.seed = seed;
      found->shown.size = size;
      keep_if_best(std::move(found));
    }
  }

  /// Gives a finding that has been shrunk and confirmed.
  std::optional<Finding> try_input(const std::string& input) {
    const bool is_new = generated_.insert(std::hash<std::string>{}(input)).second;
    if (!is_new || longest_number_in(input) >= too_many_digits_) return {};
    Examiner::Result result = examiner_.examine(input, Panel::Quick);
    if (result.finding) result = shrunk(*result.finding);
    const Outcome outcome = result.outcome;
    if (outcome == Outcome::Passed || outcome == Outcome::Failed) ++result_.tried;
    if (outcome == Outcome::Disputed && result_.set_aside++ == 0) result_.objector = result.objector;
    if (outcome == Outcome::TooSlow && (!smallest_too_slow_ || is_smaller(input, *smallest_too_slow_)))
      smallest_too_slow_ = input;
    if (outcome == Outcome::TooSlow || outcome == Outcome::ReferenceTooSlow) avoid_numbers_as_large_as(input);
    return result.finding;
  }

  /// Large numbers make many programs slow, and each such run costs as much as hundreds of others.
  void avoid_numbers_as_large_as(const std::string& input) {
    constexpr int kTolerated = 2;
    constexpr size_t kHarmlessDigits = 3;
    if (++slow_runs_ > kTolerated)
      too_many_digits_ = std::min(too_many_digits_, std::max(longest_number_in(input), kHarmlessDigits));
  }

  /// What is left of a hidden test is shown only if it is tiny, and no more than half of the test.
  void cut_failed_tests() {
    constexpr Bytes kLargestCut = 256 * kKiB;
    constexpr size_t kMostCut = 2;
    std::multimap<Bytes, const Test*> by_size;
    for (const Test* test : options_.failed_tests) by_size.emplace(size_of(judgehost_.open(test->input)), test);
    for (const auto& [size, test] : by_size | std::views::take(kMostCut)) {
      if (size > kLargestCut || has_tiny_input()) return;
      std::optional<Finding> found = examiner_.examine(read_all(judgehost_.open(test->input)), Panel::Quick).finding;
      if (found) found = shrunk(*found).finding;
      const bool is_public = test->sample && !test->rules.secret;
      if (found && (is_public || found->input.size() <= std::min(kTinyInput, size / 2))) keep_if_best(std::move(found));
    }
  }

  void keep_if_best(std::optional<Finding> found) {
    const bool is_best = found && (!best_ || is_smaller(found->input, best_->input));
    if (is_best && !is_hidden_test(judgehost_, revision_, found->input)) best_ = std::move(found);
  }

  /// The slow part of the jury is asked only at the end. If it objects then, it is asked at every step.
  Examiner::Result shrunk(const Finding& start) {
    const auto deadline = examiner_.own_time() + (options_.time / 2);
    const Finding smallest = shrunk_before(start, Panel::Quick, deadline);
    Examiner::Result result = examiner_.confirmed(smallest);
    if (result.finding || smallest.input == start.input) return result;
    result = examiner_.confirmed(start);
    if (result.finding) result.finding = shrunk_before(*result.finding, Panel::Whole, deadline + (options_.time / 4));
    return result;
  }

  Finding shrunk_before(Finding found, Panel panel, Suspect::Clock::time_point deadline) {
    std::set<size_t> tried;
    const auto take = [&](const std::string& candidate) {
      if (examiner_.own_time() >= deadline) return true;
      if (!is_smaller(candidate, found.input) || !tried.insert(std::hash<std::string>{}(candidate)).second)
        return false;
      std::optional<Finding> smaller = examiner_.examine(candidate, panel).finding;
      if (!smaller || smaller->shown.verdict != found.shown.verdict || is_hidden_test(judgehost_, revision_, candidate))
        return false;
      found = std::move(*smaller);
      return true;
    };
    for (bool has_shrunk = true; has_shrunk && examiner_.own_time() < deadline;)
      has_shrunk = inputs::offer_smaller(inputs::read_values(format_, found.input), take);
    return found;
  }

  Judgehost& judgehost_;
  const Revision& revision_;
  const SearchOptions& options_;
  inputs::Format format_;
  Examiner examiner_;
  Suspect::Clock::time_point start_ = examiner_.own_time();

  size_t attempt_ = 0;
  std::set<size_t> generated_;  ///< Their hashes.
  SearchResult result_;
  std::optional<Finding> best_;
  std::optional<std::string> smallest_too_slow_;  ///< Of the generated inputs: it is shown as it is.
  int slow_runs_ = 0;
  size_t too_many_digits_ = SIZE_MAX;
};

/// A few samples show the layout and little else. So it starts with inputs like them, and then dares more.
SearchResult search_beyond_samples(Judgehost& judgehost, const Revision& revision, const Solution& solution, Jury& jury,
                                   SearchOptions options, const std::stop_token& stop) {
  constexpr std::array kReaches{inputs::Reach::LikeTests, inputs::Reach::WiderRanges, inputs::Reach::FewFacts};
  options.time /= kReaches.size();
  options.inputs = std::max<size_t>(1, options.inputs / kReaches.size());
  SearchResult result;
  size_t tried = 0;
  for (const inputs::Reach reach : kReaches) {
    const InferredFormat learnt = learn_format(judgehost, revision, reach, stop);
    result = learnt.obstacle.empty()
                 ? FormatSearch{judgehost, revision, solution, jury, learnt.input_format, options}.run()
                 : SearchResult{.obstacle = learnt.obstacle};
    tried += result.tried;
    if (!result.found) continue;
    result.found->is_unlike_samples = reach != kReaches.front();
    break;
  }
  result.tried = tried;
  if (tried > 0) result.obstacle.clear();
  return result;
}

}  // namespace

SearchResult search_by_format(Judgehost& judgehost, const Revision& revision, const Solution& solution,
                              const SearchOptions& options, const std::stop_token& stop) {
  if (std::string obstacle = obstacle_of_kind(revision); !obstacle.empty()) return {.obstacle = std::move(obstacle)};
  Jury jury{judgehost, revision, stop};
  if (std::string obstacle = jury.obstacle(); !obstacle.empty()) return {.obstacle = std::move(obstacle)};
  if (options.is_practice && revision.input_format.empty())
    return search_beyond_samples(judgehost, revision, solution, jury, options, stop);
  const InferredFormat format = format_in_use(judgehost, revision, jury, stop);
  if (!format.obstacle.empty()) return {.obstacle = format.obstacle};
  return FormatSearch{judgehost, revision, solution, jury, format.input_format, options}.run();
}

}  // namespace judge
