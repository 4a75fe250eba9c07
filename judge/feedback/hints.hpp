// Hints, each only on evidence. Of a run on a hidden test they quote nothing: it only selects among fixed sentences,
// and among names that the source itself spells.
#pragma once

#include "judge/language/layout.hpp"
#include "judge/language/tokens.hpp"

namespace judge {

Strings compile_hints(const std::string& message, const Language& language, const Layout& layout);

/// For each source whose encoding was guessed.
Strings encoding_hints(const Layout& layout);

struct Evidence {
  Verdict verdict;
  std::string output, answer, errors;
  int exit_code = 0;
  bool hidden = false;
  bool interactive = false;             ///< Then there is no output and no answer.
  std::string input_file, output_file;  ///< The problem's, if it names any.
};

Strings run_hints(const Evidence& run, const Language& language, const Layout& layout);

// For the hints' own files.
/// How often these tokens stand in the code, one after another.
size_t times_spelt(const TokenList& code, std::initializer_list<std::string_view> words);
/// From what a runtime printed when it ended the program.
Strings error_hints(const Evidence& run, const Language& language, const Layout& layout);
/// Why the program printed nothing, if so. `code` is all of the author's.
Strings silence_hints(const Evidence& run, const TokenList& code, const Language& language, const Layout& layout);
/// Whether this standard error is that of an exception or a panic.
bool is_crash_report(const std::string& errors);

}  // namespace judge
