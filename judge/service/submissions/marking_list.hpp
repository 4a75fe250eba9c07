// Going through a class's work, from student to student.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/review.hpp"
#include "judge/service/course.hpp"

namespace judge {

struct MarkingScope {
  /// The assignment goes first. A batch that is for an assignment stands for that.
  std::optional<std::string> assignment, batch;
  std::string section;  ///< Empty for all.
};

/// Each submission that counts, and each that could count instead once it is marked.
MarkingList read_marking_list(Course& course, const Viewer& viewer, MarkingScope scope);

}  // namespace judge
