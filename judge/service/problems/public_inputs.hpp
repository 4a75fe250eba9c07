// The inputs of an output-only problem, as one more attachment of its statement. The zip is no part of the revision,
// since its bytes differ from one machine and moment to the next.
#pragma once

#include "judge/language/judgehost.hpp"
#include "judge/model/revision.hpp"

namespace judge {

inline constexpr const char* kPublicInputs = "inputs.zip";

/// If the author has attached a file of that name, it is offered instead.
bool offers_inputs(const Revision& revision);

/// The zip, in the cache. Each input is named like the file that is to answer it.
Hash zip_of_inputs(Judgehost& judgehost, const Revision& revision);

}  // namespace judge
