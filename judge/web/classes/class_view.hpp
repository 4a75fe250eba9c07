#pragma once

#include <functional>

#include "judge/classroom/sheets/sheet.hpp"
#include "judge/classroom/similarity/similarity.hpp"
#include "judge/web/views.hpp"

namespace judge::web {

inline constexpr size_t kPairsShown = 30;

/// Where a page finds a submission.
using Link = std::function<std::string(SubmissionId)>;
/// Where it finds a student's term, if anywhere.
using UserLink = std::function<std::string(const std::string&)>;

/// For class.html: the grid, the distribution, the hardest tests, the common mistakes and the similar pairs. The
/// pairs' submissions are among `compared`.
Object class_view(const Sheet& sheet, const SimilarPairs& similar, const Comparable& compared, const Link& link,
                  const UserLink& user_link = {});

/// For skipped.html.
Object intake_view(const GradedBatch& batch);

}  // namespace judge::web
