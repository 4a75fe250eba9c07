// Whether a person's files are a program in a secondary language. docs/programs.md states the rules.
#pragma once

#include "judge/language/project.hpp"

namespace judge {

/// The problem that the files are for.
struct TargetProblem {
  std::string id;
  Strings languages;  ///< Those that it takes; empty for all.

  /// Also if it takes only a variant of the language.
  [[nodiscard]] bool takes(const Language& language, const Languages& known) const;
};

/// Like `run.sh`, `gen.rb` or `plot.R`.
bool is_named_as_chore(const std::string& path);

/// Whether a source in another language could be the solution. One that starts and takes no input is *idle*, as a
/// generator or a web page's script is.
bool may_be_rival(const ProjectFile& file);
/// Whether a source in a secondary language is the solution, if all other code is idle.
bool outranks_idle_code(const ProjectFile& source, const TargetProblem& target);

/// Whether a source in a secondary language is meant as a solution, and is not just a script beside a report.
bool is_meant_as_solution(const ProjectFile& source, const TargetProblem& target);

/// The ids of the languages of those sources that are likeliest to be the program. Usually there is one.
Strings likeliest_languages(const std::vector<const ProjectFile*>& sources, const TargetProblem& target);

/// The ids of the secondary languages to turn on for these files. Empty if other code among them may be the solution.
Strings secondary_languages_of(const Files& files, const Languages& languages, const TargetProblem& target);

}  // namespace judge
