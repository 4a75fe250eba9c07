#include "judge/problem/statement/latex_scanner.hpp"

#include "judge/model/text.hpp"

namespace judge {
namespace {

bool starts_with_end_of_paragraph(std::string_view text) {
  if (!text.starts_with('\n')) return false;
  const size_t next = text.find_first_not_of(" \t", 1);
  return next == std::string_view::npos || text[next] == '\n';
}

}  // namespace

std::string_view LatexScanner::take(size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(taken.size());
  return taken;
}

bool LatexScanner::take_if(std::string_view text) {
  if (!rest_.starts_with(text)) return false;
  take(text.size());
  return true;
}

std::string_view LatexScanner::take_character() {
  size_t size = 1;
  while (size < rest_.size() && (static_cast<unsigned char>(rest_[size]) & 0xC0U) == 0x80U) ++size;
  return take(size);
}

std::string_view LatexScanner::take_until(std::string_view end) {
  const std::string_view taken = take(rest_.find(end));
  take(end.size());
  return taken;
}

void LatexScanner::skip_spaces() {
  take(rest_.find_first_not_of(" \t"));
  if (!starts_with_end_of_paragraph(rest_) && take_if("\n")) take(rest_.find_first_not_of(" \t"));
}

std::string_view LatexScanner::take_command() {
  take(1);
  const auto letters = static_cast<size_t>(std::ranges::find_if_not(rest_, is_letter) - rest_.begin());
  return letters > 0 ? take(letters) : take_character();
}

std::string_view LatexScanner::take_token() {
  const std::string_view before = rest_;
  if (peek() != '\\') return take(1);
  const std::string_view name = take_command();
  if (name == "verb") take_delimited();
  if (name == "begin" && peek() == '{') {
    constexpr size_t kLongestName = 32;
    const std::string_view start = rest_.substr(1, kLongestName);
    const std::string environment{start.substr(0, start.find('}'))};
    if (is_verbatim_environment(environment)) take_until("\\end{" + environment + "}");
  }
  return taken_since(before);
}

std::string_view LatexScanner::take_argument() {
  if (const auto group = take_group()) return *group;
  skip_spaces();
  if (starts_with_end_of_paragraph(rest_)) return {};
  return peek() == '\\' ? take_token() : take_character();
}

std::optional<std::string_view> LatexScanner::take_group() {
  LatexScanner ahead = *this;
  ahead.skip_spaces();
  if (!ahead.take_if("{")) return {};
  *this = ahead;
  const std::string_view before = rest_;
  for (int depth = 1; !at_end();) {
    const std::string_view inside = taken_since(before);
    const std::string_view token = take_token();
    if (token == "{") ++depth;
    if (token == "}" && --depth == 0) return inside;
  }
  return before;
}

std::optional<std::string_view> LatexScanner::take_option() {
  constexpr size_t kLongestOption = 200;
  LatexScanner ahead = *this;
  ahead.skip_spaces();
  if (!ahead.take_if("[")) return {};
  const size_t end = ahead.rest_.substr(0, kLongestOption).find(']');
  if (end == std::string_view::npos) return {};
  *this = ahead;
  return take_until("]");
}

std::string_view LatexScanner::take_delimited() {
  take_if("*");
  const std::string_view start = take_character();
  const std::string_view end = start == "{" ? "}" : start;
  const std::string_view before = rest_;
  while (!at_end() && peek() != '\n' && !rest_.starts_with(end)) take(1);
  const std::string_view text = taken_since(before);
  take_if(end);
  return text;
}

std::string_view LatexScanner::take_environment(std::string_view name) {
  if (is_verbatim_environment(name)) return take_until("\\end{" + std::string{name} + "}");
  const std::string_view before = rest_;
  for (int depth = 1; !at_end();) {
    const std::string_view inside = taken_since(before);
    const std::string_view token = take_token();
    if (token == "\\begin" && take_group() == name) ++depth;
    if (token == "\\end" && take_group() == name && --depth == 0) return inside;
  }
  return before;
}

std::string_view LatexScanner::take_part(const std::vector<std::string_view>& separators) {
  const std::string_view before = rest_;
  int depth = 0;
  bool is_in_formula = false;
  while (!at_end()) {
    const std::string_view part = taken_since(before);
    if (starts_with_end_of_paragraph(rest_)) is_in_formula = false;
    const std::string_view token = take_token();
    if (depth <= 0 && !is_in_formula && contains(separators, token)) return part;
    if (token == "{" || token == "\\begin") ++depth;
    if (token == "}" || token == "\\end") --depth;
    if (token == "$") is_in_formula = !is_in_formula;
  }
  return before;
}

std::optional<std::string_view> LatexScanner::take_formula(std::string_view end) {
  constexpr size_t kLongestTex = 8000;
  LatexScanner ahead{rest_.substr(0, kLongestTex)};
  const std::string_view before = ahead.rest_;
  for (int depth = 0; !ahead.at_end() && !starts_with_end_of_paragraph(ahead.rest_);) {
    if (depth <= 0 && ahead.rest_.starts_with(end)) {
      const std::string_view tex = take(ahead.taken_since(before).size());
      take(end.size());
      return tex;
    }
    const std::string_view token = ahead.take_token();
    if (token == "{") ++depth;
    if (token == "}") --depth;
  }
  return {};
}

bool is_verbatim_environment(std::string_view name) {
  static const Strings kNames = words_of("verbatim verbatim* Verbatim BVerbatim lstlisting minted alltt comment");
  return contains(kNames, name);
}

}  // namespace judge
