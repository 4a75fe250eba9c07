#include "judge/inputs/expression_parser.hpp"
#include "judge/inputs/guesses.hpp"

namespace judge::inputs {
namespace {

constexpr size_t kFewLetters = 8;

/// How often a letter stands in a word or in a grid, such as one start and one goal.
void guess_counts(Evidence& evidence, const Variable& word, const std::string& letters) {
  const auto count_of = [&](char letter, bool in_all) {
    const std::string count = fmt::format("count({}, {})", word.name, in_quotes({&letter, 1}));
    return in_all ? "sum(" + count + ")" : count;
  };
  for (const bool in_all : {false, true})
    for (const char letter : letters) {
      const std::string count = count_of(letter, in_all);
      if (evidence.keep_constant(count)) continue;
      evidence.keep("{} > 0", count);
      evidence.keep("{} <= 1", count);
      for (const Variable& number : evidence.format().variables)
        if (!number.is_word()) evidence.keep("{} = {}", count, number.name);
      for (const char other : letters) {
        if (other == letter) continue;
        if (!evidence.keep("{} = {}", count, count_of(other, in_all)) && in_all &&
            evidence.keep_if_met("{} <= {} + 1", count, count_of(other, in_all)))
          evidence.keep("{} <= {}", count, count_of(other, in_all));
      }
    }
}

void guess_about_word(Evidence& evidence, const Variable& word) {
  const std::string& s = word.name;
  const std::string all = word.domain.first_letters + word.domain.letters;
  const std::set<char> alphabet{all.begin(), all.end()};
  if (word.domain.most > 1) {
    if (all.find_first_of("([{<") != std::string::npos) evidence.keep("balanced({})", s);
    if (evidence.keep("roman({})", s)) return;
    evidence.keep("numeral({})", s);
    evidence.keep("distinct_letters({})", s);
    evidence.keep("sorted_letters({})", s);
  }
  std::string telling;
  for (const char letter : alphabet)
    if (alphabet.size() <= kFewLetters || !(is_letter(letter) || is_digit(letter))) telling += letter;
  if (telling.size() > kFewLetters) return;
  guess_counts(evidence, word, telling);
  for (const char first : telling)
    for (const char second : telling)
      if (telling.size() <= kFewLetters / 2 || first == second)
        evidence.keep("lacks({}, {})", s, in_quotes(std::string{first, second}));
}

void guess_about_two_words(Evidence& evidence, const std::string& a, const std::string& b) {
  evidence.keep("{} != {}", b, a);
  for (const char* within : {"substring", "subsequence", "letters_from"})
    if (evidence.keep("{}({}, {})", within, a, b) || evidence.keep("{}({}, {})", within, b, a)) return;
}

}  // namespace

void guess_about_words(Evidence& evidence) {
  const std::vector<Variable>& variables = evidence.format().variables;
  for (auto word = variables.begin(); word != variables.end(); ++word) {
    if (!word->is_word()) continue;
    for (auto earlier = variables.begin(); earlier != word; ++earlier)
      if (earlier->is_word()) guess_about_two_words(evidence, earlier->name, word->name);
    if (word->domain.choices.empty()) guess_about_word(evidence, *word);
  }
}

}  // namespace judge::inputs
