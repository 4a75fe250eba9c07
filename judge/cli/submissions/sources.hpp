#pragma once

#include "judge/classroom/downloads/wanted_files.hpp"
#include "judge/cli/context.hpp"
#include "judge/language/secondary.hpp"

namespace judge::cli {

/// The files and the language of the entry that the operands after the first name. A folder stands for the program in
/// it, unless the problem takes a whole folder and has `wanted` files. Heeds --language and --encoding.
Entry read_submitted(const Context& context, const Languages& languages, const ProblemSummary& problem);

/// The program among these files and folders. Of several, the one that is named after the problem.
Entry read_program(const Context& context, const Languages& known, const Strings& operands,
                   const TargetProblem& target);

/// Refuses a slip in those operands, before any time goes into preparing the problem.
void require_submitted_paths(const Context& context);

/// Warns of each source whose encoding is a guess.
void warn_of_guesses(const Context& context, const Files& files, const Languages& languages, const std::string& stated);

}  // namespace judge::cli
