#include "judge/grading/grade.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "judge/grading/grader.hpp"
#include "judge/grading/solution.hpp"

namespace judge {
namespace {

/// A result for each test, with its name and key. Only those that can be reused have a verdict.
std::vector<TestResult> known_results(const Task& task, const Solution& solution) {
  std::unordered_map<Hash, const TestResult*> earlier;
  for (const TestResult& result : task.reusable)
    if (result.verdict && result.verdict != Verdict::JE) earlier[result.key] = &result;
  std::vector<TestResult> results;
  for (const Test& test : task.revision->tests) {
    Hash key = solution.key_of(test);
    TestResult& result = results.emplace_back(earlier.contains(key) ? *earlier[key] : TestResult{});
    result.name = test.name;
    result.sample = test.sample && !test.rules.secret;
    result.key = std::move(key);
  }
  return results;
}

void sum_up(Judgement& judgement, Scored scored) {
  judgement.verdict = scored.verdict;
  if (scored.verdict != Verdict::JE) judgement.score = scored.score;
  judgement.groups = std::move(scored.groups);

  // Tests are listed in the order in which they ran, so the first failure in the list is the verdict's.
  std::vector<TestResult> ordered;
  ordered.reserve(judgement.tests.size());
  for (const size_t index : scored.tests) ordered.push_back(judgement.tests[index]);
  std::ranges::copy_if(judgement.tests, std::back_inserter(ordered),
                       [](const TestResult& test) { return !test.verdict; });
  judgement.tests = std::move(ordered);

  for (const TestResult& test : judgement.tests) {
    judgement.time = std::max(judgement.time, test.time);
    judgement.memory_kb = std::max(judgement.memory_kb, test.memory_kb);
  }
  if (const TestResult* failure = judgement.first_failure()) {
    judgement.message = std::string{meaning_of(scored.verdict)} + " on test " + failure->name;
    if (scored.verdict == Verdict::JE) judgement.message += ": " + failure->message;
  } else if (scored.verdict == Verdict::JE) {
    judgement.message = scored.fault.empty() ? "the problem's grader says so" : scored.fault;
  }
}

/// Whether the score needs no test that still lacks a verdict.
bool has_all_needed(const Group& tree, const std::vector<TestResult>& results) {
  const auto is_known = [&](size_t index) { return results[index].verdict.has_value(); };
  return std::ranges::all_of(score(tree, results).tests, is_known);
}

std::optional<std::string> complaint_of_size(const Task& task, const Languages& languages) {
  const std::optional<Bytes>& limit = task.revision->rules.code_limit;
  const auto is_code = [&](const File& file) { return languages.is_code(file.name); };
  // With a stated language, a source can have any name.
  const bool all_count = std::ranges::none_of(task.files, is_code);
  Bytes size = 0;
  for (const File& file : task.files)
    if (all_count || is_code(file)) size += file.bytes.size();
  if (!limit || size <= *limit) return {};
  return fmt::format("the sources have {} bytes, over this problem's limit on code of {}", size, format_size(*limit));
}

/// The result of a secret sample is kept from students like a hidden test's, so staff can have all of it.
Test with_messages_for_staff(Test test) {
  test.rules.secret = false;
  return test;
}

}  // namespace

Judgement grade(Judgehost& judgehost, const Task& task, const Progress& progress) {
  const Revision& revision = *task.revision;
  const Group& tree = revision.rules.scoring;
  Solution solution{judgehost, revision, task.language, task.files, progress.stop};
  Judgement judgement{.max_score = tree.points,
                      .tests = known_results(task, solution),
                      .revision = revision.hash,
                      .toolchain = solution.recipe().toolchain->identity};

  const Grader grader = grader_of(judgehost, revision, progress.stop);
  std::optional<std::string> complaint = complaint_of_size(task, judgehost.languages());
  const bool may_run_tests = grader != nullptr || !has_all_needed(tree, judgement.tests);
  if (!complaint && may_run_tests) complaint = solution.compile();
  if (complaint) {
    judgement.verdict = Verdict::CE;
    judgement.score = 0;
    judgement.message = std::move(*complaint);
    for (TestResult& test : judgement.tests) test = {.name = test.name, .sample = test.sample};
    return judgement;
  }
  const auto run = [&](size_t index) { return solution.run(with_messages_for_staff(revision.tests[index])); };
  sum_up(judgement, run_needed(tree, judgement.tests, run, progress.on_test, progress.idle_cores, grader));
  return judgement;
}

}  // namespace judge
