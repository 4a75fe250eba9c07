#include "judge/service/problems/reference_check.hpp"

#include <fmt/core.h>

#include "judge/grading/checker.hpp"
#include "judge/grading/checks.hpp"
#include "judge/grading/producer.hpp"

namespace judge {
namespace {

std::string fault_on_test(const std::string& name, const TestResult& result, const std::string& otherwise) {
  const auto& difference = result.difference;
  if (!difference) return fmt::format("On test {}, {}: {}", name, otherwise, result.message);
  return fmt::format("On test {}, line {} of the stored answer is `{}`, and the reference says `{}`.", name,
                     difference->line, difference->expected.value_or(""), difference->actual.value_or(""));
}

/// The reference runs as a tool, without a solution's limits.
Strings faults_in_answers(Course& course, const Revision& revision) {
  Producer reference{course.judgehost, revision, ProgramKind::Reference, course.stop};
  const Checker checker{course.judgehost, revision, course.stop};
  Strings faults;
  for (const Test& test : revision.tests) {
    if (test.rules.check != CheckKind::None) continue;
    try {
      const Hash own = reference.output({}, test.input);
      TestResult result;
      checker.check(test.rules, sandbox::Input{course.judgehost.open(test.input)}, course.judgehost.open(test.answer),
                    course.judgehost.open(own), result);
      if (result.verdict != Verdict::AC)
        faults.push_back(fault_on_test(test.name, result, "the checker does not accept the reference"));
    } catch (const InputError& error) {
      faults.push_back("On test " + test.name + ", " + error.what());
    }
  }
  return faults;
}

/// Of the checks, and of the tests that are more than an input.
Strings faults_as_solution(Course& course, const Revision& revision) {
  const bool only_checks = revision.rules.task.has_plain_answers();
  const auto is_check = [](const Test& test) { return test.rules.check != CheckKind::None; };
  const bool is_plugin = revision.programs.at(ProgramKind::Reference).language.empty();
  if (is_plugin || (only_checks && std::ranges::none_of(revision.tests, is_check))) return {};

  const Attempted attempted = reference_of(course.judgehost, revision, course.stop);
  const std::unique_ptr<TaskType> reference = task_for(attempted);
  if (const auto complaint = reference->compile()) return {"The reference does not compile:\n" + *complaint};
  Strings faults;
  for (const Test& test : revision.tests) {
    if (only_checks && !is_check(test)) continue;
    const TestResult result = is_check(test) ? run_check(attempted, *reference, test) : reference->result_of(test);
    if (result.verdict == Verdict::AC) continue;
    faults.push_back(is_check(test)
                         ? "The reference fails the check " + test.name + ": " + result.message
                         : fault_on_test(test.name, result, "the reference gets " + name_of(*result.verdict)));
  }
  return faults;
}

}  // namespace

Strings faults_of_reference(Course& course, const Revision& revision) {
  if (!revision.programs.contains(ProgramKind::Reference) || revision.programs.contains(ProgramKind::Interactor))
    return {};
  Strings faults = revision.rules.task.has_plain_answers() ? faults_in_answers(course, revision) : Strings{};
  append(faults, faults_as_solution(course, revision));
  return faults;
}

std::string contradictions_in(Course& course, const Revision& revision) {
  constexpr size_t kMostShown = 5;
  Strings faults = faults_of_reference(course, revision);
  if (faults.empty()) return "";
  const std::string start = "the solution contradicts the given answers of " + counted(faults.size(), "test");
  faults.resize(std::min(faults.size(), kMostShown));
  return start + ". The given answers count, so correct whichever is wrong:\n" + join(faults, "\n");
}

}  // namespace judge
