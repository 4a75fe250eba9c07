#include "judge/inputs/answer_shape.hpp"

#include "judge/inputs/input_text.hpp"
#include "judge/model/units.hpp"

namespace judge::inputs {
namespace {

/// With more, the words of an answer are taken for data.
constexpr size_t kMostFixedWords = 8;

}  // namespace

void AnswerShape::add(std::string_view answer) {
  const Tokens tokens = tokens_of(answer);
  lengths_.insert(tokens.size());
  for (const std::string_view token : tokens) {
    if (const auto number = parse_number(token)) {
      least_ = std::min(least_.value_or(*number), *number);
      most_ = std::max(most_.value_or(*number), *number);
      has_zero_ = has_zero_ || *number == 0;
    } else if (words_.size() <= kMostFixedWords) {
      repeats_words_ = !words_.insert(lower(token)).second || repeats_words_;
    }
  }
}

bool AnswerShape::allows_token(std::string_view token) const {
  const std::optional<double> number = parse_number(token);
  if (!number) {
    const std::string word = lower(token);
    const bool is_no_number = contains(words_of("nan -nan inf -inf infinity"), word);
    // Few answers that are all different are data too.
    const bool are_data = words_.size() > kMostFixedWords || (!words_.empty() && !repeats_words_);
    return words_.contains(word) || (are_data && !is_no_number);
  }
  if (!least_) return false;
  if (*number == 0) return has_zero_ || (*least_ < -1 && *most_ > 0);
  return *number >= std::min(*least_, 0.0) && *number <= std::max(*most_, 0.0);
}

bool AnswerShape::allows(std::string_view answer) const {
  const Tokens tokens = tokens_of(answer);
  const bool has_usual_length = lengths_.contains(tokens.size()) || (lengths_.size() > 1 && !tokens.empty());
  return has_usual_length && std::ranges::all_of(tokens, [&](std::string_view token) { return allows_token(token); });
}

}  // namespace judge::inputs
