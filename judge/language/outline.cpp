#include "judge/language/outline.hpp"

#include "judge/language/tokens.hpp"

namespace judge {
namespace {

/// Tokens by position, empty beyond both ends.
struct Words {
  std::vector<Token> tokens;

  std::string_view operator[](size_t at) const { return at < tokens.size() ? tokens[at].text : ""; }
  [[nodiscard]] bool is_name(size_t at) const { return at < tokens.size() && tokens[at].kind == Token::Kind::Word; }
};

Outline outline_c(const Words& words) {
  Outline outline;
  for (size_t i = 0; i < words.tokens.size(); ++i) {
    outline.has_main |= words[i] == "main" && words[i + 1] == "(";
    if (const std::string_view name = words[i + 2];
        words[i] == "#" && words[i + 1] == "include" && name.size() > 2 && name.starts_with('"'))
      outline.uses.emplace_back(name.substr(1, name.size() - 2));
  }
  return outline;
}

Outline outline_python(const Words& words) {
  Outline outline;
  int importing_line = 0;
  for (size_t i = 0; i < words.tokens.size(); ++i) {
    outline.has_main |= words[i] == "__name__" && has(words[i + 3], "__main__");
    if (words[i] == "import" || words[i] == "from")
      importing_line = words.tokens[i].line;
    else if (words.tokens[i].line == importing_line && words.is_name(i))
      outline.uses.emplace_back(words[i]);
  }
  return outline;
}

bool declares_type(const Words& words, size_t at) {
  return contains(std::array{"class", "interface", "enum", "record"}, words[at]) && words[at - 1] != "." &&
         words.is_name(at + 1);
}

Outline outline_java(const Words& words) {
  constexpr size_t kLongestName = 240;  // A class is a file, and this bounds the cost of deep nesting.
  Outline outline;
  if (words[0] == "package")
    for (size_t i = 1; words.is_name(i) || words[i] == "."; ++i) outline.package += words[i];

  Strings enclosing;  // For each open brace, the type that it is in.
  std::string declared;
  bool is_public = false;
  for (size_t i = 0; i < words.tokens.size(); ++i) {
    const std::string around = enclosing.empty() ? "" : enclosing.back();
    is_public |= words[i] == "public";
    if (declares_type(words, i)) {
      declared = ((around.empty() ? "" : around + "$") + std::string{words[i + 1]}).substr(0, kLongestName);
      if (is_public && enclosing.empty()) outline.public_class = declared;
    } else if (words[i] == "{") {
      enclosing.push_back(declared.empty() ? around : declared);
      declared.clear();
    } else if (words[i] == "}" && !enclosing.empty()) {
      enclosing.pop_back();
      is_public = false;
    } else if (words[i] == "void" && words[i + 1] == "main" && words[i + 2] == "(" &&
               (!outline.has_main || around == outline.public_class)) {
      outline.has_main = true;
      outline.main_class = (outline.package.empty() ? "" : outline.package + ".") + around;
    }
  }
  return outline;
}

}  // namespace

Outline outline_of(std::string_view source, Syntax syntax) {
  switch (syntax) {
    case Syntax::C: return outline_c({tokenise(source, syntax)});
    case Syntax::Python: return outline_python({tokenise(source, syntax)});
    case Syntax::Java: return outline_java({tokenise(source, syntax)});
    case Syntax::Other: break;
  }
  return {};
}

}  // namespace judge
