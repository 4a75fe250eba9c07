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

/// It holds one folder, named after the problem.
std::string zip_problem(Course& course, const Viewer& viewer, const std::string& id);

// For other use cases, into a new folder.
/// Returns the warnings.
Messages write_exported_problem(Course& course, const std::string& id, const Path& folder);
/// The author's files as the course kept them, which takes no preparing; failing those, the same as above.
void write_stored_problem(Course& course, const std::string& id, const Path& folder);

}  // namespace judge
