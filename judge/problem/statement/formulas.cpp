#include "judge/problem/statement/formulas.hpp"

#include <map>
#include <optional>

#include "judge/model/text.hpp"

namespace judge {
namespace {

constexpr size_t kLongestFormula = 8192;

bool is_any_of(char c, std::string_view characters) { return characters.find(c) != std::string_view::npos; }
bool is_word_character(char c) { return is_letter(c) || is_digit(c); }
bool is_beyond_ascii(char c) { return static_cast<unsigned char>(c) >= 0x80; }

bool has_sign_of_tex(std::string_view text) {
  const auto starts_command = [](char first, char second) { return first == '\\' && is_letter(second); };
  return has(text, "^") || has(text, "_{") || std::ranges::adjacent_find(text, starts_command) != text.end();
}

bool reads_as_prose(std::string_view text) {
  const Strings words = words_of(text);
  const auto is_word = [](const std::string& word) { return word.size() > 1 && std::ranges::all_of(word, is_letter); };
  return words.size() > 1 && text.find_first_of("=<>+") == std::string_view::npos &&
         std::ranges::any_of(words, is_word);
}

/// For a dollar between those characters, as in `5$ each` or `'$'`.
bool is_dollar_sign(char before, char after) {
  if (is_digit(before) && (is_space(after) || is_any_of(after, ",.;:)!?|"))) return true;
  return (before == after && is_any_of(before, "'\"")) || (before == '(' && after == ')');
}

/// For a dollar between those characters, as the second in `$5 for $n$ items` or `$HOME/$USER`.
bool starts_something_new(char before, char after) {
  const bool is_after_gap = is_space(before) || is_beyond_ascii(before) || is_any_of(before, "([/:;,=-\"");
  return is_after_gap && (is_word_character(after) || is_any_of(after, "\\({[|-"));
}

/// For what stands between two single dollars, of which the second is followed by `after`.
bool reads_as_formula(std::string_view text, char after) {
  if (text.find_first_not_of(" \t\n|") == std::string_view::npos) return text == "|";
  if (has_sign_of_tex(text)) return true;
  if (is_digit(after) || starts_something_new(text.back(), after)) return false;
  const bool is_padded = is_space(text.front()) || is_space(text.back());
  return !is_padded || !reads_as_prose(text);
}

/// Without the `>` that each further line of a quotation starts with.
std::string without_quotation_marks(std::string_view tex) {
  Strings lines = split(tex, '\n');
  for (size_t i = 1; i < lines.size(); ++i) lines[i].erase(0, lines[i].find_first_not_of("> "));
  return join(lines, "\n");
}

class FormulaFinder {
 public:
  FormulaFinder(std::string_view text, const std::vector<LineKind>& lines) : text_{text}, lines_{lines} {}

  std::vector<Formula> all() {
    std::vector<Formula> found;
    start_line(0);
    while (position_ < text_.size()) {
      if (std::optional<Formula> formula = formula_here()) {
        if (is_in_quotation_) formula->tex = without_quotation_marks(formula->tex);
        advance(formula->size);
        found.push_back(std::move(*formula));
      } else {
        advance(plain_length());
      }
    }
    return found;
  }

 private:
  [[nodiscard]] char at(size_t position) const { return position < text_.size() ? text_[position] : '\n'; }
  [[nodiscard]] LineKind kind_of(size_t line) const { return line < lines_.size() ? lines_[line] : LineKind::Code; }
  [[nodiscard]] size_t run_at(size_t position) const {
    return std::min(text_.find_first_not_of(text_[position], position), text_.size()) - position;
  }
  [[nodiscard]] bool is_blank_from(size_t position) const {
    return at(text_.find_first_not_of(" \t>", position)) == '\n';
  }

  void start_line(size_t position) { is_in_quotation_ = at(text_.find_first_not_of(' ', position)) == '>'; }

  void advance(size_t count) {
    for (const size_t end = std::min(position_ + count, text_.size()); position_ < end; ++position_) {
      if (text_[position_] != '\n') continue;
      ++line_;
      start_line(position_ + 1);
    }
  }

