#include "judge/problem/coursework/keys.hpp"

#include <boost/regex.hpp>

#include "judge/files/confinement.hpp"
#include "judge/files/new_folder.hpp"
#include "judge/language/project.hpp"
#include "judge/language/shell.hpp"
#include "judge/language/tokens.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/coursework/formats.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/native.hpp"

namespace judge {
namespace {

Path existing_path(const Yaml& item, const Path& folder) {
  Path path = folder / replace_all(item.text(), "\\", "/");
  Confinement::check(path);
  if (fs::exists(path)) return path;
  Strings names;
  for (const Path& entry : entries_of(path.parent_path())) names.push_back(entry.filename());
  item.fail("there is no file `" + item.text() + "`; " + suggest(path.filename().native(), names));
}

void refuse_keys_beside(const Yaml& root, const std::string& key, std::string_view others) {
  for (const Yaml& entry : root.entries())
    if (is_among(entry.key(), others)) entry.fail("`" + entry.key() + "` does not go with `" + key + "`; remove it");
}

void read_build_and_run(const Yaml& root, TaskRules& task) {
  static const boost::regex kBareProgram{R"(\./([\w-]+))"};
  task.build = trim(text_under(root, "build", ""));
  task.run = trim(text_under(root, "run", ""));
  if (task.build == "cmake") task.build = "cmake -S . -B . && cmake --build .";
  if (boost::smatch name; task.build.empty() && boost::regex_match(task.run, name, kBareProgram)) {
    task.program_name = name[1].str();  // It only says what the compiled program is called.
    task.run.clear();
  }
  for (const std::string& line : {task.build, task.run}) add_command_of(line, task.prerequisites);
}

void read_allowances(const Yaml& allow, TaskRules& task) {
  for (const Yaml& item : allow.items()) {
    if (item.text() == "files")
      task.allows_files = true;
    else if (item.text() == "processes")
      task.allows_processes = true;
    else
      item.fail("`allow` cannot have `" + item.text() + "`; " + suggest(item.text(), {"files", "processes"}));
  }
}

void read_forbidden(const Yaml& forbid, TaskRules& task) {
  if (!forbid.is_map()) forbid.fail("say what is forbidden, like `forbid: {includes: [algorithm], names: [goto]}`");
  forbid.allow_keys({"includes", "names"});
  for (std::string include : texts_under(forbid, "includes")) {
    std::erase_if(include, [](char c) { return c == '<' || c == '>'; });
    task.forbidden_includes.push_back(std::move(include));
  }
  task.forbidden_names = texts_under(forbid, "names");
}

/// A folder keeps its name, so that Python can import it as a package.
std::vector<SourceFile> library_files(const Yaml& list, const Path& folder) {
  std::vector<SourceFile> files;
  for (const Yaml& item : list.items()) {
    const Path path = normal_absolute_path(existing_path(item, folder));
    const Path above = fs::is_directory(path) ? path.filename() : Path{};
    for (const SourceFile& file : source_files(path)) files.push_back({.name = above / file.name, .path = file.path});
  }
  return files;
}

bool has_group_named(const Group& group, const std::string& name) {
  const auto has_it = [&](const Group& member) { return has_group_named(member, name); };
  return (!group.test && group.name == name) || std::ranges::any_of(group.members, has_it);
}

std::string new_part_name(const Yaml& item, const Problem& problem) {
  const std::string& name = item.at("name", "style").text();
  const bool is_taken = has_group_named(problem.rules.scoring, name) ||
                        std::ranges::count(problem.tests, name, &TestSource::name) > 0 ||
                        std::ranges::count(problem.rules.task.manual, name, &ManualPart::name) > 0;
  if (is_taken) item.fail("there is already a test, a group or a part `" + name + "`; choose another name");
  return name;
}

TestRules read_check_rules(const Yaml& item, const std::string& name, Problem& problem) {
  Prerequisites& prerequisites = problem.rules.task.prerequisites;
  if (name != "memory" && item.find("tests")) item.fail("only the check `memory` runs `tests`; remove that key");
  if (const Yaml* run = item.find("run")) {
    add_command_of(run->text(), prerequisites);
    for (const std::string& module : modules_run_by(run->text()))
      if (!is_standard_module(module) && !contains(prerequisites.python_packages, module))
        prerequisites.python_packages.push_back(module);
    return {.command = run->text(), .check = CheckKind::Command};
  }
  if (name == "warnings") return {.check = CheckKind::Warnings};
  if (name != "memory")
    item.fail(
        "the judge's own checks are `memory` and `warnings`; for another, add its command, like "
        "`run: 'cpplint {sources}'`");

  const TaskKind kind = problem.rules.task.kind;
  const bool runs_alone =
      kind == TaskKind::UnitTests || (kind == TaskKind::Program && !problem.programs.contains(ProgramKind::Interactor));
  if (!runs_alone) item.fail("the check `memory` does not go with an interactor or an autograder");
  if (problem.rules.task.is_multi_pass()) item.fail("the check `memory` does not go with `passes`; remove it");
  prerequisites.commands.emplace_back("valgrind");
  TestRules rules{.check = CheckKind::Memory};
  if (const Yaml* patterns = item.find("tests"))
    for (const size_t index : tests_matching(*patterns, problem.tests))
      rules.checked_tests.push_back(problem.tests[index].name);
  const auto can_be_checked = [&](const TestSource& test) {
    const bool is_chosen = test.rules.check == CheckKind::None &&
                           (rules.checked_tests.empty() || contains(rules.checked_tests, test.name));
    return is_chosen &&
           (test.rules.command.empty() || is_simple_command(replace_all(test.rules.command, "$PROGRAM", "program")));
  };
  if (std::ranges::none_of(problem.tests, can_be_checked))
    item.fail("the check `memory` needs a test that only starts the program, with no pipe or redirection; add one");
  return rules;
}

void add_check(const Yaml& item, Problem& problem) {
  item.allow_keys({"name", "points", "run", "tests", "needs"});
  Group& tree = problem.rules.scoring;
  const std::string name = new_part_name(item, problem);
  const double points = item.at("points", "5").number(0, kMostGroupPoints);
  Group group = group_of_tests(name, points, Scoring::All, {problem.tests.size()});
  group.needs = texts_under(item, "needs");
  for (const std::string& need : group.needs)
    if (!has_group_named(tree, need)) item.fail("there is no group or check `" + need + "` above this one");

  const TestRules rules = read_check_rules(item, name, problem);
  problem.tests.push_back({.name = name, .sample = true, .rules = rules, .answer_text = ""});
  tree.members.push_back(std::move(group));
  tree.points += points;
}

}  // namespace

Strings coursework_keys() {
  return words_of("unit_tests libraries build run allow required forbid checks manual tool_tests autograder points");
}

bool is_output_only(const Yaml& root) {
  const Yaml* stated = root.find("output_only");
  return stated && stated->flag();
}

void read_task_keys(const Yaml& root, const Path& folder, Problem& problem) {
  constexpr std::string_view kForPrograms =
      "compare generate protocol input_file output_file validator generator shrinker checker interactor build run "
      "tool_tests passes";
  TaskRules& task = problem.rules.task;
  if (is_output_only(root)) {
    task.kind = TaskKind::OutputOnly;
    refuse_keys_beside(root, "output_only",
                       "interactor passes input_file output_file languages flags files unit_tests autograder points "
                       "libraries build run allow tool_tests required forbid checks");
  } else if (root.find("unit_tests")) {
    task.kind = TaskKind::UnitTests;
    refuse_keys_beside(root, "unit_tests", std::string{kForPrograms} + " autograder points");
  } else if (root.find("autograder")) {
    task.kind = TaskKind::Gradescope;  // Until its folder has been looked at.
    refuse_keys_beside(root, "autograder",
                       std::string{kForPrograms} + " groups samples score_samples flags libraries allow files");
  } else if (const Yaml* points = root.find("points")) {
    points->fail("`points` is for an `autograder`; give other tests their points with `groups`");
  }

  read_build_and_run(root, task);
  if (task.is_project()) refuse_keys_beside(root, task.build.empty() ? "run" : "build", "flags libraries");
  if (const Yaml* allow = root.find("allow")) read_allowances(*allow, task);
  if (const Yaml* forbid = root.find("forbid")) read_forbidden(*forbid, task);
  if (const Yaml* libraries = root.find("libraries"))
    problem.task_files[FileRole::Libraries] = library_files(*libraries, folder);
  task.required = texts_under(root, "required");
  if (root.find("interactor")) refuse_keys_beside(root, "interactor", "allow");

  const Yaml* stated = root.find("tool_tests");
  task.tool_tests = (stated && stated->flag()) || task.is_project() || task.allows_files || task.allows_processes ||
                    root.find("libraries") != nullptr;
}

void read_unit_tests_key(const Yaml& root, const Path& folder, const Languages& languages, Problem& problem) {
  const Yaml& yaml = root.at("unit_tests", "");
  if (!yaml.is_map()) yaml.fail("name the framework and the files, like `{framework: gtest, files: [stack_test.cpp]}`");
  yaml.allow_keys({"framework", "files"});
  std::ignore = root.at("reference", "solution/");  // It lists the cases.
  const auto framework = yaml.at("framework", "gtest").choice<Framework>();
  set_unit_tests(framework, files_in_place(yaml.at("files", "[stack_test.cpp]"), folder), languages, problem);
  if (problem.rules.limits.time == Millis{0}) problem.rules.limits = kUsualCaseLimits;
  problem.add_cases = [root](const Strings& cases, Problem& copy) {
    copy.tests = tests_for_cases(cases);
    choose_samples(root, copy.tests);
    read_native_scoring(root, copy);
  };
}

void read_autograder_key(const Yaml& root, const Path& folder, const Surroundings& surroundings, Problem& problem) {
  const Yaml& yaml = root.at("autograder", "");
  const Path source = normal_absolute_path(existing_path(yaml, folder));
  if (fs::exists(source / kClassroomSettings))
    read_github_classroom(source, surroundings, problem);
  else if (gradescope_folder_in(source))
    read_gradescope(source, surroundings, problem);
  else
    yaml.fail("that folder has neither run_autograder nor " + std::string{kClassroomSettings});

  if (const Yaml* points = root.find("points")) {
    if (problem.rules.task.kind != TaskKind::Gradescope)
      points->fail("these tests have their points in autograding.json");
    set_autograder_points(points->number(0, kMostGroupPoints), problem.rules);
  }
  add_checks_and_manual_parts(root, problem);
}

void add_checks_and_manual_parts(const Yaml& root, Problem& problem) {
  if (const Yaml* checks = root.find("checks"))
    for (const Yaml& item : checks->items()) add_check(item, problem);
  const Yaml* manual = root.find("manual");
  if (!manual) return;
  for (const Yaml& item : manual->items()) {
    item.allow_keys({"name", "points"});
    const ManualPart part{.name = new_part_name(item, problem),
                          .points = item.at("points", "10").number(0, kMostGroupPoints)};
    problem.rules.task.manual.push_back(part);
    problem.rules.scoring.points += part.points;
  }
}

std::vector<SourceFile> files_as_listed(const Yaml& list, const Path& folder) {
  if (list.is_map()) {
    list.allow_keys({"source", "language", "within"});
    std::vector<SourceFile> files = files_as_listed(list.at("source", "solution/"), folder);
    if (const Yaml* within = list.find("within"))
      for (SourceFile& file : files) {
        file.name =
            normal_absolute_path(file.path).lexically_relative(normal_absolute_path(existing_path(*within, folder)));
        if (!is_inner_name(file.name)) within->fail(file.path.string() + " is not within that folder");
      }
    return files;
  }
  std::vector<SourceFile> files;
  for (const Yaml& item : list.items()) append(files, source_files(existing_path(item, folder)));
  return files;
}

std::vector<SourceFile> files_in_place(const Yaml& list, const Path& folder) {
  std::vector<SourceFile> files;
  for (const Yaml& item : list.items()) {
    const Path path = existing_path(item, folder);
    Path place = normal_absolute_path(path).lexically_relative(normal_absolute_path(folder));
    if (!is_inner_name(place.native())) place = place.filename();
    const bool is_holder = is_among(place.begin()->native(), "files supplied starter provided");
    if (is_holder) place = place.lexically_relative(*place.begin());
    for (const SourceFile& file : source_files(path)) {
      const Path name = fs::is_directory(path) ? place / file.name : place;
      files.push_back({.name = name.lexically_normal(), .path = file.path});
    }
  }
  return files;
}

}  // namespace judge
