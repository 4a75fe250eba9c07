#include "judge/service/problems/verify_examples.hpp"

#include <fmt/core.h>

#include <future>
#include <numeric>

#include "judge/grading/examples.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/submissions/entries.hpp"

namespace judge {
namespace {

struct CheckedExample {
  Verification::Example outcome;
  Messages warnings;
};

/// Whether it still runs out of time on one of the tests on which it did, with more of it.
bool stays_too_slow(Course& course, const Task& task, const Requirement& requirement,
                    const std::vector<TestResult>& results, Millis longer) {
  return std::ranges::any_of(requirement.tests, [&](size_t test) {
    if (results[test].verdict != Verdict::TLE) return false;
    const Task with_more_time = with_time_limit(on_tests(task, {test}), longer);
    return grade(course.judgehost, with_more_time, {.stop = course.stop}).verdict == Verdict::TLE;
  });
}

/// Returns the first breach. Requirements speak of every test, also of those that the score did not need.
std::optional<std::string> check_requirements(Course& course, const Problem& problem, const Example& example, Task task,
                                              const Judgement& judgement, Messages& warnings) {
  if (judgement.verdict == Verdict::CE || judgement.verdict == Verdict::JE) return judgement.message;
  const Revision& revision = *task.revision;
  std::vector<size_t> all(revision.tests.size());
  std::iota(all.begin(), all.end(), 0);
  task.reusable = judgement.tests;
  const Judgement whole = grade(course.judgehost, on_tests(task, all), {.stop = course.stop});
  if (whole.verdict == Verdict::JE) return whole.message;

  const std::vector<TestResult> results = results_by_index(revision, whole);
  const bool has_checker =
      revision.programs.contains(ProgramKind::Checker) || revision.programs.contains(ProgramKind::Interactor);
  const auto longer = std::chrono::ceil<Millis>(revision.rules.limits.time * problem.safety_margin);
  for (Requirement requirement : example.requirements) {
    if (!has_checker && !requirement.message.empty()) {
      requirement.message.clear();
      warnings.emplace_back(fmt::format(
          "The `message` of {} is not checked, as the default validator has other words here.", example.name));
    }
    if (auto breach = breach_of(requirement, judgement, results)) return breach;
    if (requirement.bound == TimeBound::Upper && !stays_too_slow(course, task, requirement, results, longer))
      warnings.emplace_back(
          fmt::format("{} is in time at {}; by `time_limit_to_tle` it should not be, so lower the limit.", example.name,
                      format_duration(longer)));
  }
  return {};
}

CheckedExample check_example(Course& course, const Problem& problem, const RevisionPtr& revision,
                             const Example& example) {
  CheckedExample checked{.outcome = {.path = example.name, .expected = example.verdicts}};
  Verification::Example& outcome = checked.outcome;
  Task task;
  try {
    if (!example.files.empty() && example.verdicts.empty() && example.requirements.empty())
      throw InputError{"its folder expects no verdict"};
    task = task_of_example(course.judgehost, revision, example);
    task.files =
        checked_entry(course, *revision, {.user = "author", .language = task.language, .files = task.files}).files;
  } catch (const InputError& error) {
    outcome.skipped = error.what();
    return checked;
  }
  const Judgement judgement = grade(course.judgehost, task, {.stop = course.stop});
  outcome.verdict = judgement.verdict;
  outcome.score = judgement.score;
  outcome.time = judgement.time;
  outcome.limit = revision->rules.limits_for(course.judgehost.languages().at(task.language).native).time;
  outcome.message = judgement.message;
  if (judgement.verdict == Verdict::AC)
    outcome.message = format_score(*judgement.score) + " of " + format_score(judgement.max_score) + " points";

  constexpr double kLeastDifference = 1e-6;
  const double tests_points = judgement.max_score - revision->rules.task.manual_points();
  const bool full = judgement.score && *judgement.score >= tests_points - kLeastDifference;
  outcome.ok = example.score == ExpectedScore::Any || full == (example.score == ExpectedScore::Full);
  if (example.requirements.empty()) {
    outcome.ok = outcome.ok && contains(example.verdicts, *judgement.verdict);
  } else if (auto breach = check_requirements(course, problem, example, task, judgement, checked.warnings)) {
    outcome.ok = false;
    outcome.message = std::move(*breach);
  }

  const bool bounds_the_limit = example.requirements.empty() ||
                                std::ranges::count(example.requirements, TimeBound::Lower, &Requirement::bound) > 0;
  if (outcome.ok && full && bounds_the_limit && outcome.time * 2 > outcome.limit)
    checked.warnings.emplace_back(fmt::format("{} takes {} of the limit of {}; allow at least twice its time.",
                                              example.name, format_duration(outcome.time),
                                              format_duration(outcome.limit)));
  return checked;
}

}  // namespace

void verify_examples(Course& course, const Problem& problem, const RevisionPtr& revision, const OnProgress& on_progress,
                     Verification& report) {
  const std::vector<Example> examples = problem.examples();
  std::vector<CheckedExample> checked(examples.size());
  std::atomic<size_t> next = 0;
  std::atomic<size_t> done = 0;
  const auto check_while_any_is_left = [&] {
    for (size_t i = next++; i < examples.size(); i = next++) {
      checked[i] = check_example(course, problem, revision, examples[i]);
      on_progress(++done, examples.size());
    }
  };
  std::vector<std::future<void>> workers(course.judgehost.jobs());
  for (auto& worker : workers) worker = std::async(std::launch::async, check_while_any_is_left);
  for (auto& worker : workers) worker.get();

  for (const auto& [outcome, warnings] : checked) {
    report.submissions.push_back(outcome);
    append(report.warnings, warnings);
    if (outcome.verdict && !outcome.ok)
      report.errors.emplace_back(
          fmt::format("{} gets {}: {}", outcome.path, name_of(*outcome.verdict), outcome.message));
  }
  if (examples.empty())
    report.notes.emplace_back(
        "No solution is tried: put right and wrong ones in submissions/AC/, submissions/WA/ and so on.");
}

}  // namespace judge
