#pragma once

#include "judge/model/query.hpp"
#include "judge/service/course.hpp"

namespace judge {

Page list_submissions(Course& course, const Filter& filter);
Submission show_submission(Course& course, SubmissionId id, Extras extras = {});

}  // namespace judge
