#include "judge/feedback/hints.hpp"

#include <boost/regex.hpp>

#include "judge/language/tokens.hpp"

namespace judge {
namespace {

/// A pattern in a tool's words, and the hint that it earns; $1 is the pattern's group.
struct Symptom {
  const char* pattern;
  const char* hint;
};

constexpr std::array kCompilerSymptoms{
    Symptom{R"(error: ((?:stdafx|pch)\.h): No such file)", "`$1` belongs to Visual Studio; remove that #include."},
    Symptom{R"(error: ((?:conio|windows)\.h): No such file)",
            "`$1` exists only on Windows; remove that #include, and calls such as getch()."},
    Symptom{R"(error: ([a-z]*stream|iomanip)\.h: No such file)",
            "`$1.h` is from before standard C++; write `#include <$1>` and `using namespace std;`."},
    Symptom{R"(error: \S*main\S* must return)", "Write `int main`, not `void main`."},
    Symptom{R"((?:error: \W*|undefined reference to .)((?:s|f)?scanf|s?printf|gets|strcpy|strcat|fopen)_s\b)",
            "`$1_s` is Microsoft's own; use `$1`, or for lines `fgets`."},
    Symptom{R"(error: \W*gets\W* was not declared|undefined reference to .gets\b)",
            "`gets` was removed from the language; use `fgets` or `std::getline`."},
    Symptom{R"(did you forget to \W*(#include <[\w./]+>))", "Add `$1`."},
    Symptom{R"(note: include \W*(<[\w./]+>)\W* or provide[\s\S]*error:)", "Add `#include $1`."},
    Symptom{R"(error: \W*(sort|reverse|unique|lower_bound|next_permutation)\W* (?:was not declared|is not a member))",
            "`$1` needs `#include <algorithm>`, and `std::` or `using namespace std;`."},
    Symptom{R"(error: \W*(sqrt|pow|floor|ceil|fabs)\W* was not declared)", "`$1` needs `#include <cmath>`."},
    Symptom{R"(Missing parentheses in call to '(print|exec)'|multiple exception types must be)",
            "This is Python 2, and the judge runs Python 3: write `print(x)`, `input()` and `except E as e`."}};

/// The program's tokens that no #if surrounds.
std::vector<Token> unguarded_tokens(const Layout& layout, Syntax syntax) {
  std::vector<Token> kept;
  for (const File& file : layout.files) {
    int depth = 0;
    std::string_view previous;
    for (const Token& token : tokenise(file.bytes, syntax)) {
      if (std::exchange(previous, token.text) == "#") depth += token.text.starts_with("if") - (token.text == "endif");
      if (depth <= 0) kept.push_back(token);
    }
  }
  return kept;
}

/// A text of the program's own that it prints besides the right answer.
std::optional<std::string> prompt_in(const Evidence& run, const std::vector<Token>& tokens) {
  constexpr size_t kMostPrompts = 50;
  Strings prompts;
  for (const Token& token : tokens) {
    if (token.kind != Token::Kind::Text || token.text.size() < 5) continue;
    const std::string_view inside = token.text.substr(1, token.text.size() - 2);
    const std::string text{trim(inside.substr(0, inside.find_first_of("\\%{")))};
    if (text.size() >= 3 && prompts.size() < kMostPrompts && has(run.output, text) && !has(run.answer, text))
      prompts.push_back(text);
  }
  std::ranges::sort(prompts, std::greater{}, &std::string::size);
  std::string rest = run.output;
  for (const std::string& prompt : prompts) rest = replace_all(std::move(rest), prompt, " ");
  if (prompts.empty() || words_of(rest) != words_of(run.answer)) return {};
  return prompts.front();
}

}  // namespace

Strings compile_hints(const std::string& message) {
  Strings hints;
  for (const Symptom& symptom : kCompilerSymptoms) {
    const boost::regex pattern{symptom.pattern};
    for (boost::sregex_iterator it{message.begin(), message.end(), pattern}, end; it != end; ++it)
      if (const std::string hint = it->format(symptom.hint); !contains(hints, hint)) hints.push_back(hint);
  }
  return hints;
}

Strings run_hints(const Evidence& run, Syntax syntax, const Layout& layout) {
  const std::vector<Token> tokens = unguarded_tokens(layout, syntax);
  const auto has_words = [&](std::string_view first, std::string_view second) {
    return std::ranges::adjacent_find(tokens, [&](const Token& a, const Token& b) {
             return a.text == first && b.text == second;
           }) != tokens.end();
  };
  Strings hints;
  if (run.verdict == Verdict::WA && words_of(lower(run.output)) == words_of(lower(run.answer)))
    hints.emplace_back("The output differs from the answer only in upper and lower case.");
  if (const auto prompt = run.verdict == Verdict::WA ? prompt_in(run, tokens) : std::nullopt)
    hints.push_back("The answer is right, but the program also prints " +
                    (run.hidden ? "a prompt" : '"' + *prompt + '"') + ". Print only what the statement asks for.");
  if (run.output.empty() && has_words("freopen", "("))
    hints.emplace_back(
        "Nothing is printed because `freopen` turns to a file that is not here. Remove it, or put it between `#ifndef "
        "ONLINE_JUDGE` and `#endif`.");
  if (run.exited_with_code && syntax == Syntax::C && has_words("void", "main"))
    hints.emplace_back("`void main` ends with an arbitrary exit code; write `int main` and `return 0;`.");
  for (const std::string name : {"raw_input", "xrange"})
    if (syntax == Syntax::Python && has_words(name, "(") && has(run.errors, "name '" + name + "' is not defined"))
      hints.push_back("`" + name + "` is Python 2, and the judge runs Python 3: use `input` and `range`.");
  return hints;
}

}  // namespace judge
