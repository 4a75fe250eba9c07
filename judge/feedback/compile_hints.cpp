// Why a program does not compile: by the compiler's words, and by characters that an editor put in.

#include <fmt/core.h>

#include <boost/regex.hpp>

#include "judge/feedback/hints.hpp"
#include "judge/language/outline.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

/// A pattern in a compiler's words, and the hint that it earns; $1 is the pattern's group.
struct Symptom {
  const char* pattern;
  const char* hint;
};

constexpr std::array kCompilerSymptoms{
    Symptom{R"(error: ((?i:stdafx|pch|targetver|framework)\.h): No such file)",
            "`$1` belongs to Visual Studio; remove that #include."},
    Symptom{R"(error: ((?i:conio|windows|dos|direct|io|process|graphics|crtdbg|intrin|winsock2?)\.h): No such file)",
            "`$1` exists only on Windows; remove that #include, and calls such as getch()."},
    Symptom{R"(error: ([a-z]*stream|iomanip)\.h: No such file)",
            "`$1.h` is from before standard C++; write `#include <$1>` and `using namespace std;`."},
    Symptom{R"(error: (iostream|vector|string|algorithm|cstdio|cmath|bits/stdc\+\+\.h): No such file)",
            "`$1` belongs to C++, and this was compiled as C; end the file's name with .cpp."},
    Symptom{R"(error: (?!(?i:stdafx|pch|targetver|framework|conio|windows|dos|direct|io|process|graphics|crtdbg|intrin)"
            R"(|winsock2?|[a-z]*stream|iomanip|bits/stdc\+\+)\.h)([^\s:]+\.h\w*): No such file)",
            "`$1` is not among the files that were handed in, and is not installed on the judge."},
    Symptom{R"(error: \S{0,20}main\S{0,20} must return)", "Write `int main`, not `void main`."},
    Symptom{R"((?:error: [^\w\n]*|undefined reference to .|implicit declaration of function \W*))"
            R"(((?:s|f)?scanf|s?printf|gets|strn?cpy|strcat|strtok|fopen|freopen|memcpy)_s\b)",
            "`$1_s` is Microsoft's own; use `$1`, or for lines `fgets`."},
    Symptom{R"((?:error: [^\w\n]*|undefined reference to .))"
            R"((_?(?:getche?|kbhit|clrscr|itoa|strrev|strupr|strlwr|stricmp|strcmpi)|Sleep|__int64|SetConsole\w+)\b)",
            "`$1` exists only in compilers for Windows; use standard C or C++ in its place."},
    Symptom{R"(error: \W*gets\W* was not declared|undefined reference to .gets\b)",
            "`gets` was removed from the language; use `fgets` or `std::getline`."},
    Symptom{
        R"(no match for \W*operator>>\W* \(operand types are [^\n]{0,40}istream[^\n]{0,120} and \W*(?:unsigned )?char\*)",
        "C++20 no longer lets `cin >>` read into a `char*`, such as `s + 1`. Read into a `std::string` or the whole "
        "array, use `scanf`, or submit as C++17."},
    Symptom{R"(error: reference to \W*(\w+)\W* is ambiguous)",
            "The standard library has a `$1` too, which `using namespace std;` brings in; give yours another name."},
    Symptom{
        R"(error: [^\n]{0,80}\b([yj][01n]|index|time|link|read|write|pipe)\b[^\n]{0,120} redeclared as different kind)",
        "The C library on Linux has a function called `$1`; give your variable another name."},
    Symptom{R"((?:did you forget to|fixable by adding) \W*(#include <[\w./]+>))", "Add `$1`."},
    Symptom{R"(note: include \W*(<[\w./]+>)\W* or provide(?=[\s\S]*?error:))", "Add `#include $1`."},
    Symptom{R"(error: \W*(sort|reverse|unique|lower_bound|next_permutation)\W* (?:was not declared|is not a member))",
            "`$1` needs `#include <algorithm>`, and `std::` or `using namespace std;`."},
    Symptom{R"(error: \W*(sqrt|pow|floor|ceil|fabs)\W* was not declared)", "`$1` needs `#include <cmath>`."},
    Symptom{R"(undefined reference to .main')",
            "There is no `int main()` to start the program; hand in the file that has it."},
    Symptom{
        R"(undefined reference to .(?!main'|gets'|\w+_s'|_?getch|_?itoa|str(?:rev|upr|lwr)))",
        "A function is used that none of the files defines; check its spelling, and that every source was handed in."},
    Symptom{
        R"(Missing parentheses in call to '(print|exec)'|multiple exception types must be|leading zeros in decimal)",
        "This is Python 2, and the judge runs Python 3: write `print(x)`, `input()` and `except E as e`."},
    Symptom{R"(TabError)", "The indentation mixes tabs and spaces; use only spaces."},
    Symptom{R"(error: package ([\w.]+) does not exist)",
            "The package `$1` is not installed on the judge, and is not among the files that were handed in."},
    Symptom{R"((?:can't find crate for|undeclared crate or module|unlinked crate|unresolved import) `(\w+))",
            "`$1` is not among the files that were handed in, and no crates are installed on the judge."},
    Symptom{R"re((?:cannot find package "|no required module provides package )([\w./-]+))re",
            "The package `$1` is not installed on the judge, and is not among the files that were handed in."},
    Symptom{R"(Can't find unit (\w+))",
            "The unit `$1` is not installed on the judge, and is not among the files that were handed in."},
    Symptom{R"(Cannot use import statement outside a module)",
            R"(Use `require`, or hand in a package.json that says `"type": "module"`.)"}};

