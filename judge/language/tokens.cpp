#include "judge/language/tokens.hpp"

namespace judge {
namespace {

bool in_word(char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '$' || !is_ascii_byte(c); }

/// Up to and with the first `end` at or after `from`; all of it if there is none.
size_t length_through(std::string_view rest, std::string_view end, size_t from) {
  const size_t at = rest.find(end, from);
  return at == std::string_view::npos ? rest.size() : at + end.size();
}

/// Of the space or the comment that comes next; 0 if a token does.
size_t blank_length(std::string_view rest, Syntax syntax) {
  if (is_space(rest.front())) return 1;
  if (rest.starts_with(syntax == Syntax::Python ? "#" : "//")) return length_through(rest, "\n", 0);
  if (syntax != Syntax::Python && rest.starts_with("/*")) return length_through(rest, "*/", 2);
  return 0;
}

/// A text that is left open ends with its line, so that one slip does not swallow the rest.
size_t text_length(std::string_view rest, Syntax syntax) {
  const bool triple = syntax != Syntax::C && rest.starts_with(std::string(3, rest.front()));
  const std::string_view quote = rest.substr(0, triple ? 3 : 1);
  for (size_t at = quote.size(); at < rest.size(); ++at) {
    if (rest.substr(at).starts_with(quote)) return at + quote.size();
    if (rest[at] == '\n' && !triple) return at;
    if (rest[at] == '\\') ++at;
  }
  return rest.size();
}

/// Of C++'s `R"DELIMITER(...)DELIMITER"`; 0 if none comes next.
size_t raw_text_length(std::string_view rest) {
  constexpr size_t kLongestOpening = 20;
  if (!rest.starts_with("R\"")) return 0;
  const size_t bracket = rest.substr(0, kLongestOpening).find('(');
  if (bracket == std::string_view::npos) return 0;
  const std::string delimiter{rest.substr(2, bracket - 2)};
  return length_through(rest, ")" + delimiter + '"', bracket);
}

Token first_token(std::string_view rest, Syntax syntax, int line) {
  const auto token = [&](Token::Kind kind, size_t length) {
    return Token{.kind = kind, .text = rest.substr(0, length), .line = line};
  };
  const auto length_while = [&](auto belongs) {
    return static_cast<size_t>(std::ranges::find_if_not(rest, belongs) - rest.begin());
  };
  const auto in_number = [&](char c) { return in_word(c) || c == '.' || (c == '\'' && syntax == Syntax::C); };

  const size_t raw_length = syntax == Syntax::C ? raw_text_length(rest) : 0;
  if (raw_length > 0) return token(Token::Kind::Text, raw_length);
  if (rest.front() == '"' || rest.front() == '\'') return token(Token::Kind::Text, text_length(rest, syntax));
  if (is_digit(rest.front())) return token(Token::Kind::Number, length_while(in_number));
  if (in_word(rest.front())) return token(Token::Kind::Word, length_while(in_word));
  return token(Token::Kind::Symbol, 1);
}

}  // namespace

std::vector<Token> tokenise(std::string_view source, Syntax syntax) {
  std::vector<Token> tokens;
  int line = 1;
  while (!source.empty()) {
    size_t length = blank_length(source, syntax);
    if (length == 0) {
      tokens.push_back(first_token(source, syntax, line));
      length = tokens.back().text.size();
    }
    line += static_cast<int>(std::ranges::count(source.substr(0, length), '\n'));
    source.remove_prefix(length);
  }
  return tokens;
}

std::string_view TokenList::inside(size_t at) const {
  const std::string_view text = (*this)[at];
  return is_text(at) && text.size() > 2 ? text.substr(1, text.size() - 2) : "";
}

bool TokenList::spell(size_t at, std::initializer_list<std::string_view> wanted) const {
  for (const std::string_view text : wanted) {
    if ((*this)[at] != text) return false;
    ++at;
  }
  return true;
}

size_t TokenList::closing(size_t at) const {
  const std::string_view open = (*this)[at];
  const std::string_view close = open == "(" ? ")" : "}";
  int depth = 0;
  for (; at < size(); ++at) {
    if (tokens[at].text == open) ++depth;
    if (tokens[at].text != close) continue;
    --depth;
    if (depth == 0) break;
  }
  return at;
}

int change_of_depth(std::string_view token) {
  if (is_among(token, "( [ {")) return 1;
  if (is_among(token, ") ] }")) return -1;
  return 0;
}

bool is_among(std::string_view word, std::string_view list) {
  if (word.empty() || has(word, " ")) return false;
  for (size_t at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const size_t end = at + word.size();
    const bool starts_entry = at == 0 || list[at - 1] == ' ';
    const bool ends_entry = end == list.size() || list[end] == ' ';
    if (starts_entry && ends_entry) return true;
  }
  return false;
}

}  // namespace judge
