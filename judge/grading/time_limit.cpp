#include "judge/grading/time_limit.hpp"

#include <fmt/core.h>

#include <cmath>

#include "judge/files/hash.hpp"
#include "judge/grading/examples.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

/// The tests on which its time bounds the limit from below. Nothing if it has no say.
std::optional<std::set<size_t>> timed_tests(const Example& example) {
  std::set<size_t> tests;
  for (const Requirement& requirement : example.requirements)
    if (requirement.bound == TimeBound::Lower) tests.insert(requirement.tests.begin(), requirement.tests.end());
  const bool accepted = example.verdicts == std::vector{Verdict::AC} && example.score != ExpectedScore::Partial;
  if (example.requirements.empty() ? !accepted : tests.empty()) return {};
  return tests;
}

/// Nothing if it cannot be judged here, or does not do as it should.
std::optional<Millis> time_of_example(Workbench& bench, const std::shared_ptr<const Revision>& revision,
                                      const Example& example, const std::stop_token& stop) {
  const auto tests = timed_tests(example);
  if (!tests) return {};
  Task task;
  try {
    task = task_of_example(bench, revision, example);
  } catch (const InputError&) {
    return {};
  }
  if (!tests->empty()) task = on_tests(std::move(task), {tests->begin(), tests->end()});
  const Judgement judgement = grade(bench, task, {.idle_cores = [&] { return bench.jobs() - 1; }, .stop = stop});
  if (example.requirements.empty()) {
    const bool flawless = std::ranges::all_of(judgement.tests, [](const TestResult& test) {
      return test.verdict == Verdict::AC || test.name.starts_with("sample/");
    });
    return judgement.verdict == Verdict::AC && flawless ? std::optional{judgement.time} : std::nullopt;
  }
  const std::vector<TestResult> results = results_by_index(*revision, judgement);
  for (const Requirement& own : example.requirements)
    if (own.bound == TimeBound::Lower &&
        breach_of({.tests = own.tests, .permitted = own.permitted}, judgement, results))
      return {};
  return judgement.time;
}

Millis measure(Workbench& bench, const Problem& problem, Revision revision, const std::stop_token& stop) {
  revision.rules.limits.time = std::chrono::seconds{60};
  const auto generous = std::make_shared<const Revision>(std::move(revision));
  std::optional<Millis> slowest;
  for (const Example& example : problem.examples())
    if (const auto time = time_of_example(bench, generous, example, stop))
      slowest = std::max(slowest.value_or(*time), *time);
  if (!slowest)
    throw InputError{"it states no time limit, and no accepted submission passes here to infer one from; give one",
                     Remedy::StateTimeLimit};
  const auto& [multiplier, resolution, rules] = *problem.inferred_time;
  const double steps =
      std::ceil(static_cast<double>(slowest->count()) * multiplier / static_cast<double>(resolution.count()));
  return std::max<int64_t>(1, static_cast<int64_t>(steps)) * resolution;
}

}  // namespace

void infer_time_limit(Workbench& bench, const Problem& problem, Revision& revision, const Revision* previous,
                      const std::stop_token& stop) {
  Strings facts{"time limit",
                fmt::format("{} {}", problem.inferred_time->multiplier, problem.inferred_time->resolution.count())};
  for (const Test& test : revision.tests) facts.push_back(test.input);
  if (const Path& rules = problem.inferred_time->rules; !rules.empty()) facts.push_back(read_text(rules, kMiB));
  revision.time_basis = hash_of_parts(facts);
  if (previous && previous->time_basis == revision.time_basis) {
    revision.rules.limits.time = previous->rules.limits.time;
    return;
  }
  // The cache serves every course, and two packages can have the same inputs.
  Strings measured{revision.time_basis};
  for (const Example& example : problem.examples())
    for (const SourceFile& file : example.files)
      if (timed_tests(example)) append(measured, {example.name, hash_of(open_regular(file.path, kMaxTestSize))});
  Cache& cache = bench.cache();
  const Hash known = cache.remember(hash_of_parts(measured), [&] {
    return cache.put(std::to_string(measure(bench, problem, revision, stop).count()));
  });
  revision.rules.limits.time = Millis{std::stoll(read_all(bench.open(known)))};
}

}  // namespace judge