/// Characters that look like those of code.
struct LookAlikes {
  std::string_view characters;  ///< With spaces between them.
  const char* hint;
};

constexpr std::array kLookAlikes{
    LookAlikes{
        "“ ” ‘ ’ „ « »",
        "curly quotes, as a word processor or a PDF puts them in; type straight ones, \" or ', in a code editor"},
    LookAlikes{
        "； ， （ ） ： ｛ ｝ ［ ］ ！ ＝ ＜ ＞ ＋ ＃ ＂ 。 、 【 】 《 》 \u3000",
        "full-width punctuation or spaces, as an input method for Chinese or Japanese types them; type them again "
        "in ASCII (half-width)"},
    LookAlikes{"– — − × ÷ ≤ ≥ ≠ …",
               "a typographic dash or sign, as a word processor or a PDF puts in; type it again in ASCII"},
    LookAlikes{
        "\u00A0 \u200B \uFEFF \u2002 \u2003 \u2009 \u202F",
        "an invisible character or a no-break space, as comes with code that is copied from a web page; type the "
        "line again"}};

void find_look_alikes(const std::string& name, const TokenList& words, Strings& hints) {
  for (const LookAlikes& kind : kLookAlikes) {
    const Strings characters = split(kind.characters, ' ');
    const auto found = std::ranges::find_if(words.tokens, [&](const Token& token) {
      return token.kind != Token::Kind::Text &&
             std::ranges::any_of(characters, [&](const std::string& character) { return has(token.text, character); });
    });
    if (found != words.tokens.end()) hints.push_back(fmt::format("{}, line {} has {}.", name, found->line, kind.hint));
  }
}

/// Empty if it looks like a source.
std::string what_else_it_is(std::string_view text) {
  const bool is_document = text.starts_with("{\\rtf") || text.starts_with("%PDF") ||
                           text.starts_with("PK\3\4") ||      // A zip, which a .docx is too.
                           text.starts_with("\xD0\xCF\x11");  // A .doc.
  if (is_document) return "is a document or an archive under a source's name; save the code as plain text";
  if (is_binary(text)) return "is not text; hand in the source, and not what the compiler made of it";
  if (text.starts_with("<!DOCTYPE") || text.starts_with("<html")) return "is a web page; download the raw file";
  if (text.starts_with("```") || has(text, "\n```")) return "has the ``` of a Markdown block; remove those lines";
  if (text.starts_with(">>> ") || (text.starts_with("Python 3.") && has(text, ">>>")))
    return "is a copy of Python's interactive window; save the program itself, without the >>>";
  return "";
}

void find_symptom(const Symptom& symptom, const std::string& message, Strings& hints) {
  const boost::regex pattern{symptom.pattern};
  try {
    for (boost::sregex_iterator it{message.begin(), message.end(), pattern}, end; it != end; ++it)
      if (const std::string hint = it->format(symptom.hint); !contains(hints, hint)) hints.push_back(hint);
  } catch (const std::runtime_error&) {
    // A source can dictate the message, and Boost gives up on a search that takes too long. The other hints stand.
    return;
  }
}

/// Whether a Java before 25 refused the source for a `main` that is in no class.
bool is_refused_compact_source(const File& file, const std::string& message, const Language& language) {
  if (language.syntax != Syntax::Java) return false;
  if (!has(message, "record expected") && !has(message, "preview feature")) return false;
  const Outline outline = outline_of(file.bytes, language);
  return outline.has_main && outline.main_class.empty();
}

}  // namespace

Strings compile_hints(const std::string& message, const Language& language, const Layout& layout) {
  constexpr size_t kMostHints = 8;
  Strings hints;
  for (const File& file : layout.files) {
    if (!contains(layout.own_code, file.name)) continue;
    const std::string name = printable(layout.original_name(file.name));
    if (const std::string what = what_else_it_is(trim(file.bytes)); !what.empty()) {
      hints.push_back(fmt::format("{} {}.", name, what));
      continue;
    }
    // The compiler says which file it stumbled in, and Pascal's comments would pass for code.
    if (has(message, layout.original_name(file.name)) && language.family != "pascal")
      find_look_alikes(name, {tokenise(file.bytes, language.syntax)}, hints);
    if (is_refused_compact_source(file, message, language))
      hints.emplace_back(
          "A `main` outside a class needs Java 25, and the judge has an older one; put it into a class, as "
          "`public static void main(String[] args)`.");
  }
  for (const Symptom& symptom : kCompilerSymptoms) find_symptom(symptom, message, hints);
  hints.resize(std::min(hints.size(), kMostHints));
  return hints;
}

Strings encoding_hints(const Layout& layout) {
  Strings hints;
  hints.reserve(layout.guesses.size());
  for (const auto& [name, encoding] : layout.guesses) {
    const Message warning = guess_warning(printable(name), encoding,
                                          "name its encoding as you hand it in, or as `encoding:` in problem.yaml.");
    hints.push_back(warning.text);
  }
  return hints;
}

}  // namespace judge
