// Use cases about problems.
#pragma once

#include "judge/model/account.hpp"
#include "judge/model/reports.hpp"
#include "judge/problem/scaffold.hpp"
#include "judge/service/assignments/admission.hpp"
#include "judge/service/course.hpp"
#include "judge/wire/bodies.hpp"

namespace judge {

/// A problem that staff only tried by its path, such as next week's exam, is not on offer to students.
Strings problem_ids_for(Course& course, const Viewer& viewer, Purpose purpose, Time moment);

/// Quick: nothing is built or run. A broken problem is listed with its error.
ProblemList list_problems(Course& course, const Viewer& viewer, Purpose purpose = Purpose::Attempt);

/// The current revision of a problem that the viewer may have for that purpose, by default now.
RevisionPtr open_problem(Course& course, const Viewer& viewer, const std::string& id, Purpose purpose,
                         std::optional<Time> moment = {});

/// With the statement and the samples.
ProblemSummary describe_problem(Course& course, const Revision& revision);

/// As it is judged. Staff get an `error` with it if its folder is broken.
ProblemSummary show_problem(Course& course, const Viewer& viewer, const std::string& id);

/// As its files are now, by id or path. Records nothing.
ProblemSummary inspect_problem(Course& course, const Viewer& viewer, const std::string& name);

/// The code that a problem gives out, and that students hand back with a whole folder: its starter files, its unit
/// tests and what it supplies. None for a problem that takes only a program, or that is gone.
Files starter_code_of(Course& course, const Viewer& viewer, const std::string& id);

/// What a problem's files say now, by id or path.
Specification specification_in_files_of(Course& course, const Viewer& viewer, const std::string& name);

/// The reference's answer to an input, which is in `encoding` or else in the problem's.
std::string solve(Course& course, const Viewer& viewer, const std::string& problem, const std::string& input,
                  std::string encoding = "");

struct CreatedProblem {
  ProblemSummary summary;
  bool has_hidden_tests = false, has_unit_tests = false;
};

/// Writes a problem and proves that it works. If it does not, nothing is left behind.
CreatedProblem create_problem(Course& course, const Viewer& viewer, const Path& folder, const Materials& materials);

/// All that the course defines, and whether anything can judge each.
LanguageList list_languages(Course& course, const Viewer& viewer);

}  // namespace judge
