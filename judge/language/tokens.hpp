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

}  // namespace judge
