// Messages as the command line gives them: with the flag or the command that their remedy takes.
#pragma once

#include "judge/model/message.hpp"

namespace judge::cli {

/// "...; choose another name, or replace it (--replace)".
std::string with_remedy(const Message& message);

}  // namespace judge::cli
