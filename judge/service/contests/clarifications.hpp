#pragma once

#include "judge/service/course.hpp"

namespace judge {

inline constexpr size_t kMostQuestionsOfATeam = 100;

/// From a team it is a question, and from staff an answer or an announcement. The same words to the same people within
/// a minute are a repeat, and return the first.
Clarification add_clarification(Course& course, const Viewer& viewer, const std::string& contest,
                                const NewClarification& wanted);

}  // namespace judge
