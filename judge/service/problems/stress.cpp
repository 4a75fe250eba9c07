#include "judge/service/problems/stress.hpp"

#include "judge/feedback/learn.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/problems/new_test.hpp"
#include "judge/service/rights.hpp"
#include "judge/service/submissions/entries.hpp"

namespace judge {

StressReport stress(Course& course, const Viewer& viewer, const StressRequest& request) {
  require(viewer, Action::SetWork);
  const Problem problem = course.catalog.load(request.entry.problem);
  const Path folder = request.save || request.group ? folder_for_new_test(problem, request.group) : Path{};
  const Revision revision = course.catalog.prepared(problem, course.stop);
  const auto refuse_for = [&](const std::string& obstacle) {
    if (!obstacle.empty()) throw InputError{problem.id + " cannot be stressed, since " + obstacle};
  };
  refuse_for(obstacle_of_kind(revision));
  const Entry entry = checked_entry(course, revision, request.entry);
  Solution solution{{.judgehost = course.judgehost,
                     .revision = revision,
                     .language = entry.language,
                     .files = entry.files,
                     .stop = course.stop}};
  if (const auto complaint = solution.compile()) return {.compile_error = complaint};

  const SearchResult searched =
      search_for_counterexample(course.judgehost, revision, solution, request.options, course.stop);
  refuse_for(searched.obstacle);
  StressReport report = searched.report();
  if (searched.found && request.save) report.saved = write_new_test(problem, folder, searched.input, searched.answer);
  return report;
}

}  // namespace judge
