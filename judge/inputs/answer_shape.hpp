#pragma once

#include <set>

#include "judge/inputs/format.hpp"

namespace judge::inputs {

/// What all the answers of a problem's tests have in common. If a reference answers otherwise, with a -1 or an
/// "impossible" that no test has, the input has probably broken a promise of the statement.
class AnswerShape {
 public:
  /// The start of a long answer will do.
  void add(std::string_view answer);
  [[nodiscard]] bool allows(std::string_view answer) const;

 private:
  [[nodiscard]] bool allows_token(std::string_view token) const;

  std::set<size_t> lengths_;  ///< In tokens.
  std::set<std::string> words_;
  std::optional<double> least_, most_;
  bool has_zero_ = false, repeats_words_ = false;
};

}  // namespace judge::inputs
