#include "judge/grading/grade.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "judge/grading/checks.hpp"
#include "judge/grading/grader.hpp"
#include "judge/grading/tasks/prerequisites.hpp"
#include "judge/model/answer_files.hpp"

namespace judge {
namespace {

/// A result for each test, with its name and key. Only those that can be reused have a verdict.
std::vector<TestResult> known_results(const Task& task, const TaskType& solution) {
  std::unordered_map<Hash, const TestResult*> earlier;
  for (const TestResult& result : task.reusable)
    if (result.verdict && result.verdict != Verdict::JE) earlier[result.key] = &result;
  std::vector<TestResult> results;
  for (const Test& test : task.revision->tests) {
    Hash key = solution.key_of(test, *task.revision);
    TestResult& result = results.emplace_back(earlier.contains(key) ? *earlier[key] : TestResult{});
    result.name = test.name;
    result.title = test.title;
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
    judgement.close |= !test.close_times.empty();
  }
  if (const TestResult* failure = judgement.first_failure()) {
    judgement.message = std::string{meaning_of(scored.verdict)} + " on test " + failure->name;
    if (failure->kind == TestKind::Check) judgement.message = "Failed the check " + failure->name;
    if (scored.verdict == Verdict::JE || failure->file_missing)
      judgement.message += ": " + failure->message;
    else if (failure->pass > 0)
      judgement.message += fmt::format(", in pass {}", failure->pass);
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

/// A solution that cannot be built may only show that this machine lacks a library. The reference tells.
void require_working_reference(const Attempted& attempted) {
  const Revision& revision = attempted.revision;
  const TaskRules& task = revision.rules.task;
  if (task.builds_plainly() || task.is_output_only() || !revision.programs.contains(ProgramKind::Reference)) return;
  if (const auto complaint = task_for(reference_of(attempted.judgehost, revision, attempted.stop))->compile())
    throw NotInstalled{"the problem's reference does not build on this machine; install what it needs:\n" + *complaint};
}

}  // namespace

Judgement grade(Judgehost& judgehost, const Task& task, const Progress& progress) {
  const Revision& revision = *task.revision;
  const Group& tree = revision.rules.scoring;
  if (task.language == kOutputOnlyLanguage && !revision.rules.task.is_output_only())
    return {.verdict = Verdict::CE,
            .score = 0,
            .max_score = tree.points,
            .message = "these are answer files, and the problem now takes a program",
            .revision = revision.hash};
  require_installed(judgehost, revision);
  const Attempted attempted{.judgehost = judgehost,
                            .revision = revision,
                            .language = task.language,
                            .files = task.files,
                            .stop = progress.stop};
  const std::unique_ptr<TaskType> solution = task_for(attempted);
  Judgement judgement{.max_score = tree.points,
                      .tests = known_results(task, *solution),
                      .revision = revision.hash,
                      .toolchain = judgehost.toolchain(task.language)->identity};
  const Grader grader = grader_of(judgehost, revision, progress.stop);

  std::optional<std::string> complaint = complaint_of_size(task, judgehost.languages().with({task.language}));
  if (!complaint) complaint = complaint_of_rules(attempted, *solution);
  const bool may_run_tests = grader != nullptr || !has_all_needed(tree, judgement.tests);
  if (!complaint && may_run_tests) {
    complaint = solution->compile();
    if (complaint) require_working_reference(attempted);
  }
  if (complaint) {
    judgement.verdict = Verdict::CE;
    judgement.score = 0;
    judgement.message = std::move(*complaint);
    for (TestResult& test : judgement.tests) test = {.name = test.name, .sample = test.sample, .title = test.title};
    return judgement;
  }

  const auto run = [&](size_t index) {
    const Test& test = revision.tests[index];
    if (test.rules.check != CheckKind::None) return run_check(attempted, *solution, test);
    return solution->result_of(with_messages_for_staff(test), progress.stop);
  };
  // An autograder's tests are not known until the end.
  const OnTest on_test = revision.rules.task.kind == TaskKind::Gradescope ? OnTest{} : progress.on_test;
  sum_up(judgement, run_needed(tree, judgement.tests, run, on_test, progress.idle_cores, grader));
  solution->itemise(judgement);
  return judgement;
}

}  // namespace judge
