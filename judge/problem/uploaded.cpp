#include "judge/problem/uploaded.hpp"

#include "judge/files/confinement.hpp"
#include "judge/files/new_folder.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

bool has_mark(const Path& folder, const char* mark) {
  std::error_code unreadable;
  return fs::exists(fs::symlink_status(folder / mark, unreadable));
}

bool is_bundled_plugin(const ProgramSource& program, const Path& plugins) {
  return program.plugin && program.language.empty() && program.files.size() == 1 &&
         contains(entries_of(plugins), program.files.front().path);
}

/// Such a name is given to a file in the sandbox's folder, which is written from outside it.
void check_uploaded_name(const std::string& name) {
  if (!is_inner_name(Path{name}.lexically_normal()))
    throw InputError{"`" + name + "` leads outside the folder that it is named in; give a name within it"};
}

void check_uploaded_files(const std::vector<SourceFile>& files, const Path& root) {
  const Confinement within{{root}};
  for (const SourceFile& file : files) {
    Confinement::check(file.path);
    check_uploaded_name(file.name);
  }
}

void check_uploaded_program(const ProgramSource& program, const Problem& problem, const Surroundings& surroundings) {
  if (is_bundled_plugin(program, surroundings.plugins)) return;
  if (program.plugin || surroundings.languages.at(program.language).internal)
    throw InputError{problem.root.string() +
                     " has a native plugin, and none is ever loaded from an upload or an edit on the site; name an "
                     "ordinary program instead, or keep the problem in a folder on the server"};
  check_uploaded_files(program.files, problem.root);
}

/// None if they cannot be read, which only verifying tells.
std::vector<Example> readable_examples(const Problem& problem) try {
  return problem.examples();
} catch (const InputError&) {
  return {};
}

}  // namespace

bool is_uploaded(const Path& folder) { return has_mark(folder, kUploadedMark); }

bool was_added_to_course(const Path& folder) { return is_uploaded(folder) || has_mark(folder, kAddedMark); }

void mark_as_uploaded(const Path& folder) {
  write_file(folder / kUploadedMark,
             "This problem was uploaded. While this file is here, it can have no plugin of its own, and name no file\n"
             "outside its folder.\n");
}

void mark_as_added(const Path& folder) {
  write_file(folder / kAddedMark, "This problem was added to the course. It outranks any other with its id.\n");
}

void check_uploaded(const Problem& problem, const Surroundings& surroundings) {
  for (const auto& [kind, program] : problem.programs) check_uploaded_program(program, problem, surroundings);
  for (const ProgramSource& program : problem.more_validators) check_uploaded_program(program, problem, surroundings);
  for (const auto& [language, files] : problem.supplied) check_uploaded_files(files, problem.root);
  for (const auto& [role, files] : problem.task_files) check_uploaded_files(files, problem.root);
  for (const Example& example : readable_examples(problem)) check_uploaded_files(example.files, problem.root);

  const TaskRules& task = problem.rules.task;
  if (!task.program_name.empty()) check_uploaded_name(task.program_name);
  std::ranges::for_each(task.solution_files, check_uploaded_name);
  std::ranges::for_each(task.autograder.clones, check_uploaded_name);

  Problem without_programs = problem;
  without_programs.programs.clear();
  without_programs.more_validators.clear();
  const Confinement within{{problem.root}};
  std::ranges::for_each(files_of(without_programs), Confinement::check);
}

}  // namespace judge
