#include "judge/grading/tasks/task_type.hpp"

#include "judge/files/hash.hpp"
#include "judge/files/sleep.hpp"
#include "judge/grading/close_calls.hpp"
#include "judge/grading/failure.hpp"
#include "judge/grading/solution.hpp"
#include "judge/grading/tasks/github_classroom.hpp"
#include "judge/grading/tasks/gradescope.hpp"
#include "judge/grading/tasks/output_only.hpp"
#include "judge/grading/tasks/unit_tests.hpp"
#include "judge/language/arrange.hpp"
#include "judge/language/project.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

bool steers_python_tests(const std::string& path) {
  return is_among(lower(name_of_file(path)),
                  "conftest.py pytest.py unittest.py sitecustomize.py usercustomize.py pytest.ini .pytest.ini "
                  "setup.cfg tox.ini pyproject.toml");
}

/// A run without its output, which may be large.
struct Timing {
  explicit Timing(Run run)
      : result{std::move(run.result)}, limit{run.time_limit}, is_in_doubt{run.load_may_have_decided} {}

  /// Then it has not shown its time.
  [[nodiscard]] bool was_starved() const { return is_in_doubt && result.time <= limit; }

  TestResult result;
  Millis limit;
  bool is_in_doubt;
};

/// What a run did after its time limit does not count: without the room for load, it would have been ended there.
TestResult as_too_slow(TestResult late, Millis limit) {
  if (late.verdict == Verdict::TLE) return late;
  return {.verdict = Verdict::TLE,
          .time = late.time,
          .memory_kb = late.memory_kb,
          .pass = late.pass,
          .message = in_pass(late.pass, "the program " + failure_of({.cpu = late.time}, {.cpu = limit})->message),
          .kind = late.kind};
}

}  // namespace

Hash TaskType::key_of(const Test& test, const Revision& revision) const {
  constexpr size_t kKeyDigits = 32;
  Strings parts{conditions(), test.input, test.answer, to_json(test.rules)};
  if (!test.errors.empty() || !test.files.empty() || !test.expected.empty())
    append(parts, {test.errors, to_json(test.files), to_json(test.expected)});
  if (!revision.rules.task.builds_plainly()) parts.push_back(test.name);  // A case is nothing but its name.
  if (test.rules.check == CheckKind::Command) append(parts, revision.rules.task.required);
  if (test.rules.check == CheckKind::Memory)
    for (const Test& checked : revision.tests)
      if (checked.rules.check == CheckKind::None) parts.push_back(key_of(checked, revision));
  return hash_of_parts(parts).substr(0, kKeyDigits);
}

TestResult TaskType::result_of(const Test& test, const std::stop_token& stop) const {
  // Each run alone holds up the whole machine. Once so many tests have shown that it is not load, one run will do.
  constexpr int kMostTestsInDoubt = 2;
  Timing best{run(test, RunMode::First)};
  std::vector<Millis> times;
  if (!best.was_starved()) times.push_back(best.result.time);
  const bool is_rerun = best.is_in_doubt;
  bool runs_again = is_rerun;
  while (runs_again) {
    sleep_unless_stopped(stop, pause_after_runs(times.size()));
    Timing again{run(test, RunMode::Alone)};
    const bool was_starved = again.was_starved();  // Then it is not the judge that starves it.
    if (!was_starved) times.push_back(again.result.time);
    if (best.was_starved() || (!was_starved && again.result.time < best.result.time)) best = std::move(again);
    runs_again = best.is_in_doubt && !was_starved && tests_that_stayed_late_ < kMostTestsInDoubt &&
                 deserves_another_run(times, best.limit);
  }

  TestResult result = std::move(best.result);
  if (is_rerun && result.time > best.limit) {
    ++tests_that_stayed_late_;
    result = as_too_slow(std::move(result), best.limit);
  }
  result.rerun_alone = is_rerun;
  if (best.limit > Millis{0} && is_close_to_limit(result.time, best.limit)) result.close_times = std::move(times);
  return result;
}

