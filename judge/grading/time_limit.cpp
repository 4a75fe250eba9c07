#include "judge/grading/time_limit.hpp"

#include <fmt/core.h>

#include <cmath>

#include "judge/files/hash.hpp"
#include "judge/grading/examples.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

/// The tests on which its requirements say that it must be in time.
std::vector<size_t> timed_tests(const Example& example) {
  std::set<size_t> tests;
  for (const Requirement& requirement : example.requirements)
    if (requirement.bound == TimeBound::Lower) tests.insert(requirement.tests.begin(), requirement.tests.end());
  return {tests.begin(), tests.end()};
}

/// Whether the limit must be long enough for it, on some tests or on all.
bool counts_for_time_limit(const Example& example) {
  if (!example.requirements.empty()) return !timed_tests(example).empty();
  return example.verdicts == std::vector{Verdict::AC} && example.score != ExpectedScore::Partial;
}

bool passes_every_secret_test(const Judgement& judgement) {
  const auto is_fine = [](const TestResult& test) {
    return test.verdict == Verdict::AC || test.name.starts_with("sample/");
  };
  return judgement.verdict == Verdict::AC && std::ranges::all_of(judgement.tests, is_fine);
}

/// Nothing if it cannot be judged here, does not do as it should, or is in the other kind of language.
std::optional<Millis> time_of_example(Judgehost& judgehost, const std::shared_ptr<const Revision>& revision,
                                      const Example& example, bool in_secondary, const std::stop_token& stop) {
  if (!counts_for_time_limit(example)) return {};
  Task task;
  try {
    task = task_of_example(judgehost, revision, example);
  } catch (const InputError&) {
    return {};
  }
  if (judgehost.languages().at(task.language).secondary != in_secondary) return {};
  if (!example.requirements.empty()) task = on_tests(std::move(task), timed_tests(example));
  const Judgement judgement =
      grade(judgehost, task, {.idle_cores = [&] { return judgehost.jobs() - 1; }, .stop = stop});
  if (example.requirements.empty()) {
    if (!passes_every_secret_test(judgement)) return {};
    return judgement.time;
  }
  const std::vector<TestResult> results = results_by_index(*revision, judgement);
  for (const Requirement& own : example.requirements) {
    if (own.bound != TimeBound::Lower) continue;
    const Requirement only_permitted{.tests = own.tests, .permitted = own.permitted};
    if (breach_of(only_permitted, judgement, results)) return {};
  }
  return judgement.time;
}

Millis measure(Judgehost& judgehost, const Problem& problem, Revision revision, const std::stop_token& stop) {
  constexpr std::chrono::seconds kLimitWhileMeasuring{60};
  revision.rules.limits.time = kLimitWhileMeasuring;
  const auto generous = std::make_shared<const Revision>(std::move(revision));
  std::optional<Millis> slowest;
  // Installing a secondary language must not change the limit of a problem that does without it.
  for (const bool in_secondary : {false, true}) {
    if (slowest) break;
    for (const Example& example : problem.examples()) {
      const auto time = time_of_example(judgehost, generous, example, in_secondary, stop);
      if (time && (!slowest || *time > *slowest)) slowest = time;
    }
  }
  if (!slowest)
    throw InputError{"it states no time limit, and no accepted submission passes here to infer one from; give one",
                     Remedy::StateTimeLimit};
  const Problem::Inference& inference = *problem.inferred_time;
  const double wanted_millis = static_cast<double>(slowest->count()) * inference.multiplier;
  const double steps = std::ceil(wanted_millis / static_cast<double>(inference.resolution.count()));
  return std::max<int64_t>(1, static_cast<int64_t>(steps)) * inference.resolution;
}

}  // namespace

void infer_time_limit(Judgehost& judgehost, const Problem& problem, Revision& revision, const Revision* previous,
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
  for (const Example& example : problem.examples()) {
    if (!counts_for_time_limit(example)) continue;
    for (const SourceFile& file : example.files)
      append(measured, {example.name, hash_of(open_regular(file.path, kMaxTestSize))});
  }
  Cache& cache = judgehost.cache();
  const Hash known = cache.remember(hash_of_parts(measured), [&] {
    return cache.put(std::to_string(measure(judgehost, problem, revision, stop).count()));
  });
  revision.rules.limits.time = Millis{std::stoll(read_all(judgehost.open(known)))};
}

}  // namespace judge
