// A sign is a run of tokens that is usual in a language, and rare in most others. Each counts once, however often it
// occurs. Comments and strings are read by the chosen language's rules, so a right program may quote anything in them.

#include "judge/language/likeness.hpp"

#include "judge/language/tokens.hpp"

namespace judge {
namespace {

struct FamilySigns {
  std::string family;
  Strings signs;  ///< In each, `@` is any name, and `^` at the start is the start of a line.
};

/// Those of `cpp` are what it has beyond `c`. Of families with equally many, the first is named.
const std::vector<FamilySigns>& family_signs() {
  // clang-format off
  static const std::vector<FamilySigns> kSigns{
      {"c", {"^ # include", "^ # define", "int main (", "^ main ( )", "scanf (", "printf (", "return 0 ;", "long long",
             "typedef", "sizeof", "int @ ( int", "void @ (", "for ( int", "; }"}},
      {"cpp", {"using namespace", "cout < <", "cin > >", "< iostream >", "< bits /", "< cstdio >", "< vector >",
               "< algorithm >", "std : : vector", "std : : string", "vector < int", "template <", "public :"}},
      {"python", {"^ def @ (", "^ print (", ": print (", "input ( )", "in range (", "^ import sys", "^ import math",
                  "^ from @ import", "^ elif", "^ else :", "sys . stdin", "sys . stdout", "__name__", "map ( int ,",
                  "^ for @ in"}},
      {"java", {"public class", "static void main (", "System . out", "System . in", "import java .", "new Scanner (",
                "String [ ]", "public static", "int @ ( int", "void @ (", "for ( int", "; }"}},
      {"javascript", {"console . log (", "require (", "process . stdin", "process . stdout", "readFileSync (",
                      "^ const @ =", "^ const [", "^ let @ =", "function @ (", "= = =", "for ( let", "; }"}},
      {"rust", {"fn @ (", "let mut", "use std : :", "println ! (", "print ! (", ". unwrap ( )", "& mut", "^ impl",
                "^ let @ =", "^ for @ in", "; }"}},
      {"go", {"^ package main", "func @ (", "func main ( ) {", "fmt . @ (", "^ import (", "bufio . @ (", "@ : ="}},
      {"pascal", {"^ program @ ;", "^ begin", "^ end .", "^ end ;", "readln (", "writeln (", ": integer", ": longint",
                  "do begin", "then begin", "^ procedure @", "@ : ="}}};
  // clang-format on
  return kSigns;
}

bool sign_stands_at(const TokenList& tokens, size_t at, const Strings& sign) {
  for (const std::string& word : sign) {
    if (word == "^") {
      if (tokens.line(at - 1) == tokens.line(at)) return false;
      continue;
    }
    const bool fits = word == "@" ? tokens.is_name(at) : tokens[at] == word;
    if (!fits) return false;
    ++at;
  }
  return true;
}

size_t count_signs(const TokenList& tokens, const Strings& signs) {
  const auto occurs = [&](const std::string& sign) {
    const Strings words = words_of(sign);
    for (size_t at = 0; at < tokens.size(); ++at)
      if (sign_stands_at(tokens, at, words)) return true;
    return false;
  };
  return static_cast<size_t>(std::ranges::count_if(signs, occurs));
}

}  // namespace

std::optional<std::string> likelier_family(std::string_view source, const Language& chosen) {
  constexpr size_t kMostRead = 32 * kKiB;
  // A language that a course adds has no signs here, and may share one or two with any of these.
  constexpr size_t kCreditOfUnknown = 2;
  source = source.substr(0, kMostRead);
  const std::string in_lower_case = lower(source);
  const TokenList tokens{tokenise(source, chosen.syntax)};
  const TokenList caseless{tokenise(in_lower_case, chosen.syntax)};

  std::map<std::string, size_t> counts;
  for (const auto& [family, signs] : family_signs())
    counts[family] = count_signs(family == "pascal" ? caseless : tokens, signs);
  counts["cpp"] += counts["c"];

  size_t most = counts.contains(chosen.family) ? counts.at(chosen.family) : kCreditOfUnknown;
  std::optional<std::string> likelier;
  for (const FamilySigns& rival : family_signs()) {
    if (counts.at(rival.family) <= most) continue;
    most = counts.at(rival.family);
    likelier = rival.family;
  }
  return likelier;
}

}  // namespace judge
