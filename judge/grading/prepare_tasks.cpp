#include "judge/grading/prepare_tasks.hpp"

#include <fmt/core.h>

#include "judge/files/hash.hpp"
#include "judge/grading/solution.hpp"
#include "judge/grading/tasks/github_classroom.hpp"
#include "judge/grading/tasks/gradescope.hpp"
#include "judge/grading/tasks/prerequisites.hpp"
#include "judge/grading/tasks/unit_tests.hpp"
#include "judge/problem/coursework/formats.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

Strings remembered_texts(Judgehost& judgehost, const Hash& key, const std::function<Strings()>& find_out) {
  Cache& cache = judgehost.cache();
  return from_json<Strings>(
      read_all(judgehost.open(cache.remember(key, [&] { return cache.put(to_json(find_out())); }))));
}

void compile_reference(TaskType& reference) {
  if (const auto complaint = reference.compile()) throw InputError{"the reference does not compile:\n" + *complaint};
}

std::string why_it_failed(const TestResult& result) {
  std::string why = name_of(*result.verdict) + ", " + result.message;
  if (result.difference)
    why += fmt::format("\nexpected: {}\nactual: {}", result.difference->expected.value_or(""),
                       result.difference->actual.value_or(""));
  return why + (result.errors.empty() ? "" : "\n" + result.errors);
}

// A remembered case starts with one of these.
constexpr char kPassedCase = '+';
constexpr char kSkippedCase = '-';

Strings run_all_cases(UnitTests& reference, const TaskRules& rules) {
  compile_reference(reference);
  Strings cases = reference.list_cases();
  if (cases.size() > kMaxTests) throw InputError{"a problem can have at most " + counted(kMaxTests, "test")};
  for (std::string& name : cases) {
    const TestResult result = reference.result_of({.name = name});
    const bool is_skipped = result.message == UnitTests::kSkipped;
    if (result.verdict != Verdict::AC && !is_skipped)
      throw InputError{
          fmt::format("the reference must pass every case, each in a process of its own, and fails `{}`: {}{}", name,
                      why_it_failed(result),
                      rules.allows_processes ? "" : "\nIf the case starts a process, add `allow: [processes]`.")};
    name.insert(0, 1, is_skipped ? kSkippedCase : kPassedCase);
  }
  return cases;
}

bool passes_by_itself(Judgehost& judgehost, const Revision& revision, const std::stop_token& stop) {
  const GithubClassroom nothing{
      {.judgehost = judgehost, .revision = revision, .language = judgehost.languages().ids().front(), .stop = stop}};
  Strings facts{"starter", nothing.conditions()};
  for (const Test& test : revision.tests) facts.push_back(test.answer);
  const auto passes = [&](const Test& test) {
    return test.rules.check != CheckKind::None || nothing.result_of(test).verdict == Verdict::AC;
  };
  return !remembered_texts(judgehost, hash_of_parts(facts), [&] {
            return std::ranges::all_of(revision.tests, passes) ? Strings{"passes"} : Strings{};
          }).empty();
}

}  // namespace

Strings cases_of_reference(Judgehost& judgehost, const Revision& revision, Messages& warnings,
                           const std::stop_token& stop) {
  UnitTests reference{reference_of(judgehost, revision, stop)};
  const Hash key = hash_of_parts({"cases", reference.conditions()});
  Strings passed;
  Strings skipped;
  for (const std::string& marked :
       remembered_texts(judgehost, key, [&] { return run_all_cases(reference, revision.rules.task); }))
    (marked.front() == kPassedCase ? passed : skipped).push_back(marked.substr(1));
  if (passed.empty()) throw InputError{"with the reference, every case is skipped"};
  if (!skipped.empty())
    warnings.emplace_back(revision.id +
                          ": the cases that are skipped with the reference are no tests: " + join(skipped, ", "));
  return passed;
}

