#pragma once

#include "judge/model/reports.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Judges the solutions that come with a problem, and adds to the report whether each does as it should.
void verify_examples(Course& course, const Problem& problem, const RevisionPtr& revision, const OnProgress& on_progress,
                     Verification& report);

}  // namespace judge
