// Keeping marks that were published, when judging has come to give less.
#pragma once

#include "judge/classroom/grades/coursework.hpp"

namespace judge {

/// A keep for each problem on which any export published more than judging gives now. They have no author yet.
std::vector<Decision> keeps_for(const Assignment& assignment, const Coursework& work);

/// The marks that an export of this grade publishes: none where a decision or a kept mark stands in for judging.
std::vector<PublishedMark> marks_in(const Grade& grade, const Coursework& work, Time moment);

}  // namespace judge
