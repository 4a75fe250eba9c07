#pragma once

#include "judge/language/language.hpp"

namespace judge::cli {

/// Files keep the folders that tell them apart. A folder stands for the code in it.
Files read_submitted(const Strings& operands, const Languages& languages);

}  // namespace judge::cli