std::unique_ptr<TaskType> task_for(const Attempted& attempted) {
  switch (attempted.revision.rules.task.kind) {
    case TaskKind::UnitTests: return std::make_unique<UnitTests>(attempted);
    case TaskKind::GithubClassroom: return std::make_unique<GithubClassroom>(attempted);
    case TaskKind::Gradescope: return std::make_unique<Gradescope>(attempted);
    case TaskKind::OutputOnly: return std::make_unique<OutputOnly>(attempted);
    case TaskKind::Program: break;
  }
  return std::make_unique<Solution>(attempted);
}

Attempted reference_of(Judgehost& judgehost, const Revision& revision, const std::stop_token& stop) {
  const Program& reference = revision.programs.at(ProgramKind::Reference);
  const Files files = read_stored(judgehost, reference.files);
  // A problem that takes only C++17 has its reference in that too.
  const bool has_own_language = revision.rules.task.builds_plainly();
  const std::string language =
      has_own_language ? reference.language : judgehost.language_for(revision, /*wanted=*/"", files).id;
  return {.judgehost = judgehost, .revision = revision, .language = language, .files = files, .stop = stop};
}

Strings flags_for(const Rules& rules, const Language& language) {
  Strings all;
  for (const auto& [word, flags] : rules.flags)
    if (language.answers_to(word)) append(all, flags);
  return all;
}

std::vector<StoredFile> supplied_for(const Revision& revision, const Language& language) {
  std::vector<StoredFile> all;
  for (const auto& [word, files] : revision.supplied)
    if (word.empty() || language.answers_to(word)) append(all, files);
  return all;
}

Files solution_beside(const Attempted& attempted, const std::vector<StoredFile>& teachers) {
  const Rules& rules = attempted.revision.rules;
  const auto is_teachers = [&](const std::string& name) {
    return std::ranges::any_of(teachers, [&](const StoredFile& file) {
      // `make` would take a GNUmakefile or a makefile before the teacher's Makefile.
      const bool is_other_makefile = lower(name).ends_with("makefile") && lower(file.name).ends_with("makefile") &&
                                     folder_of(name) == folder_of(file.name);
      return lower(name) == lower(file.name) || is_other_makefile;
    });
  };
  Strings wanted = rules.task.solution_files;
  std::erase_if(wanted, is_teachers);
  Strings known = wanted;
  for (const StoredFile& file : teachers) known.push_back(file.name);
  Files own = arrange_solution(attempted.files,
                               {.wanted = wanted,
                                .known = known,
                                .encoding = rules.encoding,
                                .runs_build_files = rules.task.kind != TaskKind::UnitTests},
                               attempted.judgehost.languages());
  const bool has_autograder = rules.task.kind == TaskKind::GithubClassroom || rules.task.kind == TaskKind::Gradescope;
  std::erase_if(own, [&](const File& file) {
    return is_teachers(file.name) || (has_autograder && steers_python_tests(file.name) && !contains(wanted, file.name));
  });

  for (const StoredFile& starter : attempted.revision.files_for(FileRole::Starter)) {
    const auto stands_for_it = [&](const File& file) { return lower(file.name) == lower(starter.name); };
    if (std::ranges::none_of(own, stands_for_it)) append(own, read_stored(attempted.judgehost, {starter}));
  }
  return own;
}

Layout layout_of_folder(const Attempted& attempted, const Files& own, const std::vector<StoredFile>& teachers) {
  const Languages languages = attempted.judgehost.languages().with({attempted.language});
  const Language& language = languages.at(attempted.language);
  std::vector<StoredFile> teachers_code = teachers;
  std::erase_if(teachers_code, [&](const StoredFile& file) { return !languages.is_code(file.name); });
  Layout layout{.files = read_stored(attempted.judgehost, teachers_code)};
  append(layout.files, own);
  for (const File& file : own) {
    if (!languages.is_code(file.name) || is_framework_file(file.name)) continue;
    layout.own_code.push_back(file.name);
    if (language.is_source(file.name)) layout.sources.push_back(file.name);
  }
  if (language.syntax != Syntax::C) return layout;
  for (const File& file : layout.files) {
    const std::string folder = "./" + folder_of(file.name);
    if (language.is_header(file.name) && !contains(layout.arguments, "-iquote" + folder))
      append(layout.arguments, {"-iquote" + folder, "-idirafter" + folder});
  }
  return layout;
}

}  // namespace judge
