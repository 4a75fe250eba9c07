#include "judge/service/problems/stress.hpp"

#include "judge/files/hash.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/rights.hpp"
#include "judge/service/submissions/entries.hpp"

namespace judge {
namespace {

void add_groups_of_tests(const Group& group, Strings& names) {
  if (!group.name.empty() && !group.members.empty() && group.members.front().test) names.push_back(group.name);
  for (const Group& member : group.members) add_groups_of_tests(member, names);
}

/// A test in a folder that is named after a group is in that group.
Path folder_for_new_test(const Problem& problem, const std::optional<std::string>& wanted) {
  Strings groups;
  add_groups_of_tests(problem.rules.scoring, groups);
  if (wanted && !contains(groups, *wanted))
    throw InputError{"there is no group `" + *wanted + "`; " + suggest(*wanted, groups)};
  if (groups.empty()) return problem.folder / "tests";
  return problem.folder / "tests" / wanted.value_or(groups.back());
}

}  // namespace

StressReport stress(Course& course, const Viewer& viewer, const StressRequest& request) {
  require(viewer, Action::SetWork);
  const Problem problem = course.catalog.load(request.entry.problem);
  if (request.save && !problem.is_native)
    throw InputError{"a test can be saved only to a folder in the judge's own format"};
  const Path folder = folder_for_new_test(problem, request.group);
  const Revision revision = course.catalog.prepared(problem, course.stop);
  if (!revision.rules.task.has_plain_runs())
    throw InputError{problem.id + " cannot be stressed, since its tests are more than an input"};
  if (!revision.programs.contains(ProgramKind::Generator) || !revision.programs.contains(ProgramKind::Reference) ||
      revision.programs.contains(ProgramKind::Interactor))
    throw InputError{problem.id + " cannot be stressed: " + kHowToAddGenerator};
  const Entry entry = checked_entry(course, revision, request.entry);
  Solution solution{{.judgehost = course.judgehost,
                     .revision = revision,
                     .language = entry.language,
                     .files = entry.files,
                     .stop = course.stop}};
  if (const auto complaint = solution.compile()) return {.compile_error = complaint};

  const SearchResult searched =
      search_for_counterexample(course.judgehost, revision, solution, request.options, course.stop);
  StressReport report{.tried = searched.tried, .counterexample = searched.found};
  if (searched.found && request.save) {
    report.saved = folder / ("stress-" + hash_of(searched.input).substr(0, 8) + ".in");
    write_file(*report.saved, searched.input);
  }
  return report;
}

}  // namespace judge
