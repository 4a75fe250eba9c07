// Adding and editing problems. Either is done on a draft, which is read and prepared, and only then takes the place of
// the problem's folder in the data folder. So a change that fails leaves the problem as it was.
#pragma once

#include <future>

#include "judge/model/account.hpp"
#include "judge/model/problem_change.hpp"
#include "judge/service/course.hpp"

namespace judge {

struct StartedChange {
  std::string problem;
  std::shared_future<void> ended;  ///< It throws why the change was not published.
};

/// What comes through a daemon is an upload, and can have no plugin of its own.
StartedChange start_adding_problem(Course& course, const Viewer& viewer, ProblemUpload upload);

/// A problem that is not in the data folder is copied there, and counts as an upload from then on.
StartedChange start_editing_problem(Course& course, const Viewer& viewer, const std::string& id, ProblemEdit edit);

/// Returns whether it has been published. Throws why not, if it has failed by then. By default it waits to the end.
bool await_change(Course& course, const StartedChange& change, std::optional<Millis> patience = {});

}  // namespace judge
