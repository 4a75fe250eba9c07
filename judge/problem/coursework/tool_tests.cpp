#include "judge/problem/coursework/tool_tests.hpp"

#include <boost/regex.hpp>

#include "judge/files/encoding.hpp"
#include "judge/language/shell.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/problem/coursework/formats.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/native.hpp"
#include "sandbox/request.hpp"

namespace judge {
namespace {

constexpr Bytes kLongestTestPart = 64 * kKiB;

/// The NAME.files or NAME.expected that a file is in, if any.
std::optional<Path> test_folder_of(const Path& file, const Path& folder) {
  Path above = folder;
  for (const Path& part : file.lexically_relative(folder).parent_path()) {
    above /= part;
    if (part.extension() == ".files" || part.extension() == ".expected") return above;
  }
  return {};
}

int exit_code_in(const std::string& text, const Path& file) {
  constexpr int64_t kLargestExitCode = 255;
  const auto code = parse_integer(text);
  if (!code || *code < 0 || *code > kLargestExitCode)
    throw InputError{file.string() + " must hold an exit status: one number from 0 to 255"};
  return static_cast<int>(*code);
}

void read_test_part(const Path& file, TestSource& test, Problem& problem) {
  const std::string extension = extension_of(file);
  const std::string text{trim(read_own_text(file, kLongestTestPart, problem))};
  const bool is_status = extension == ".exit" || extension == ".rc";
  const auto is_other_status = [](const Path& other) { return is_among(extension_of(other), ".exit .rc"); };
  if (is_status && std::ranges::any_of(test.read_files, is_other_status))
    throw InputError{file.string() + " and another file both give the test's exit status; remove one"};
  test.read_files.push_back(file);
  try {
    if (extension == ".args") test.rules.arguments = split_as_shell(text);
  } catch (const InputError& error) {
    throw InputError{file.string() + ": " + error.what()};
  }
  if (extension == ".run") test.rules.command = text;
  if (extension == ".run" && text.empty()) throw InputError{file.string() + " is empty; write a command, or remove it"};
  if (is_status) test.rules.exit_code = exit_code_in(text, file);
}

void add_wanted_errors(const Path& file, TestSource& test) {
  if (fs::file_size(file) > sandbox::kErrorsKept)
    throw InputError{file.string() + " is over the " + format_size(sandbox::kErrorsKept) +
                     " of standard error that are kept; use a .run file that sends it to standard output"};
  test.errors = file;
}

/// A command like `./wc tests/1.in` finds the files that it names where it says. Answers are never among them.
void add_named_files(const Path& folder, TestSource& test) {
  static const boost::regex kPath{R"((?<![\w./-])(?:\./)?tests/([^\s<>|;&()'"`]+))"};
  const std::string line = test.rules.command + " " + join(test.rules.arguments, " ");
  for (boost::sregex_iterator found{line.begin(), line.end(), kPath}, end; found != end; ++found) {
    const std::string pattern = (*found)[1].str();
    for (const Path& file : files_below(folder)) {
      const std::string name = file.lexically_relative(folder);
      const bool is_named = matches(pattern, name) || name.starts_with((Path{pattern} / "").native());
      const bool is_answer = file == test.answer || (pattern != name && is_among(extension_of(file), ".ans .out .err"));
      if (is_named && !is_answer && !std::ranges::count(test.files, file, &SourceFile::path))
        test.files.push_back({.name = "tests/" + name, .path = file});
    }
  }
  const bool input_is_named = test.input && std::ranges::count(test.files, *test.input, &SourceFile::path) > 0;
  if (input_is_named) test.input.reset();
}

/// A file like 7a.in is no test of its own if all that there is of it is what another test's command names.
void drop_named_inputs(std::map<std::string, TestSource>& tests) {
  std::set<Path> named;
  for (const auto& [name, test] : tests)
    for (const SourceFile& file : test.files) named.insert(file.path);
  std::erase_if(tests, [&](const auto& entry) {
    const TestSource& test = entry.second;
    const std::optional<Path> only_file = test.input ? test.input : test.answer;
    const bool has_one_file = test.input.has_value() != test.answer.has_value() && !is_tool_test(test);
    return has_one_file && named.contains(*only_file);
  });
}

}  // namespace

std::string name_of_test(const Path& file, const Path& folder) {
  const std::string relative = clean_name(file.lexically_relative(folder).native());
  return relative.substr(0, lower(relative).rfind(extension_of(file)));
}

bool has_tool_test_files(const Path& folder, const std::vector<Path>& files) {
  return std::ranges::any_of(files, [&](const Path& file) {
    return is_among(extension_of(file), ".args .exit .rc") || test_folder_of(file, folder);
  });
}

void warn_of_stray_tool_files(const Path& folder, const std::vector<Path>& files, Problem& problem) {
  std::vector<Path> stray = files;
  std::erase_if(stray, [](const Path& file) { return !is_among(extension_of(file), ".err .run .desc"); });
  if (stray.empty()) return;
  problem.warn(folder.string() + ": ignoring " + some_files(stray, folder) +
               "; to make such files parts of tests, add `tool_tests: true` to problem.yaml");
  append(problem.explained_files, stray);
}

std::vector<Path> outside_test_folders(const Path& folder, const std::vector<Path>& files) {
  std::vector<Path> outside = files;
  std::erase_if(outside, [&](const Path& file) { return test_folder_of(file, folder).has_value(); });
  return outside;
}

void add_tool_parts(const Path& folder, const std::vector<Path>& files, std::map<std::string, TestSource>& tests,
                    Problem& problem) {
  const auto test_of = [&](const Path& part) -> TestSource& {
    const std::string name = name_of_test(part, folder);
    tests[name].name = name;
    return tests[name];
  };
  std::vector<Path> descriptions;
  for (const Path& file : files) {
    const std::string extension = extension_of(file);
    if (const auto own_folder = test_folder_of(file, folder)) {
      TestSource& test = test_of(*own_folder);
      const SourceFile source{.name = file.lexically_relative(*own_folder), .path = file};
      (own_folder->extension() == ".files" ? test.files : test.expected).push_back(source);
    } else if (is_among(extension, ".args .run .exit .rc")) {
      read_test_part(file, test_of(file), problem);
    } else if (extension == ".err") {
      add_wanted_errors(file, test_of(file));
    } else if (extension == ".desc") {
      descriptions.push_back(file);
    }
  }

  for (auto& [name, test] : tests) {
    if (!is_tool_test(test)) continue;
    problem.rules.task.tool_tests = true;
    add_named_files(folder, test);
  }
  drop_named_inputs(tests);
  for (const Path& file : descriptions) {
    const auto described = tests.find(name_of_test(file, folder));
    if (described == tests.end()) continue;
    constexpr size_t kLongestTitle = 200;
    const std::string text = read_own_text(file, kLongestTestPart, problem);
    described->second.title = valid_utf8(shorten(join(words_of(text), " "), kLongestTitle));
    described->second.read_files.push_back(file);
  }
}

bool is_tool_test(const TestSource& test) {
  const auto is_no_title = [](const Path& file) { return extension_of(file) != ".desc"; };
  return std::ranges::any_of(test.read_files, is_no_title) || test.errors || !test.files.empty() ||
         !test.expected.empty();
}

bool expects_more_than_output(const TestSource& test) {
  const auto is_status = [](const Path& file) { return is_among(extension_of(file), ".exit .rc"); };
  return test.errors || !test.expected.empty() || std::ranges::any_of(test.read_files, is_status);
}

void check_tool_tests(const Yaml& root, const Problem& problem) {
  const TaskRules& task = problem.rules.task;
  if (!task.tool_tests) return;
  if (problem.programs.contains(ProgramKind::Reference) && problem.programs.at(ProgramKind::Reference).plugin)
    root.fail("a plugin gets only an input, so it cannot be the reference of these tests; name a solution instead");
  for (const TestSource& test : problem.tests) {
    const bool needs_folder = !test.files.empty() || !test.expected.empty() || !test.rules.command.empty();
    if (needs_folder && problem.programs.contains(ProgramKind::Interactor))
      root.fail("test `" + test.name + "` has files or a shell line, which do not go with an interactor");
    if (!task.build.empty() && task.run.empty() && test.rules.command.empty())
      root.fail("`run` is missing; say how to start what the build leaves, like `run: ./program`");
  }
}

bool has_shell_tests(const Path& folder) {
  if (!may_list(folder) || !fs::is_directory(folder)) return false;
  return std::ranges::any_of(entries_of(folder), [](const Path& file) {
    return file.extension() == ".run" && fs::exists(Path{file}.replace_extension(".rc"));
  });
}

void read_shell_tests(const Path& folder, const Surroundings& surroundings, Problem& problem) {
  set_given_limits(surroundings, kUsualCaseLimits, problem);
  problem.rules.task.program_name = problem.id;
  problem.tests = tests_in_files(folder / "tests", problem);
  std::ranges::sort(problem.tests, natural_less, &TestSource::name);
  for (TestSource& test : problem.tests) {
    if (!test.answer && !expects_more_than_output(test))
      throw InputError{"test `" + test.name + "` of " + folder.string() + " has no answer; add its .out file"};
    test.rules.any_output = !test.answer;
    test.sample = is_sample_name(test.name);
  }
  problem.rules.scoring = tree_without_groups(Scoring::Each, all_test_indices(problem.tests.size()));
  read_statement_from({folder / "README.md"}, problem);
  warn_of_unused(files_below(folder / "tests"), folder / "tests", surroundings.languages, problem);
}

}  // namespace judge
