#pragma once

#include <bitset>
#include <set>

#include "judge/inputs/format.hpp"

namespace judge::inputs {

/// What the tests have in one variable.
class Observed {
 public:
  void add(std::string_view token);
  void end_test();

  /// The narrowest domain that has it all, in the notation. Throws Unlearnable.
  [[nodiscard]] std::string domain(bool is_count) const;
  /// One that also has the small values, which a few samples may lack.
  [[nodiscard]] std::string wider_domain() const;
  /// As a keyword's.
  [[nodiscard]] std::string choices() const;
  /// The letters that words end in, if that is worth saying.
  [[nodiscard]] std::optional<std::string> last_letters() const;

  /// What it takes to store the values, given their range. A layout that mixes up values needs more.
  [[nodiscard]] double bits() const;

 private:
  using Letters = std::bitset<256>;

  [[nodiscard]] bool has_digit_strings() const;
  [[nodiscard]] bool has_few_choices() const;
  [[nodiscard]] bool has_keywords() const;
  [[nodiscard]] uint64_t likely_step() const;
  [[nodiscard]] std::string numbers(bool is_count) const;
  [[nodiscard]] std::string words() const;

  size_t tokens_ = 0, numbers_ = 0, letters_ = 0;
  std::set<std::string, std::less<>> distinct_;  ///< Only the first few.

  Number least_ = 0, most_ = 0;
  uint64_t step_ = 0;
  int fewest_decimals_ = INT32_MAX, most_decimals_ = 0;

  size_t shortest_ = SIZE_MAX, longest_ = 0;
  Letters first_, later_, last_;
  bool has_triple_letter_ = false, has_letters_among_digits_ = false;

  size_t tokens_in_test_ = 0, length_in_test_ = 0;
  bool lengths_vary_in_a_test_ = false;
  std::set<size_t> row_lengths_;  ///< Of the last token of each test that has several.
};

}  // namespace judge::inputs
