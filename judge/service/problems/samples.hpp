#pragma once

#include "judge/language/judgehost.hpp"
#include "judge/model/revision.hpp"

namespace judge {

/// What students are shown of the tests that they may see. A case of unit tests, or a check, has nothing to show.
std::vector<Sample> samples_of(Judgehost& judgehost, const Revision& revision);

}  // namespace judge
