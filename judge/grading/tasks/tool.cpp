#include <csignal>

#include "judge/files/encoding.hpp"
#include "judge/grading/compare.hpp"
#include "judge/grading/tasks/program_runs.hpp"
#include "judge/language/build.hpp"
#include "judge/language/shell.hpp"
#include "judge/language/step.hpp"

namespace judge {
namespace {

bool may_write(const ProgramRun& program) {
  const Test& test = program.test;
  const Rules& rules = program.revision.rules;
  const Language& language = program.executable.recipe().toolchain->language;
  return rules.task.allows_files || language.allows_files || !rules.output_file.empty() || !test.files.empty() ||
         !test.expected.empty() || !test.rules.command.empty() || program.mode == RunMode::UnderValgrind;
}

/// A file that the solution came with is not one that it has written.
sandbox::Folder folder_for_test(const ProgramRun& program) {
  const Rules& rules = program.revision.rules;
  std::vector<StoredFile> files = program.test.files;
  for (const StoredFile& file : program.executable.files()) {
    const bool is_expected = std::ranges::count(program.test.expected, file.name, &StoredFile::name) > 0;
    if (!is_expected && file.name != rules.output_file) files.push_back(file);
  }
  if (!rules.input_file.empty())
    files.insert(files.begin(),
                 {.name = rules.input_file, .content = program.judgehost.cache().put(program.input.reader())});
  if (may_write(program)) return folder_with(program.judgehost, /*fixed=*/{}, files);
  return folder_with(program.judgehost, files);
}

/// How to start it from any folder.
Strings absolute_command(Strings argv, const Path& folder) {
  for (std::string& word : argv) {
    std::error_code too_long;
    if (!word.starts_with('/') && !word.empty() && fs::exists(folder / word, too_long))
      word = (folder / word).lexically_normal();
  }
  return argv;
}

/// A script that starts the program, under a name that a shell line may know it by.
void add_starter(const sandbox::Folder& folder, const std::string& name, const Strings& command) {
  std::error_code unreadable;
  if (name.empty() || fs::exists(folder.path() / name, unreadable)) return;
  const std::string keep_name = command.size() == 1 ? R"(-a "$0" )" : "";
  write_all(folder.create(name), "#!/bin/bash\nexec " + keep_name + quoted_for_shell(command) + " \"$@\"\n");
}

/// Whether a shell line only starts the program. Then the arguments that it gives are returned.
std::optional<Strings> arguments_in(const std::string& line, const ProgramRun& program) {
  const TaskRules& task = program.revision.rules.task;
  Strings words = words_of(line);
  const bool starts_it = words.front() == "$PROGRAM" || (!task.run.empty() && words.front() == task.run) ||
                         (!task.is_project() && words.front() == "./" + task.program_name);
  words.front() = "program";
  if (!starts_it || has(line, "\n") || !is_simple_command(join(words, " "))) return {};
  return Strings{words.begin() + 1, words.end()};
}

/// Returns whether a shell stands between the judge and the program.
bool set_command(const ProgramRun& program, const sandbox::Folder& folder, sandbox::Request& request) {
  const TestRules& rules = program.test.rules;
  const auto shell = program.judgehost.toolchain(kShellLanguage);
  if (program.revision.rules.task.allows_processes) give_shell(program.judgehost, request);
  const std::optional<Strings> plain = rules.command.empty() ? rules.arguments : arguments_in(rules.command, program);
  if (plain) {
    append(request.argv, *plain);
    return false;
  }

  Strings command = absolute_command(request.argv, folder.path());
  if (join(command, " ") != quoted_for_shell(command)) {
    add_starter(folder, ".program", command);
    command = {folder.path() / ".program"};
  }
  if (!program.revision.rules.task.is_project()) add_starter(folder, program.revision.rules.task.program_name, command);
  request.environment.push_back("PROGRAM=" + join(command, " "));
  request.argv = {shell->placeholders.at("bash").front(), "-c", rules.command, "bash"};
  append(request.argv, rules.arguments);
  give_shell(program.judgehost, request);
  return true;
}

/// A shell ends with 128 and the number of the signal that ended its last command.
void take_signal_from_shell(sandbox::Report& report, int wanted_exit) {
  constexpr int kSignalBase = 128;
  const int signal = report.exit_code - kSignalBase;
  if (report.exit_code == wanted_exit || !contains(std::array{SIGSEGV, SIGABRT, SIGFPE, SIGBUS, SIGILL}, signal))
    return;
  report.signal = signal;
  report.exit_code = 0;
}

/// Gives the verdict if they differ, and returns whether they do.
bool note_difference(const std::string& what, const Fd& wanted, const Fd& made, Comparison how, TestResult& result) {
  if (is_binary(read_all(wanted, 4 * kKiB))) how = {.by = CompareBy::Exact};
  Compared compared = compare(wanted, made, how);
  if (compared.verdict == Verdict::AC) return false;
  result.verdict = compared.verdict;
  result.message = what + " is not as it should be";
  if (compared.difference) result.message += ", at line " + std::to_string(compared.difference->line);
  result.difference = std::move(compared.difference);
  return true;
}

void check_errors_and_files(const ProgramRun& program, const Path& folder, Run& run) {
  const Test& test = program.test;
  Comparison how = test.rules.comparison.value_or(program.revision.rules.comparison);
  how.ignore_prompts = false;
  if (!test.errors.empty()) {
    const Fd wanted = program.judgehost.open(test.errors);
    // An empty text is contained in any, and here it means silence.
    const Comparison for_errors = size_of(wanted) == 0 ? Comparison{} : how;
    if (note_difference("its standard error", wanted, sandbox::Input{run.report.errors}.reader(), for_errors,
                        run.result))
      return;
  }
  for (const StoredFile& file : test.expected) {
    const std::optional<Fd> made = open_left_file(folder / file.name);
    if (!made) {
      run.result.verdict = Verdict::WA;
      run.result.message = "the program left no file " + file.name;
      return;
    }
    if (note_difference("the file " + file.name, program.judgehost.open(file.content), *made, how, run.result)) return;
  }
}

}  // namespace

Run run_as_tool(const ProgramRun& program) {
  const Rules& rules = program.revision.rules;
  const Test& test = program.test;
  const sandbox::Folder folder = folder_for_test(program);
  sandbox::Request request = program.request;
  request.folder = folder.path();
  const bool has_shell = set_command(program, folder, request);
  if (has_shell && program.mode == RunMode::UnderValgrind) return {};  // It would check the shell.
  if (may_write(program)) give_scratch_space(request, kSolutionScratch);
  const bool reads_files = !test.expected.empty() || !rules.output_file.empty();
  request.leavings = reads_files ? sandbox::Leavings::AllChanges : sandbox::Leavings::Nothing;

  const RunPlan plan = plan_run(program.judgehost, request, program.mode, program.stop);
  const sandbox::Input nothing;
  const sandbox::Output ignored;
  Run run;
  run.report = program.judgehost.sandbox().run(plan.request, rules.input_file.empty() ? program.input : nothing,
                                               rules.output_file.empty() ? run.output : ignored, plan.turn);
  run.report.errors = in_guests_terms(without_runtime_notices(run.report.errors), folder.path());
  if (has_shell) take_signal_from_shell(run.report, test.rules.exit_code);
  if (!rules.output_file.empty())
    if (const auto written = open_left_file(folder.path() / rules.output_file))
      sandbox::copy_all(*written, run.output.file());
  note_usage(plan, run);

  const Strings& out_of_memory = program.executable.recipe().toolchain->language.out_of_memory;
  if (!note_failure(plan, out_of_memory, run, test.rules.exit_code)) {
    program.checker.check(test.rules, program.input, program.answer, run.output.file(), run.result);
    if (run.result.verdict == Verdict::AC) check_errors_and_files(program, folder.path(), run);
  }

  return run;
}

}  // namespace judge
