#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "judge/language/language.hpp"
#include "judge/language/tokens.hpp"

namespace judge {

/// A name, and where in a source it is spelt.
struct Mention {
  std::string name;
  size_t at = 0, size = 0;
  bool angled = false;       ///< An #include with <>.
  bool conditional = false;  ///< An #include between #if and #endif.
  bool dead = false;         ///< An #include in a branch that is not taken.
};

/// What a source says about its place in a program. It is read from tokens, so the source need not compile.
struct Outline {
  using Names = std::set<std::string, std::less<>>;
  static constexpr size_t kMostMentions = 1000;  ///< Of imports, and of texts.

  bool has_main = false;  ///< Run by itself, it would do something.
  bool reads_input = false;
  bool uses_test_framework = false;
  bool asserts = false;
  bool greets = false;      ///< As the program does that an IDE puts into a new project.
  bool open_ended = false;  ///< It may need sources that it does not name.

  std::vector<Mention> imports;  ///< Includes, modules or packages. Python's are dotted, and may start with dots.
  /// The short string literals, which could name files; not those of files that may stand in for standard input.
  std::vector<Mention> texts;

  // C and Java only.
  Names defines;  ///< The functions or types that other sources can use.
  Names needs;    ///< All other names in it.

  // C only.
  Names signatures;            ///< Of its functions. Two sources that share one cannot be linked together.
  std::vector<Mention> mains;  ///< Each place that says `main`.
  bool has_c_linkage = false;  ///< It says `extern "C"`.

  // Python only.
  struct Part {
    Names mentions;  ///< An attribute has its dot.
    bool reads_input = false;
  };
  std::map<std::string, Part, std::less<>> parts;  ///< What it defines at the top level.
  Part on_import, as_main;                         ///< Its other statements, outside and inside `if __name__ == ...`.

  // Java only, but for `main_class`. In Kotlin and Haskell, that is the class or module around `main`.
  std::string package, public_class;
  std::string main_class;  ///< As `java` wants it, with its package. Empty in a compact source file.
};

/// Falls back on the family, since that is all that a daemon tells its clients about a language.
Syntax syntax_of(const Language& language);

/// The syntax whose comments and strings are most like the language's.
Syntax syntax_of_tokens(const Language& language);
/// With blanks for the comments that `tokenise` does not know, and SQL in lower case.
std::string plain_for_tokens(std::string source, const Language& language);

/// Whether it is the bundled secondary language of this family, and no course's own of the same name.
bool is_bundled(const Language& language, std::string_view family);

/// Takes time in proportion to the source, whatever it holds.
Outline outline_of(std::string_view source, const Language& language);
/// As for a language of which only the syntax is known.
Outline outline_of(std::string_view source, Syntax syntax);
Outline outline_of_header(std::string_view source);

/// The tokens of C or C++ without directives, but for the bodies of macros, and without the branches that are not
/// taken.
TokenList live_tokens(std::string_view source, const TokenList& all);

/// Whether a module without dots comes with Python on Linux.
bool is_standard_module(std::string_view name);

// For the outlines' own files.
/// Whether the token reads standard input, or names a file that usually holds a test's input.
bool takes_input(const TokenList& words, size_t at, const std::string& family);
void outline_c_source(std::string_view source, const TokenList& all, Outline& outline);
void outline_c_header(std::string_view source, const TokenList& all, Outline& outline);
void outline_java(const TokenList& words, Outline& outline);
void outline_python(std::string_view source, const TokenList& words, Outline& outline);
/// Returns false for a family that it does not know.
bool outline_secondary(std::string_view source, const TokenList& words, const Language& language, Outline& outline);
/// `part` points into `source`.
Mention mention_of(std::string_view source, std::string_view part);
/// Fills `needs`, once `defines` is known.
void note_needs(const TokenList& words, Outline& outline);

}  // namespace judge
