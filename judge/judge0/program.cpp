#include "judge/judge0/program.hpp"

#include "judge/judge0/files.hpp"
#include "judge/judge0/project.hpp"
#include "judge/language/compiler_limits.hpp"
#include "judge/language/file_tree.hpp"
#include "judge/language/shell.hpp"
#include "judge/language/step.hpp"

namespace judge::judge0 {
namespace {

/// Only without options, each set of which would need a precompiled header of its own.
std::string prelude_for(const Execution& execution, const Language& language, const Files& files) {
  const bool has_options = !trim(execution.compiler_options.value_or("")).empty();
  if (has_options || files.size() != 1 || execution.method.compile.back() != files.front().name) return "";
  const Strings headers = headers_of_prelude(files.front().bytes, language.precompiled);
  return headers.empty() ? "" : preludes_of(headers, /*with_pragma=*/false).front();
}

Step compiling_step(Judgehost& judgehost, const Execution& execution, const Readiness& readiness, const Files& files,
                    const std::vector<StoredFile>& stored) {
  const auto toolchain = judgehost.toolchain(execution.method.language);
  Placeholders values = toolchain->placeholders;
  values["flags"] = readiness.flags;
  append(values["flags"], split_as_shell(execution.compiler_options.value_or("")));
  FileTree tree{readiness.warmed};
  tree.add(stored);
  return {.toolchain = toolchain,
          .argv = expand(execution.method.compile, values),
          .files = tree.files(),
          .prelude = prelude_for(execution, toolchain->language, files),
          .limits = kCompilerLimits};
}

}  // namespace

BuiltProgram build_program(Judgehost& judgehost, const Execution& execution, const Readiness& readiness,
                           const std::stop_token& stop) {
  Files files = files_of(execution);
  if (execution.method.compile.empty() || execution.method.is_project()) return {.sent = std::move(files)};

  const std::vector<StoredFile> stored = store_files(judgehost, files);
  Step step = compiling_step(judgehost, execution, readiness, files, stored);
  StepResult compiled = run_step(judgehost, step, stop);
  if (!compiled.succeeded && !step.prelude.empty() && has(compiled.output, kPreludeFile)) {
    step.prelude.clear();  // The messages must be those of the plain command.
    compiled = run_step(judgehost, step, stop);
  }
  // A compiler's own caches are of no use to the program.
  std::erase_if(compiled.files, [](const StoredFile& file) { return file.name.starts_with(".cache/"); });
  append(compiled.files, stored);
  return {.succeeded = compiled.succeeded, .compiler_output = compiled.output, .built = std::move(compiled.files)};
}

Strings command_to_run(const Execution& execution, const Toolchain& toolchain, const BuiltProgram& program) {
  const auto heap_kb = static_cast<Bytes>(execution.limits.memory_kb);
  Placeholders values = toolchain.placeholders;
  values.insert({{"script", {script_called("run", program.sent)}},
                 {"heap_kb", {std::to_string(heap_kb)}},
                 {"heap_mb", {std::to_string(heap_kb / kKiB)}}});
  Strings command = expand(execution.method.run, values);
  if (!execution.method.is_project()) append(command, split_as_shell(execution.arguments.value_or("")));
  return command;
}

}  // namespace judge::judge0
