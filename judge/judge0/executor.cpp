#include "judge/judge0/executor.hpp"

#include "judge/files/io.hpp"
#include "judge/judge0/outcome.hpp"
#include "judge/judge0/project.hpp"
#include "judge/language/compile.hpp"
#include "judge/language/file_tree.hpp"
#include "judge/language/forking.hpp"
#include "judge/language/locales.hpp"
#include "judge/language/step.hpp"
#include "judge/model/unicode.hpp"

namespace judge::judge0 {
namespace {

/// Judge0 runs each program as a shell script would: with a folder to write in, and the system's programs.
void give_what_judge0_gives(Judgehost& judgehost, const Execution& execution, const sandbox::Folder& folder,
                            sandbox::Request& request) {
  request.leavings = sandbox::Leavings::Nothing;
  give_scratch_space(request, kSolutionScratch);
  give_shell(judgehost, request);
  if (!execution.method.is_project()) return;
  equip_for_project(judgehost, folder, request);
  make_room_for_java(folder.path(), request.limits.memory, request);
}

/// Text that is cut at the limit stays text.
std::string stream_up_to(const sandbox::Output& stream, Bytes limit) {
  constexpr size_t kLongestCharacter = 4;
  std::string bytes = read_all(stream.file(), limit);
  if (bytes.size() < limit) return bytes;
  for (size_t cut = 0; cut < kLongestCharacter; ++cut)
    if (is_utf8(std::string_view{bytes}.substr(0, bytes.size() - cut))) return bytes.substr(0, bytes.size() - cut);
  return bytes;
}

sandbox::Request request_in(const Path& folder, Judgehost& judgehost, const Execution& execution,
                            const BuiltProgram& program) {
  const auto toolchain = judgehost.toolchain(execution.method.language);
  sandbox::Request request{.argv = command_to_run(execution, *toolchain, program),
                           .environment = toolchain->environment,
                           .folder = folder,
                           .grants = toolchain->run_grants,
                           .limits = sandbox_limits(execution.limits, toolchain->language.memory_allowance)};
  if (toolchain->language.unlimited_stack) request.limits.stack = sandbox::kUnlimitedStack;
  if (execution.source && mentions_locales({{execution.method.source_file, execution.source->bytes}})) {
    request.grants.push_back(judgehost.locales());
    request.environment.push_back("LOCPATH=" + judgehost.locales().native());
  }
  return request;
}

/// A run that has ended.
class Ending {
 public:
  Ending(Judgehost& judgehost, const Execution& execution, const sandbox::Request& request, const std::stop_token& stop)
      : execution_{execution}, request_{request} {
    const sandbox::Input input{execution.input ? std::string_view{execution.input->bytes} : ""};
    const sandbox::Output& errors = execution.merges_errors ? output_ : errors_;
    report_ = judgehost.sandbox().run_with_errors(request, input, output_, errors, {stop});
  }

  [[nodiscard]] const sandbox::Report& report() const { return report_; }

  [[nodiscard]] ExecutionResult result() const {
    ExecutionResult result = outcome_of(report_, request_.limits, execution_.limits);
    result.output = {stream_up_to(output_, request_.limits.file_size)};
    result.errors = {stream_up_to(errors_, request_.limits.file_size)};
    std::string& with_errors = execution_.merges_errors ? result.output.bytes : result.errors.bytes;
    with_errors = in_guests_terms(std::move(with_errors), request_.folder);
    const std::optional<RawText>& expected = execution_.expected_output;
    if (result.status == ExecutionStatus::Accepted && expected &&
        !is_expected_output(result.output.bytes, expected->bytes))
      result.status = ExecutionStatus::WrongAnswer;
    return result;
  }

