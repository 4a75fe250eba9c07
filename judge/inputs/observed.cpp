#include "judge/inputs/observed.hpp"

#include <fmt/core.h>

#include <numeric>

#include "judge/inputs/layout_search.hpp"
#include "judge/inputs/notation.hpp"
#include "judge/model/unicode.hpp"

namespace judge::inputs {
namespace {

constexpr size_t kMostChoices = 20;

bool is_visible(char letter) { return letter > ' ' && letter <= '~'; }

std::string listed(const std::bitset<256>& set) {
  std::string letters;
  for (size_t code = 0; code < set.size(); ++code)
    if (set[code]) letters += static_cast<char>(code);
  return letters;
}

/// One letter for each kind that is among them. In a large alphabet, it is chance which letter stands where.
std::set<char> kinds_among(const std::string& letters, size_t alphabet) {
  constexpr size_t kSmallAlphabet = 4;
  std::set<char> kinds;
  for (char letter : letters) {
    if (alphabet > kSmallAlphabet && is_letter(letter)) letter = letter < 'a' ? 'A' : 'a';
    if (alphabet > kSmallAlphabet && is_digit(letter) && letter != '0') letter = '1';
    kinds.insert(letter);
  }
  return kinds;
}

}  // namespace

void Observed::add(std::string_view token) {
  ++tokens_;
  letters_ += token.size();
  if (distinct_.size() <= kMostChoices && !distinct_.contains(token)) distinct_.emplace(token);

  shortest_ = std::min(shortest_, token.size());
  longest_ = std::max(longest_, token.size());
  first_.set(static_cast<unsigned char>(token.front()));
  last_.set(static_cast<unsigned char>(token.back()));
  for (size_t i = 1; i < token.size(); ++i) {
    later_.set(static_cast<unsigned char>(token[i]));
    if (i > 1 && token[i] == token[i - 1] && token[i] == token[i - 2]) has_triple_letter_ = true;
  }
  if (tokens_in_test_++ > 0 && token.size() != length_in_test_) lengths_vary_in_a_test_ = true;
  length_in_test_ = token.size();

  const std::optional<Number> number = plain_number(token);
  if (!number) {
    if (std::ranges::any_of(token, is_digit) && std::ranges::any_of(token, is_letter)) has_letters_among_digits_ = true;
    return;
  }
  if (numbers_++ == 0) least_ = most_ = *number;
  if (step_ != 1) step_ = std::gcd(step_, static_cast<uint64_t>(std::abs(*number - least_)));
  least_ = std::min(least_, *number);
  most_ = std::max(most_, *number);
  fewest_decimals_ = std::min(fewest_decimals_, decimals_of(token));
  most_decimals_ = std::max(most_decimals_, decimals_of(token));
}

void Observed::end_test() {
  if (std::exchange(tokens_in_test_, 0) > 1) row_lengths_.insert(length_in_test_);
}

/// Such as a string of bits, or the rows of a grid.
bool Observed::has_digit_strings() const {
  const std::string alphabet = listed(first_ | later_);
  if (!std::ranges::all_of(alphabet, is_digit) || longest_ < 3) return false;
  const bool are_rows = !lengths_vary_in_a_test_ && row_lengths_.size() > 2 && longest_ > 4;
  const bool are_round =
      std::ranges::all_of(distinct_, [](const std::string& token) { return token.find('1', 1) == std::string::npos; });
  return are_rows || (alphabet == "01" && !are_round);
}

/// Each has come so often that no other is to be expected.
bool Observed::has_few_choices() const {
  return distinct_.size() <= kMostChoices / 2 && tokens_ >= 5 * distinct_.size();
}

/// Such as commands, where no other word would do. Words that each stand only once are data, and may be secret.
bool Observed::has_keywords() const {
  constexpr size_t kLongestKeyword = 12;
  constexpr size_t kSmallAlphabet = 4;
  static const Strings kCalendar =
      words_of("jan feb mar apr may jun jul aug sep oct nov dec mon tue wed thu fri sat sun");
  const auto is_of_calendar = [](const std::string& word) { return contains(kCalendar, lower(word.substr(0, 3))); };
  const bool recur = 2 * tokens_ >= 3 * distinct_.size() && longest_ <= kLongestKeyword && !has_triple_letter_;
  return distinct_.size() <= kMostChoices && longest_ > 1 && (first_ | later_).count() > kSmallAlphabet &&
         (recur || std::ranges::all_of(distinct_, is_of_calendar));
}

std::string Observed::choices() const {
  Strings all{distinct_.begin(), distinct_.end()};
  std::ranges::sort(all, natural_less);
  return "{" + join(all, ", ") + "}";
}

/// Any two numbers are some step apart. Of so few, only a common factor or the parity is believed.
uint64_t Observed::likely_step() const {
  constexpr size_t kTelling = 4;
  constexpr uint64_t kRoundFactors = 3000;
  if (distinct_.size() >= kTelling && step_ < 1'000'000'000) return std::max<uint64_t>(step_, 1);
  const uint64_t factor = std::gcd(std::gcd(step_, kRoundFactors), static_cast<uint64_t>(std::abs(least_)));
  return factor > 1 ? factor : std::gcd(step_, uint64_t{2});
}

std::string Observed::numbers(bool is_count) const {
  const auto step = static_cast<Number>(likely_step());
  const bool has_gaps = most_decimals_ > 0 || static_cast<Number>(distinct_.size()) <= (most_ - least_) / step;
  if (distinct_.size() == 1 || (has_gaps && !is_count && has_few_choices())) return choices();
  const Domain spelling{.fewest_decimals = fewest_decimals_, .most_decimals = most_decimals_};
  const std::string range = spelling.spell(least_) + ".." + spelling.spell(most_);
  if (most_decimals_ == 0) return step == 1 ? range : range + " by " + spell_number(step);
  if (fewest_decimals_ == most_decimals_)
    return range + " with " + counted(static_cast<size_t>(most_decimals_), "decimal");
  return fmt::format("{} with {}..{} decimals", range, fewest_decimals_, most_decimals_);
}

std::string Observed::words() const {
  const std::string values = "the values that stand where `" + valid_utf8(shorten(*distinct_.rbegin(), 20)) + "` does";
  const std::string alphabet = listed(first_ | later_);
  const auto is_sign = [](char letter) { return !is_letter(letter) && !is_digit(letter); };
  if (!std::ranges::all_of(alphabet, is_visible)) throw Unlearnable{values + " have characters that are not ASCII"};
  if (has_few_choices() && longest_ > 1 && longest_ <= 2 * kMostChoices) return choices();

  const std::string later = listed(later_);
  const bool is_grid = !row_lengths_.empty() && !lengths_vary_in_a_test_ && shortest_ < longest_;
  // One or two digits are marks like any other, as the 0 is in noughts and crosses.
  if (!is_grid && std::ranges::count_if(alphabet, is_digit) > 2 && std::ranges::any_of(later, is_sign) &&
      !contains(later, '_'))
    throw Unlearnable{values + " mix digits and signs, as a time or a formula does"};
  const bool are_numerals = alphabet.find_first_not_of("-0123456789") == std::string::npos;
  if (!is_grid && 10 * numbers_ > tokens_ && !are_numerals && !has_letters_among_digits_)
    throw Unlearnable{values + " are sometimes numbers and sometimes words"};
  if (!is_grid && has_keywords()) return choices();

  const auto lengths = [&](size_t less) {
    if (shortest_ == longest_) return longest_ == 1 ? "" : fmt::format("{{{}}}", longest_ - less);
    return fmt::format("{{{},{}}}", shortest_ - less, longest_ - less);
  };
  if (later.empty() || kinds_among(listed(first_), alphabet.size()) == kinds_among(later, alphabet.size()))
    return in_brackets(alphabet) + lengths(0);
  return in_brackets(listed(first_)) + in_brackets(later) + lengths(1);
}

std::string Observed::domain(bool is_count) const {
  if (tokens_ == 0) throw Unlearnable{"a list is empty in all of its tests"};
  return numbers_ == tokens_ && (is_count || !has_digit_strings()) ? numbers(is_count) : words();
}

std::string Observed::wider_domain() const {
  constexpr size_t kLeastMost = 10;
  if (tokens_ == 0) return "1..10";
  Observed wider = *this;
  wider.distinct_ = {"1", "2"};
  wider.step_ = 1;
  wider.least_ = least_ < 0 ? std::min<Number>(least_, -Number{kLeastMost}) : std::min<Number>(least_, 1);
  wider.most_ = std::max<Number>(most_, kLeastMost);
  if (numbers_ == tokens_ && !has_digit_strings()) return wider.numbers(/*is_count=*/true);
  const std::string alphabet = listed(first_ | later_);
  if (!std::ranges::all_of(alphabet, is_visible)) return choices();
  return in_brackets(alphabet) + (longest_ == 1 ? "" : fmt::format("{{1,{}}}", std::max(longest_, kLeastMost)));
}

std::optional<std::string> Observed::last_letters() const {
  const std::string alphabet = listed(first_ | later_);
  std::string last = listed(last_);
  if (later_.none() || kinds_among(last, alphabet.size()) == kinds_among(listed(later_), alphabet.size())) return {};
  return last;
}

double Observed::bits() const {
  constexpr double kForRange = 24;
  const auto tokens = static_cast<double>(tokens_);
  if (numbers_ < tokens_)
    return kForRange + ((static_cast<double>(letters_) + tokens) * std::log2((first_ | later_).count() + 1));
  return kForRange + (tokens * (std::log2(static_cast<double>(most_ - least_) + 1) + (most_decimals_ * std::log2(10))));
}

}  // namespace judge::inputs
