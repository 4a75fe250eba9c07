// Use cases that set contests up.
#pragma once

#include "judge/model/grade.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// With `MustBe`, one that is there already is refused.
enum class IfMissing : uint8_t { Refuse, Create, MustBe };
ShownContest change_contest(Course& course, const Viewer& viewer, const std::string& name, const ContestChange& change,
                            IfMissing if_missing = IfMissing::Refuse);

/// It goes out of sight, and its passwords stop working. Setting it again brings all of it back.
Removal remove_contest(Course& course, const Viewer& viewer, const std::string& name, bool dry_run);

}  // namespace judge