  /// Of the line of code, the code span, the escape or the run of dollars that starts here; else 1.
  [[nodiscard]] size_t plain_length() {
    if (kind_of(line_) == LineKind::Code) return std::min(text_.find('\n', position_), text_.size()) - position_ + 1;
    switch (text_[position_]) {
      case '\\': return 2;
      case '`': return code_span_length();
      case '$': return run_at(position_);
      default: return 1;
    }
  }

  [[nodiscard]] size_t code_span_length() {
    const size_t ticks = run_at(position_);
    if (position_ < unclosed_until_[ticks]) return ticks;
    size_t line = line_;
    size_t end = position_ + ticks;
    while (end < text_.size()) {
      if (text_[end] == '\n' && (kind_of(++line) != LineKind::Continues || is_blank_from(end + 1))) break;
      const size_t run = text_[end] == '`' ? run_at(end) : 0;
      if (run == ticks) return end + ticks - position_;
      end += std::max<size_t>(run, 1);
    }
    unclosed_until_[ticks] = end;
    return ticks;
  }

  [[nodiscard]] std::optional<Formula> formula_here() const {
    if (text_[position_] != '$' || kind_of(line_) == LineKind::Code) return {};
    if (auto quoted = quoted_formula_here()) return quoted;
    // Three dollars are what Polygon and Codeforces put around a formula within a line.
    const size_t dollars = run_at(position_);
    const size_t start = position_ + dollars;
    if (dollars > 3 || (dollars == 1 && is_dollar_sign(at(position_ - 1), at(start)))) return {};
    const std::optional<size_t> end = closing_dollars(start, dollars);
    if (!end) return {};
    const std::string_view tex = text_.substr(start, *end - start);
    if (dollars == 1 && (!reads_as_formula(tex, at(*end + 1)) || runs_into_other_block(tex))) return {};
    return Formula{
        .start = position_, .size = tex.size() + (2 * dollars), .tex = std::string{tex}, .is_display = dollars == 2};
  }

  /// GitHub's way to leave no doubt: a code span between the dollars.
  [[nodiscard]] std::optional<Formula> quoted_formula_here() const {
    if (at(position_ + 1) != '`') return {};
    const size_t start = position_ + 2;
    const size_t end = text_.find_first_of("`\n", start);
    if (end == start || at(end) != '`' || at(end + 1) != '$') return {};
    return Formula{
        .start = position_, .size = end + 2 - position_, .tex = std::string{text_.substr(start, end - start)}};
  }

  /// Within the paragraph, and before any code. Dollars within braces belong to the formula, as in `\text{if $x$}`.
  [[nodiscard]] std::optional<size_t> closing_dollars(size_t start, size_t dollars) const {
    constexpr int kMostInnerDollars = 16;
    int depth = 0;
    int inner_dollars = 0;
    for (size_t end = start; end < std::min(text_.size(), start + kLongestFormula); ++end) {
      const char c = text_[end];
      if (c == '`' || (c == '\n' && is_blank_from(end + 1))) break;
      if (c == '\\' && at(end + 1) != '\n') ++end;
      if (c == '{') ++depth;
      if (c == '}') --depth;
      if (c != '$') continue;
      if ((depth <= 0 || dollars > 1) && run_at(end) >= dollars) return end;
      if (++inner_dollars > kMostInnerDollars) break;
    }
    return {};
  }

  /// As from one item of a list into the next. A line of a formula may only seem to start one, with its `+` or `-`.
  [[nodiscard]] bool runs_into_other_block(std::string_view tex) const {
    if (has_sign_of_tex(tex)) return false;
    const auto breaks = static_cast<size_t>(std::ranges::count(tex, '\n'));
    for (size_t line = line_ + 1; line <= line_ + breaks; ++line)
      if (kind_of(line) != LineKind::Continues) return true;
    return false;
  }

  std::string_view text_;
  const std::vector<LineKind>& lines_;
  size_t position_ = 0, line_ = 0;
  bool is_in_quotation_ = false;
  std::map<size_t, size_t> unclosed_until_;  ///< By a number of backticks, how far it was looked for in vain.
};

}  // namespace

std::vector<Formula> formulas_in(std::string_view markdown, const std::vector<LineKind>& lines) {
  return FormulaFinder{markdown, lines}.all();
}

}  // namespace judge