Hash answer_of_reference(Judgehost& judgehost, const Revision& revision, Test test, const std::stop_token& stop) {
  Limits generous = revision.rules.limits;
  generous.time = std::max<Millis>(Helper::kTimeFactor * generous.time, std::chrono::seconds{10});
  generous.memory = std::max(generous.memory, 2 * kGiB);
  test.rules.limits = generous;
  test.rules.any_output = true;
  test.answer = judgehost.cache().put("");
  Solution reference{reference_of(judgehost, revision, stop)};
  return judgehost.cache().remember(hash_of_parts({"answer", reference.key_of(test, revision)}), [&] {
    compile_reference(reference);
    const Run run = reference.run(test, RunMode::Plain);
    if (run.result.verdict != Verdict::AC) throw InputError{"the reference fails: " + why_it_failed(run.result)};
    return judgehost.cache().put(run.output.file());
  });
}

void require_reference_to_build(Judgehost& judgehost, const Revision& revision, const std::stop_token& stop) {
  const std::unique_ptr<TaskType> reference = task_for(reference_of(judgehost, revision, stop));
  remembered_texts(judgehost, hash_of_parts({"builds", reference->conditions()}), [&] {
    compile_reference(*reference);
    return Strings{};
  });
}

void settle_autograder(Judgehost& judgehost, Revision& revision, Messages& warnings, const std::stop_token& stop) {
  TaskRules& task = revision.rules.task;
  if (!revision.programs.contains(ProgramKind::Reference)) {
    require_installed(judgehost, revision);
    if (!task.autograder.knows_points)
      warnings.emplace_back(
          revision.id +
          ": its maximum is what the tests of each run add up to, so a run that stops early can look better "
          "than it is; put a right solution in solution/, or state its `points`");
    return;
  }

  const Gradescope reference{reference_of(judgehost, revision, stop)};
  const Strings outcome = remembered_texts(judgehost, hash_of_parts({"autograder", reference.conditions()}), [&] {
    const TestResult result = reference.result_of(revision.tests.front());
    const auto& results = reference.results();
    if (!results || results->score < results->max_score) require_installed(judgehost, revision);
    if (!results) throw InputError{"with the reference, " + result.message + ":\n" + reference.printed()};
    Strings found{fmt::format("{}", results->score), fmt::format("{}", results->max_score)};
    for (const TestResult& test : results->tests)
      if (test.verdict == Verdict::WA) found.push_back(test.name);
    return found;
  });
  const double score = parse_number(outcome.at(0)).value();
  const double max_score = parse_number(outcome.at(1)).value();
  if (!task.autograder.knows_points) set_autograder_points(max_score > 0 ? max_score : score, revision.rules);
  task.prerequisites = installed_among(task.prerequisites);
  const double points = revision.rules.scoring.members.front().points;
  if (max_score > 0 && points != max_score)
    warnings.emplace_back(
        fmt::format("{}: `points` is {}, and the autograder's tests add up to {}. Their points are not scaled, so "
                    "remove `points`, and say in the assignment what the problem is worth",
                    revision.id, format_score(points), format_score(max_score)));
  if (score < max_score)
    warnings.emplace_back(fmt::format(
        "{}: the reference earns only {} of {} here, so students may lose the same points; it fails {}", revision.id,
        format_score(score), format_score(max_score), join({outcome.begin() + 2, outcome.end()}, ", ")));
}

void withhold_solved_starter(Judgehost& judgehost, Revision& revision, Messages& warnings,
                             const std::stop_token& stop) {
  const Languages& languages = judgehost.languages();
  Strings withheld;
  // First its sources, and then, if the solution is all in those, its headers.
  for (const bool headers_too : {false, true}) {
    if (!passes_by_itself(judgehost, revision, stop)) break;
    std::erase_if(revision.task_files[FileRole::Starter], [&](const StoredFile& file) {
      const bool is_solution = headers_too ? languages.is_code(file.name) : languages.of_file(file.name) != nullptr;
      if (is_solution) withheld.push_back(file.name);
      return is_solution;
    });
  }
  if (passes_by_itself(judgehost, revision, stop))
    warnings.emplace_back(revision.id +
                          ": its tests pass with no solution at all, so every student will get all the points");
  else if (!withheld.empty())
    warnings.emplace_back(revision.id + ": the repository passes its own tests, so students get no copy of " +
                          join(withheld, ", ") + ", and must hand in their own");
}

}  // namespace judge
