#include "judge/grading/tasks/project.hpp"

#include <fcntl.h>
#include "judge/language/shell.hpp"
#include "judge/language/step.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

/// The file of its own that a simple line starts; empty if it starts none.
std::string own_program_of(const std::string& line) {
  if (!is_simple_command(line)) return "";
  const Path first = words_of(line).front();
  return first.has_parent_path() && first.is_relative() ? first.lexically_normal() : "";
}

/// Each test gets a copy of the folder, so what only the build needed is left out of that.
void drop_intermediates(const Revision& revision, std::vector<StoredFile>& files) {
  const auto builds_again = [](const Test& test) {
    return has(test.rules.command, "make") || has(test.rules.command, ".o");
  };
  if (std::ranges::any_of(revision.tests, builds_again) || has(revision.rules.task.run, "make")) return;
  std::erase_if(files,
                [](const StoredFile& file) { return file.name.ends_with(".o") || has(file.name, "CMakeFiles/"); });
}

}  // namespace

Recipe recipe_for_project(const Attempted& attempted) {
  Judgehost& judgehost = attempted.judgehost;
  const std::vector<StoredFile> supplied =
      supplied_for(attempted.revision, judgehost.languages().at(attempted.language));
  const Files own = solution_beside(attempted, supplied);
  Recipe recipe{.toolchain = judgehost.toolchain(kShellLanguage),
                .layout = layout_of_folder(attempted, own, supplied),
                .flags = {attempted.revision.rules.task.build}};
  recipe.layout.files = read_stored(judgehost, supplied);
  append(recipe.layout.files, own);
  return recipe;
}

Build build_project(const Attempted& attempted, const Recipe& recipe) {
  const TaskRules& task = attempted.revision.rules.task;
  std::vector<StoredFile> files = FileTree{store_files(attempted.judgehost, recipe.layout.files)}.files();
  if (!task.build.empty()) {
    const Step step{.toolchain = recipe.toolchain,
                    .argv = {recipe.toolchain->placeholders.at("bash").front(), "-c", task.build},
                    .files = files,
                    .is_script = true};
    StepResult built = run_step(attempted.judgehost, step, attempted.stop);
    if (!built.succeeded)
      return {.message = "`" + task.build + "` failed:\n" + both_ends(built.output, kMaxCompilerMessage)};
    files = std::move(built.files);
  }
  const std::string program = own_program_of(task.run);
  if (!program.empty() && std::ranges::count(files, program, &StoredFile::name) == 0)
    return {.message = (task.build.empty() ? "there is no " : "`" + task.build + "` left no ") + program + " to run"};
  drop_intermediates(attempted.revision, files);
  return {.succeeded = true, .files = std::move(files)};
}

void start_by_run_line(const Attempted& attempted, const Path& folder, sandbox::Request& request) {
  const std::string& line = attempted.revision.rules.task.run;
  request.limits.memory += attempted.judgehost.languages().at(attempted.language).memory_allowance;
  const std::string program = own_program_of(line);
  const bool is_binary_program = !program.empty() && read_all(Fd::open(folder / program, O_RDONLY), 4) == "\177ELF";
  if (is_binary_program) {
    request.argv = words_of(line);
    return;
  }
  // A script, or an interpreter, may start any number of other programs before the solution's own code runs.
  append(request.argv, {line + R"( "$@")", "bash"});
  request.permissions = sandbox::kScript;
}

}  // namespace judge
