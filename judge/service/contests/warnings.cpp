#include "judge/service/contests/warnings.hpp"

#include <fmt/format.h>

#include "judge/store/assignments.hpp"
#include "judge/store/settings.hpp"

namespace judge {
namespace {

void warn_of_problems(Course& course, const contest::View& view, Messages& warnings) {
  const Contest& contest = view.contest();
  if (contest.problems.empty()) warnings.emplace_back(contest.name + " has no problems yet");
  const std::vector<Assignment> assignments = course.database.read(store::all_assignments);
  const std::vector<Contest> contests = course.database.read(store::all_contests);
  Strings missing;
  for (const contest::ProblemFacts& problem : view.problems()) {
    if (!problem.exists) missing.push_back(problem.id);
    if (view.phase() == ContestPhase::Ended) continue;
    for (const Assignment& assignment : assignments)
      if (assignment.part_for(problem.id) && assignment.has_opened(contest.end()))
        warnings.emplace_back(
            fmt::format("students can read and try {} through the assignment {}", problem.id, assignment.name));
    for (const Contest& other : contests)
      if (other.name != contest.name && other.has_problem(problem.id) && other.start < contest.end())
        warnings.emplace_back(fmt::format("teams can read and try {} through the contest {}", problem.id, other.name));
  }
  if (!missing.empty())
    warnings.emplace_back("the course does not have " + join(missing, ", ") + " yet; add each before the start");
}

void warn_of_runs(Course& course, const contest::View& view, Messages& warnings) {
  const Contest& contest = view.contest();
  const std::vector<ContestRun> runs = view.own_runs();
  const auto count_of = [&](const auto& fits) { return static_cast<size_t>(std::ranges::count_if(runs, fits)); };
  const auto has_failed = [&](const ContestRun& run) {
    return run.counts_in(contest) && run.result && run.result->verdict == Verdict::JE;
  };
  if (const size_t failed = count_of(has_failed))
    warnings.emplace_back("the judge failed on " + counted(failed, "submission") +
                          ", which the standings show as pending until a rejudge");
  if (view.phase() == ContestPhase::Ended && runs.empty()) {
    const std::string zone = course.database.read(store::settings).zone;
    warnings.emplace_back(fmt::format("{} ended at {}; to hold it, give it another start", contest.name,
                                      format_local_time(contest.end(), zone)),
                          Remedy::StateStart);
  }
}

}  // namespace

Messages warnings_about_contest(Course& course, const contest::View& view) {
  Messages warnings;
  warn_of_problems(course, view, warnings);
  if (view.teams().empty()) warnings.emplace_back(view.contest().name + " has no teams yet");
  for (const std::string& language : view.contest().languages)
    if (view.phase() != ContestPhase::Ended && !course.has_language(language))
      warnings.emplace_back("it allows " + language + ", which nothing here can judge", Remedy::CheckInstallation);
  warn_of_runs(course, view, warnings);
  return warnings;
}

}  // namespace judge
