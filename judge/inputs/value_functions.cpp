#include <array>
#include <bit>
#include <boost/regex.hpp>
#include <chrono>
#include <numeric>

#include "judge/inputs/functions.hpp"

namespace judge::inputs {
namespace {

/// Nothing unless it is a whole number from 0 to 2^63 - 1.
std::optional<uint64_t> natural(Number number) {
  if (number < 0 || number > INT64_MAX || number != std::floor(number)) return {};
  return static_cast<uint64_t>(number);
}

/// Miller and Rabin's test. With these bases it is exact within 64 bits.
bool is_prime(uint64_t n) {
  constexpr std::array<uint64_t, 12> kBases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (n < 2) return false;
  for (const uint64_t base : kBases)
    if (n % base == 0) return n == base;
  const auto times = [n](uint64_t a, uint64_t b) { return static_cast<uint64_t>(static_cast<__uint128_t>(a) * b % n); };
  const int twos = std::countr_zero(n - 1);
  return std::ranges::all_of(kBases, [&](uint64_t base) {
    uint64_t power = 1;
    for (uint64_t exponent = (n - 1) >> twos; exponent > 0; exponent /= 2, base = times(base, base))
      if (exponent % 2 == 1) power = times(power, base);
    if (power == 1) return true;
    for (int squarings = 0; squarings < twos; ++squarings, power = times(power, power))
      if (power == n - 1) return true;
    return false;
  });
}

Number prime(const Arguments& call) { return is_prime(natural(call.numbers[0]).value_or(0)); }

Number power_of_two(const Arguments& call) { return std::has_single_bit(natural(call.numbers[0]).value_or(0)); }

Number greatest_common_divisor(const Arguments& call) {
  const auto magnitude = [&](size_t which) { return natural(std::abs(call.numbers[which])).value_or(0); };
  return static_cast<Number>(std::gcd(magnitude(0), magnitude(1)));
}

Number factorial(const Arguments& call) { return std::round(std::tgamma(call.numbers[0] + 1)); }

Number length(const Arguments& call) { return static_cast<Number>(call.words[0].size()); }

Number letters_among(const Arguments& call) {
  return static_cast<Number>(std::ranges::count_if(call.words[0], [&](char c) { return contains(call.words[1], c); }));
}

Number ends_in(const Arguments& call) {
  return !call.words[0].empty() && contains(call.words[1], call.words[0].back());
}

Number lacks(const Arguments& call) { return !has(call.words[0], call.words[1]); }

Number distinct_letters(const Arguments& call) {
  std::string letters = call.words[0];
  std::ranges::sort(letters);
  return std::ranges::adjacent_find(letters) == letters.end();
}

Number sorted_letters(const Arguments& call) { return std::ranges::is_sorted(call.words[0]); }

Number numeral(const Arguments& call) {
  static const boost::regex kNumeral{R"(0|-?[1-9]\d*+)"};
  return boost::regex_match(call.words[0], kNumeral);
}

Number roman(const Arguments& call) {
  static const boost::regex kRoman{"M*+(C[MD]|D?C{0,3})(X[CL]|L?X{0,3})(I[XV]|V?I{0,3})"};
  return boost::regex_match(call.words[0], kRoman);
}

Number substring(const Arguments& call) { return has(call.words[1], call.words[0]); }

Number subsequence(const Arguments& call) {
  std::string_view wanted = call.words[0];
  for (const char letter : call.words[1])
    if (wanted.starts_with(letter)) wanted.remove_prefix(1);
  return wanted.empty();
}

Number letters_from(const Arguments& call) {
  Strings words = call.words;
  for (std::string& word : words) std::ranges::sort(word);
  return std::ranges::includes(words[1], words[0]);
}

Number date(const Arguments& call) {
  const auto part = [&](size_t which, uint64_t most) {
    return static_cast<int>(std::min(natural(call.numbers[which]).value_or(0), most));
  };
  return (std::chrono::year{part(0, 32'000)} / part(1, 13) / part(2, 32)).ok();
}

Number balanced(const Arguments& call) {
  constexpr std::string_view kOpening = "([{<";
  constexpr std::string_view kClosing = ")]}>";
  std::string awaited;
  for (const char c : call.words[0]) {
    if (contains(kOpening, c)) awaited.push_back(kClosing[kOpening.find(c)]);
    if (!contains(kClosing, c)) continue;
    if (!awaited.ends_with(c)) return 0;
    awaited.pop_back();
  }
  return awaited.empty();
}

}  // namespace

std::span<const Function> value_functions() {
  static constexpr std::array kAll{Function{"prime", "n", prime},
                                   Function{"power_of_two", "n", power_of_two},
                                   Function{"gcd", "nn", greatest_common_divisor},
                                   Function{"factorial", "n", factorial},
                                   Function{"len", "w", length},
                                   Function{"count", "ww", letters_among},
                                   Function{"ends_in", "ww", ends_in},
                                   Function{"lacks", "ww", lacks},
                                   Function{"distinct_letters", "w", distinct_letters},
                                   Function{"sorted_letters", "w", sorted_letters},
                                   Function{"numeral", "w", numeral},
                                   Function{"roman", "w", roman},
                                   Function{"substring", "ww", substring},
                                   Function{"subsequence", "ww", subsequence},
                                   Function{"letters_from", "ww", letters_from},
                                   Function{"date", "nnn", date},
                                   Function{"balanced", "w", balanced}};
  return kAll;
}

}  // namespace judge::inputs
