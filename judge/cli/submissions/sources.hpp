#pragma once

#include "judge/cli/context.hpp"

namespace judge::cli {

/// The files and the language of the entry that the operands after the first name. A folder stands for the program in
/// it. Heeds --language and --encoding.
Entry read_submitted(const Context& context, const Languages& languages);

/// Warns of each source whose encoding is a guess.
void warn_of_guesses(const Context& context, const Files& files, const Languages& languages, const std::string& stated);

}  // namespace judge::cli
