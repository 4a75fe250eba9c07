#include "judge/problem/edit_tests.hpp"

#include <set>

#include "judge/files/new_folder.hpp"
#include "judge/files/yaml_edit.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/problem/edit_settings.hpp"
#include "judge/problem/native.hpp"

namespace judge {
namespace {

/// By the names of their groups, in the order of the tests. `.` stands for no group.
using TestFolders = std::vector<std::pair<std::string, Path>>;

void add_groups_of_tests(const Group& group, Strings& names) {
  if (!group.name.empty() && !group.members.empty() && group.members.front().test) names.push_back(group.name);
  for (const Group& member : group.members) add_groups_of_tests(member, names);
}

/// Empty unless it is an ICPC package in a folder.
TestFolders secret_folders(const Problem& problem) {
  const Path secret = problem.root / "data/secret";
  TestFolders folders;
  if (problem.has_own_format || !fs::is_directory(problem.folder)) return folders;
  for (const TestSource& test : problem.tests) {
    if (!test.input || !test.input->native().starts_with((secret / "").native())) continue;
    folders.emplace_back(test.input->parent_path().lexically_relative(secret), test.input->parent_path());
  }
  return folders;
}

/// A test in a folder that is named after a group is in that group.
TestFolders native_test_folders(const Problem& problem) {
  TestFolders folders{{".", problem.folder / "tests"}};
  const Yaml root = Yaml::parse_typed(read_text(problem.root / "problem.yaml", kMiB, problem.rules.encoding), "");
  Strings stated;
  const std::function<void(const Yaml&)> add_stated = [&](const Yaml& parent) {
    const Yaml* groups = parent.find("groups");
    if (!groups) return;
    for (const Yaml& group : groups->items()) {
      stated.push_back(group.at("name", "small").text());
      add_stated(group);
    }
  };
  add_stated(root);
  Strings groups;
  add_groups_of_tests(problem.rules.scoring, groups);
  // The others are for samples and checks. A name that is no folder's could lead anywhere.
  for (const std::string& name : groups)
    if (contains(stated, name) && is_inner_name(name)) folders.emplace_back(name, problem.folder / "tests" / name);
  return folders;
}

TestFolders folders_for_tests(const Problem& problem) {
  return problem.is_native ? native_test_folders(problem) : secret_folders(problem);
}

/// Its input, its answer, and whatever else is named like it.
std::vector<Path> parts_of_test(const Path& stem) {
  std::vector<Path> parts = entries_of(stem.parent_path());
  std::erase_if(parts, [&](const Path& part) {
    const Path own = part.extension() == ".statement" ? part.stem() : part.filename();  // As in 1.in.statement.
    return !own.has_extension() || own.stem() != stem.filename();
  });
  return parts;
}

void require_test_name(const std::string& name) {
  constexpr size_t kLongestName = 100;
  const auto is_fit = [](char c) { return is_letter(c) || is_digit(c) || c == '-' || c == '_'; };
  if (name.size() > kLongestName || name.starts_with('-') || !std::ranges::all_of(name, is_fit))
    throw InputError{"`" + printable(name) + "` is no name for a test; use letters, digits, `-` and `_`"};
}

std::string as_exact_pattern(const std::string& name) {
  std::string pattern;
  for (const char c : name) {
    if (has("*?[\\", std::string_view{&c, 1})) pattern += '\\';
    pattern += c;
  }
  return pattern;
}

class TestEditor {
 public:
  explicit TestEditor(const Problem& problem) : problem_{problem}, tests_{problem.tests} {
    std::erase_if(tests_, [](const TestSource& test) { return test.rules.check != CheckKind::None; });
  }

