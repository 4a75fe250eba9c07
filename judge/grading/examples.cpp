#include "judge/grading/examples.hpp"

#include <fmt/core.h>

#include "judge/files/encoding.hpp"
#include "judge/grading/prepare.hpp"
#include "judge/model/answer_files.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

constexpr const char* kEntryPointStarter = R"(import os, runpy, sys
if __name__ == "__main__":
    start = os.path.join(os.path.dirname(os.path.abspath(__file__)), "{}")
    sys.path.insert(0, os.path.dirname(start))
    runpy.run_path(start, run_name="__main__")
)";

constexpr const char* kJavaStarter = R"(public class JudgeStart {{
  public static void main(String[] arguments) throws Throwable {{ {}.main(arguments); }}
}}
)";

/// A driver that only calls the example's entry point. As a supplied file, it becomes the start of the program.
File starter_for(const Language& language, const Example& example) {
  const std::string& entry = example.entrypoint;
  if (language.syntax == Syntax::Java) return {.name = "JudgeStart.java", .bytes = fmt::format(kJavaStarter, entry)};
  if (language.syntax != Syntax::Python) throw InputError{"`entrypoint` is not supported for " + language.name};
  const std::string script = entry.ends_with(".py") ? entry : entry + ".py";
  return {.name = "judge_start.py", .bytes = fmt::format(kEntryPointStarter, script)};
}

bool needs_starter(const Language& language, const Task& task) {
  if (language.native) return false;
  for (const auto& [meant_for, files] : task.revision->supplied)
    if (meant_for.empty() || language.answers_to(meant_for)) return false;
  return language.syntax == Syntax::Java ||
         std::ranges::count_if(task.files, [&](const File& file) { return language.is_source(file.name); }) > 1;
}

}  // namespace

Task task_of_example(Judgehost& judgehost, std::shared_ptr<const Revision> revision, const Example& example) {
  Task task{.revision = std::move(revision)};
  if (example.files.empty()) throw InputError{"there is no file to judge"};
  task.files.reserve(example.files.size());
  const Rules& rules = task.revision->rules;
  const Bytes limit = rules.task.is_output_only() ? kMaxAnswersSize : kMaxSubmissionSize;
  for (const SourceFile& file : example.files)
    task.files.push_back({clean_name(file.name), read_file(file.path, limit)});
  const std::string written_in = judgehost.language_for(*task.revision, example.language, task.files).id;
  task.language = preferred_language(judgehost, rules, written_in);
  const Language& language = judgehost.toolchain(task.language)->language;
  if (example.entrypoint.empty() || !needs_starter(language, task)) return task;

  Revision with_starter = *task.revision;
  const File starter = starter_for(language, example);
  with_starter.supplied[language.id] = {{.name = starter.name, .content = judgehost.cache().put(starter.bytes)}};
  task.revision = std::make_shared<const Revision>(std::move(with_starter));
  return task;
}

Task on_tests(Task task, const std::vector<size_t>& tests) {
  Revision revision = *task.revision;
  // A checker's scores mean nothing outside their groups, and must break no bound.
  revision.rules.scoring = {.points = std::numeric_limits<double>::max()};
  for (const size_t test : tests) revision.rules.scoring.members.push_back({.test = test});
  revision.programs.erase(ProgramKind::Grader);
  task.revision = std::make_shared<const Revision>(std::move(revision));
  return task;
}

Task with_time_limit(Task task, Millis limit) {
  Revision revision = *task.revision;
  revision.rules.limits.time = limit;
  task.revision = std::make_shared<const Revision>(std::move(revision));
  return task;
}

std::vector<TestResult> results_by_index(const Revision& revision, const Judgement& judgement) {
  std::map<std::string, const TestResult*> by_name;
  for (const TestResult& result : judgement.tests) by_name[result.name] = &result;
  std::vector<TestResult> results;
  results.reserve(revision.tests.size());
  for (const Test& test : revision.tests) results.push_back(*by_name.at(test.name));
  return results;
}

}  // namespace judge
