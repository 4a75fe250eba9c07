#include "judge/service/problems/new_test.hpp"

#include "judge/files/hash.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/rights.hpp"

namespace judge {
namespace {

void add_groups_of_tests(const Group& group, Strings& names) {
  if (!group.name.empty() && !group.members.empty() && group.members.front().test) names.push_back(group.name);
  for (const Group& member : group.members) add_groups_of_tests(member, names);
}

/// By the names of their groups, in the order of the tests. Empty unless it is an ICPC package in a folder.
std::vector<std::pair<std::string, Path>> secret_folders(const Problem& problem) {
  const Path secret = problem.root / "data/secret";
  std::vector<std::pair<std::string, Path>> folders;
  if (problem.has_own_format || !fs::is_directory(problem.folder)) return folders;
  for (const TestSource& test : problem.tests) {
    if (!test.input || !test.input->native().starts_with((secret / "").native())) continue;
    folders.emplace_back(test.input->parent_path().lexically_relative(secret), test.input->parent_path());
  }
  return folders;
}

}  // namespace

Path folder_for_new_test(const Problem& problem, const std::optional<std::string>& group) {
  std::vector<std::pair<std::string, Path>> folders = secret_folders(problem);
  if (problem.is_native) {
    // A test in a folder that is named after a group is in that group.
    Strings groups;
    add_groups_of_tests(problem.rules.scoring, groups);
    folders.emplace_back(".", problem.folder / "tests");
    for (const std::string& name : groups) folders.emplace_back(name, problem.folder / "tests" / name);
  }
  if (folders.empty()) throw InputError{"a test can be saved only to a folder in the judge's own format or ICPC's"};
  if (!group) return folders.back().second;
  Strings names;
  for (const auto& [name, folder] : folders) {
    if (name == *group) return folder;
    if (name != "." && !contains(names, name)) names.push_back(name);
  }
  throw InputError{"there is no group `" + *group + "`; " + suggest(*group, names)};
}

Path write_new_test(const Problem& problem, const Path& folder, const std::string& input, const std::string& answer) {
  Path file = folder / ("stress-" + hash_of(input).substr(0, 8) + ".in");
  if (!problem.programs.contains(ProgramKind::Reference)) write_file(Path{file}.replace_extension(".ans"), answer);
  write_file(file, input);
  return file;
}

Path add_test(Course& course, const Viewer& viewer, const std::string& problem, const Counterexample& found,
              const std::optional<std::string>& group) {
  require(viewer, Action::SetWork);
  if (found.is_cut) throw InputError{"the input is too long to have been kept whole; stress that program to save it"};
  const Problem loaded = course.catalog.load(folder_of_problem(course, viewer, problem));
  return write_new_test(loaded, folder_for_new_test(loaded, group), found.input, found.expected);
}

}  // namespace judge