  void add(const TestEdit& edit) {
    require_editable();
    if (!edit.input) throw InputError{"a new test needs an input"};
    require_test_name(edit.name);
    const bool is_sample = edit.sample.value_or(false);
    const Path folder = is_sample && !edit.group ? samples_folder() : folder_for_new_test(problem_, edit.group);
    std::string name = edit.name;
    for (size_t number = 1; name.empty(); ++number) {
      const std::string next = (is_sample ? "sample-" : "") + std::to_string(number);
      if (parts_of_test(folder / next).empty()) name = next;
    }
    if (!parts_of_test(folder / name).empty())
      throw InputError{"there is already a test `" + name + "`; choose another name", Refusal::Conflict};

    TestSource test{.name = (folder / name).lexically_relative(problem_.folder / "tests"),
                    .sample = is_sample && !edit.group,
                    .input = folder / (name + ".in")};
    write_file(*test.input, *edit.input);
    write_answer(test, edit.answer.value_or(""));
    choose(test, is_sample);
    tests_.push_back(test);
  }

  void change(const TestEdit& edit) {
    TestSource& test = *find(edit.name);
    const bool may_get_input = problem_.is_native && has_editable_tests(problem_) && !test.is_generated();
    if (!test.input && edit.input && may_get_input) test.input = stem_of(test).concat(".in");
    if ((edit.input || edit.answer) && !test.input && !may_get_input)
      throw InputError{"test `" + test.name + "` has no input file to change; edit the files that it comes from"};
    if (edit.input) require_not_shared(test, &TestSource::input);
    if (edit.answer) require_not_shared(test, &TestSource::answer);
    if (edit.input || edit.answer) replace_links_to(test);
    if (edit.input) write_file(*test.input, *edit.input);
    if (edit.answer) write_answer(test, *edit.answer);
    if (edit.sample) choose(test, *edit.sample);
  }

  void remove(const std::string& name) {
    require_editable();
    const auto test = find(name);
    if (test->is_generated())
      throw InputError{"test `" + name + "` is generated; change `generate` in problem.yaml to remove it"};
    test->aliases.clear();  // They stay, as tests of their own.
    replace_links_to(*test);
    std::ranges::for_each(parts_of_test(stem_of(*test)), sandbox::remove_tree);
    tests_.erase(test);
  }

  /// Names the samples in problem.yaml, unless what that says still fits.
  void settle_samples() const {
    if (!problem_.is_native || !has_editable_tests(problem_) || samples_are_as_stated()) return;
    Strings names;
    for (const TestSource& test : tests_)
      if (test.sample) names.push_back(yaml_text(as_exact_pattern(test.name)));
    set_problem_key(problem_, "samples", "[" + join(names, ", ") + "]");
    // A pattern also names the test whose input file it names.
    if (!samples_are_as_stated()) throw InputError{"two tests have names that `samples` cannot tell apart; rename one"};
  }

 private:
  void require_editable() const {
    if (!has_editable_tests(problem_))
      throw InputError{"in its format, the tests of " + problem_.id + " are added, removed and shown in its own files"};
  }

  std::vector<TestSource>::iterator find(const std::string& name) {
    const auto found = std::ranges::find(tests_, name, &TestSource::name);
    if (found != tests_.end()) return found;
    Strings names;
    for (const TestSource& test : tests_) names.push_back(test.name);
    throw InputError{"there is no test `" + name + "`; " + suggest(name, names), Refusal::NotFound};
  }

  /// Some formats let two tests name one file. Those that name the same two are the same test, and change together.
  void require_not_shared(const TestSource& test, std::optional<Path> TestSource::* part) const {
    for (const TestSource& other : tests_)
      if (test.*part && other.*part == test.*part && (other.input != test.input || other.answer != test.answer))
        throw InputError{"test `" + other.name + "` also uses " + (test.*part)->filename().string() +
                         "; give it a file of its own first, or edit that file for both"};
  }

  /// Gives other tests copies in place of their links, so that they stay as they are. Its aliases go on following it.
  void replace_links_to(const TestSource& test) const {
    std::set<Path> own;
    for (const auto& file : {test.input, test.answer})
      if (file) own.insert(fs::weakly_canonical(*file));
    for (const Path& file : files_below(problem_.root)) {
      if (!fs::is_symlink(file) || !own.contains(fs::weakly_canonical(file))) continue;
      const std::string name = file.lexically_relative(problem_.root / "data").replace_extension();
      if (std::ranges::none_of(test.aliases, [&](const auto& alias) { return alias.name == name; }))
        write_file(file, read_file(file, kMaxTestSize));
    }
  }

