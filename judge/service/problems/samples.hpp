#pragma once

#include "judge/language/judgehost.hpp"
#include "judge/model/revision.hpp"
#include "judge/model/submission.hpp"

namespace judge {

/// What students are shown of the tests that they may see. A case of unit tests, or a check, has nothing to show.
std::vector<Sample> samples_of(Judgehost& judgehost, const Revision& revision);

inline constexpr Bytes kLargestSampleDownload = 64 * kMiB;

/// By the sample's place among those, and the part's key. Nothing if there is none. Throws an InputError if it is too
/// large.
std::optional<File> whole_sample_part(Judgehost& judgehost, const Revision& revision, size_t index,
                                      const std::string& key);

}  // namespace judge
