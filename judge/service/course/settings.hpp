#pragma once

#include "judge/model/grade.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// Anyone in the course may know them.
Settings read_settings(Course& course);
ShownSettings change_settings(Course& course, const Viewer& viewer, const SettingsChange& change);

/// Gives a course that has no zone the `preferred` one or else the machine's, so that its deadlines mean the same
/// wherever they are read. Returns what to tell the teacher; nothing if the course had one.
Messages settle_zone(store::Connection& db, const std::string& preferred);

}  // namespace judge