  [[nodiscard]] Path samples_folder() const { return problem_.folder / (problem_.is_native ? "tests" : "data/sample"); }

  [[nodiscard]] Path stem_of(const TestSource& test) const {
    return test.input ? Path{*test.input}.replace_extension() : problem_.folder / "tests" / test.name;
  }

  void write_answer(const TestSource& test, const std::string& answer) const {
    const Path file = test.answer.value_or(stem_of(test).concat(".ans"));
    if (answer.empty() && problem_.is_native && problem_.programs.contains(ProgramKind::Reference)) {
      fs::remove(file);
      return;
    }
    if (!test.answer && !has_editable_tests(problem_)) throw InputError{"test `" + test.name + "` has no answer file"};
    if (!test.answer && answer.empty() && !problem_.has_checker_or_interactor())
      throw InputError{"the test needs an answer, since the problem has no reference to give one"};
    write_file(file, answer);
  }

  /// A package tells its samples by their folder.
  void choose(TestSource& test, bool is_sample) const {
    if (test.sample == is_sample) return;
    require_editable();
    test.sample = is_sample;
    if (problem_.is_native) return;
    test.aliases.clear();
    replace_links_to(test);
    const Path stem = stem_of(test);
    const Path folder = is_sample ? samples_folder() : folder_for_new_test(problem_, {});
    if (!parts_of_test(folder / stem.filename()).empty())
      throw InputError{folder.string() + " already has a test `" + stem.filename().string() + "`; remove one of them"};
    fs::create_directories(folder);
    for (const Path& part : parts_of_test(stem)) fs::copy(part, folder / part.filename(), fs::copy_options::recursive);
    std::ranges::for_each(parts_of_test(stem), sandbox::remove_tree);
    test.input = folder / test.input->filename();
    if (test.answer) test.answer = folder / test.answer->filename();
  }

  [[nodiscard]] bool samples_are_as_stated() const try {
    std::vector<TestSource> stated = tests_;
    for (TestSource& test : stated) test.sample = false;
    choose_samples(Yaml::parse_typed(read_text(problem_.root / "problem.yaml", kMiB, problem_.rules.encoding), ""),
                   stated);
    return sample_names_in(stated) == sample_names_in(tests_);
  } catch (const InputError&) {
    return false;
  }

  static std::set<std::string> sample_names_in(const std::vector<TestSource>& tests) {
    std::set<std::string> names;
    for (const TestSource& test : tests)
      if (test.sample) names.insert(test.name);
    return names;
  }

  const Problem& problem_;
  std::vector<TestSource> tests_;  ///< As they are by now.
};

}  // namespace

bool has_editable_tests(const Problem& problem) {
  return problem.rules.task.has_test_files() && !folders_for_tests(problem).empty();
}

Strings groups_for_new_test(const Problem& problem) {
  Strings names;
  for (const auto& [name, folder] : folders_for_tests(problem)) {
    std::erase(names, name);
    if (name != ".") names.push_back(name);
  }
  return names;
}

Path folder_for_new_test(const Problem& problem, const std::optional<std::string>& group) {
  const TestFolders folders = folders_for_tests(problem);
  if (folders.empty()) throw InputError{"a test can be saved only to a folder in the judge's own format or ICPC's"};
  if (!group) return folders.back().second;
  for (const auto& [name, folder] : folders)
    if (name == *group) return folder;
  throw InputError{"there is no group `" + *group + "`; " + suggest(*group, groups_for_new_test(problem))};
}

void edit_tests(const Problem& problem, const std::vector<TestEdit>& edits) {
  TestEditor editor{problem};
  for (const TestEdit& edit : edits) {
    if (edit.add)
      editor.add(edit);
    else if (edit.remove)
      editor.remove(edit.name);
    else
      editor.change(edit);
  }
  editor.settle_samples();
}

}  // namespace judge
