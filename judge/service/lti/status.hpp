// What staff see of the course sites.
#pragma once

#include "judge/model/lti.hpp"
#include "judge/service/course.hpp"

namespace judge {

lti::Status read_lti_status(Course& course, const Viewer& viewer);

/// What needs attention comes first. An empty `assignment` stands for all.
lti::SiteGrades read_site_grades(Course& course, const Viewer& viewer, const std::string& assignment);

}  // namespace judge
