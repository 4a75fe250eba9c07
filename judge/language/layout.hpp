#pragma once

#include <map>
#include <string>

#include "judge/files/encoding.hpp"
#include "judge/language/language.hpp"

namespace judge {

/// A program's files as its compiler wants them: clean UTF-8, under names that are safe and that the language accepts.
struct Layout {
  Files files;
  Strings sources;    ///< Those to hand to the compiler.
  Strings arguments;  ///< What else the compiler needs for these files, such as folders of headers.
  Strings data;       ///< Files that are not code, and that the program finds beside it when it runs.
  std::string main;   ///< The file or class that starts it.
  std::map<std::string, std::string> original_names;  ///< Of the files that were renamed, by their new names.
  std::string error;                                  ///< Why it cannot be built, if that is plain already.

  Files resources;   ///< Data that belongs among what the compiler makes, and is put there afterwards.
  Strings own_code;  ///< The author's sources and headers that are part of the program.
  std::map<std::string, Encoding> guesses;  ///< Of those whose encoding nobody stated, by their original names.

  [[nodiscard]] std::string original_name(const std::string& name) const;
};

/// What a problem has to say about its solutions' files.
struct LayoutRules {
  std::string problem;
  std::string encoding;
  Strings reserved;  ///< The names of its input and output files, which no file of a solution may take.
};

/// Stays inside the folder, and is never taken for an option or a file of options.
std::string safe_name(const std::string& name);

/// Chooses the program among the files, and makes it find its parts as it did on its author's machine.
///
/// A lone source becomes `solution.EXT`, which a problem's driver can rely on, and which hides no library module as
/// `random.py` would. `supplied` are the problem's files: they win a clash of names, and one of them may be the start.
Layout lay_out(const Language& language, const Files& files, const Files& supplied = {}, const LayoutRules& rules = {});

}  // namespace judge
