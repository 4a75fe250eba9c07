#include "judge/grading/time_limit.hpp"

#include <fmt/core.h>

#include <cmath>

#include "judge/files/hash.hpp"
#include "judge/grading/grade.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

std::optional<Millis> time_if_accepted(Workbench& bench, const std::shared_ptr<const Revision>& revision,
                                       const Example& example, const std::stop_token& stop) {
  Task task{revision};
  try {
    for (const SourceFile& file : example.files)
      task.files.push_back({file.name, read_file(file.path, kMaxSubmissionSize)});
    task.language =
        bench.toolchain(bench.language_for(revision->rules, example.language, names_in(task.files)).id)->language.id;
  } catch (const InputError&) {
    return {};
  }
  const Judgement judgement = grade(bench, task, {.idle_cores = [&] { return bench.jobs() - 1; }, .stop = stop});
  const bool flawless = std::ranges::all_of(
      judgement.tests, [](const TestResult& test) { return test.verdict == Verdict::AC || test.sample; });
  return judgement.verdict == Verdict::AC && flawless ? std::optional{judgement.time} : std::nullopt;
}

Millis measure(Workbench& bench, const Problem& problem, Revision revision, const std::stop_token& stop) {
  revision.rules.limits.time = std::chrono::seconds{60};
  const auto generous = std::make_shared<const Revision>(std::move(revision));
  std::optional<Millis> slowest;
  for (const Example& example : problem.examples())
    if (example.verdicts == std::vector{Verdict::AC} && example.score != ExpectedScore::Partial)
      slowest = std::max(slowest, time_if_accepted(bench, generous, example, stop));
  if (!slowest)
    throw InputError{
        "it states no time limit, and no accepted submission passes here to infer one from; give one with --time"};
  const auto& [multiplier, resolution] = *problem.inferred_time;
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
  revision.time_basis = hash_of_parts(facts);
  if (previous && previous->time_basis == revision.time_basis) {
    revision.rules.limits.time = previous->rules.limits.time;
    return;
  }
  Cache& cache = bench.cache();
  const Hash known = cache.remember(
      revision.time_basis, [&] { return cache.put(std::to_string(measure(bench, problem, revision, stop).count())); });
  revision.rules.limits.time = Millis{std::stoll(read_all(bench.open(known)))};
}

}  // namespace judge
