#pragma once

#include <string_view>
#include <vector>

#include "judge/language/language.hpp"

namespace judge {

struct Token {
  enum class Kind : uint8_t { Word, Number, Text, Symbol };

  Kind kind;
  std::string_view text;  ///< Points into the source. A symbol is one character; a text has its quotes.
  int line;
};

/// Splits a source into tokens and drops its comments. Takes any bytes, whether they would compile or not.
std::vector<Token> tokenise(std::string_view source, Syntax syntax);

/// Tokens by position. Beyond both ends they are empty, so a caller may look at `at - 1` or `at + 1` unchecked.
struct TokenList {
  std::vector<Token> tokens;

  [[nodiscard]] size_t size() const { return tokens.size(); }
  std::string_view operator[](size_t at) const { return at < size() ? tokens[at].text : ""; }
  [[nodiscard]] bool is_name(size_t at) const { return at < size() && tokens[at].kind == Token::Kind::Word; }
  [[nodiscard]] bool is_text(size_t at) const { return at < size() && tokens[at].kind == Token::Kind::Text; }
  [[nodiscard]] int line(size_t at) const { return at < size() ? tokens[at].line : 0; }
  /// A text without its quotes.
  [[nodiscard]] std::string_view inside(size_t at) const;
  /// Whether these tokens stand there, one after another.
  [[nodiscard]] bool spell(size_t at, std::initializer_list<std::string_view> wanted) const;
  /// The bracket that closes the one at `at`, or the end.
  [[nodiscard]] size_t closing(size_t at) const;
};

/// 1 for a bracket of any kind that opens, -1 for one that closes, and else 0.
int change_of_depth(std::string_view token);

constexpr bool is_ascii_byte(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

/// Whether a word is in a list with spaces between its words.
bool is_among(std::string_view word, std::string_view list);

}  // namespace judge