 private:
  const Execution& execution_;
  const sandbox::Request& request_;
  sandbox::Output output_, errors_;
  sandbox::Report report_;
};

/// As when the compiler's options named another file. A shell would say the same.
ExecutionResult missing_program(const std::string& name) {
  constexpr int kNotFound = 127;
  return {.status = ExecutionStatus::NonZeroExit,
          .errors = {name + ": No such file or directory\n"},
          .message = "Exited with error status " + std::to_string(kNotFound),
          .usage = ExecutionUsage{.exit_code = kNotFound}};
}

}  // namespace

ExecutionResult Executor::execute(const Execution& execution, const std::stop_token& stop) {
  constexpr std::chrono::seconds kNoRepeatAfter{20};  // A slot must come free for others.
  const auto toolchain = judgehost_.toolchain(execution.method.language);
  const Readiness readiness = judgehost_.self_tests().require(judgehost_, toolchain, stop);
  const BuiltProgram program = build_program(judgehost_, execution, readiness, stop);
  if (!program.succeeded)
    return {.status = ExecutionStatus::CompilationError, .compiler_output = program.compiler_output};

  bool as_copy = readiness.forks && can_run_as_copy(execution, program, toolchain->language);
  ExecutionResult result{.status = ExecutionStatus::Accepted};
  ExecutionUsage total;
  int runs = 0;
  const auto last_start = std::chrono::steady_clock::now() + kNoRepeatAfter;
  while (runs < execution.limits.repeats && result.status == ExecutionStatus::Accepted &&
         std::chrono::steady_clock::now() < last_start) {
    std::optional<ExecutionResult> of_copy = as_copy ? run_as_copy(execution, program, stop) : std::nullopt;
    as_copy = of_copy.has_value();
    result = as_copy ? std::move(*of_copy) : run_plainly(execution, program, stop);
    if (!result.usage) return result;
    total.cpu += result.usage->cpu;
    total.memory_kb += result.usage->memory_kb;
    ++runs;
  }
  result.usage->cpu = total.cpu / runs;
  result.usage->memory_kb = total.memory_kb / runs;
  result.compiler_output += program.compiler_output;
  return result;
}

std::optional<ExecutionResult> Executor::run_as_copy(const Execution& execution, const BuiltProgram& program,
                                                     const std::stop_token& stop) {
  constexpr Millis kLongestWorthForking{80};  // It saves only one start.
  const auto folder = script_folders_.lend(judgehost_.sandbox(), program.sent.front());
  sandbox::Request request = request_in(folder->path(), judgehost_, execution, program);
  request.may_fork = true;
  request.limits = limits_of_copy(request.limits, kLongestWorthForking);
  const Ending ending{judgehost_, execution, request, stop};
  if (!copy_stands(ending.report(), request.limits)) return {};
  ExecutionResult result = ending.result();
  result.usage->wall = std::max(result.usage->wall, result.usage->cpu);  // That has the interpreter's start in it.
  return result;
}

ExecutionResult Executor::run_plainly(const Execution& execution, const BuiltProgram& program,
                                      const std::stop_token& stop) {
  const sandbox::Folder folder = folder_with(judgehost_, {}, program.built);
  for (const File& file : program.sent) write_all(folder.create_writable(file.name), file.bytes);
  StepResult project{.succeeded = true};
  if (execution.method.is_project()) project = build_project(judgehost_, execution, program.sent, folder, stop);
  if (!project.succeeded) return {.status = ExecutionStatus::CompilationError, .compiler_output = project.output};

  sandbox::Request request = request_in(folder.path(), judgehost_, execution, program);
  give_what_judge0_gives(judgehost_, execution, folder, request);
  const std::string& first = request.argv.front();
  if (!first.starts_with('/') && !fs::is_regular_file(folder.path() / first)) return missing_program(first);
  const Ending ending{judgehost_, execution, request, stop};
  if (!ending.report().succeeded()) require_scratch_room(judgehost_);
  ExecutionResult result = ending.result();
  result.compiler_output = project.output;
  return result;
}

}  // namespace judge::judge0
