#pragma once

// What staff have published of the grades.

#include "judge/model/grade.hpp"
#include "judge/service/course.hpp"

namespace judge {

/// With `no_lower`, each mark that would have fallen is kept by a decision, so that every page agrees with the export.
/// Returns it with its falls.
GradeExport record_export(Course& course, const Viewer& viewer, const std::string& assignment, const GradeExport& made);
/// The same for the totals over several assignments. A draft only gets its falls.
TermExport record_export(Course& course, const Viewer& viewer, TermExport made);

// What a sheet of these publishes.
GradeExport export_of(const Grades& grades, bool no_lower);
TermExport export_of(const Term& term, bool draft);

}  // namespace judge
