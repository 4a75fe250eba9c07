// Getting a problem back out of a course. Each form of it is written, read and prepared before it is handed out, the
// most readable first, and the first that gives the course's revision again is taken.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/problem_export.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// The folder must be new or empty, and a failure leaves nothing behind.
ExportedProblem export_problem(Course& course, const Viewer& viewer, const std::string& id, const Path& folder);

// The same in two steps, for a daemon and its client.
PackedProblem pack_problem(Course& course, const Viewer& viewer, const std::string& id);
ExportedProblem unpack_problem(const PackedProblem& packed, const Path& folder);

}  // namespace judge
