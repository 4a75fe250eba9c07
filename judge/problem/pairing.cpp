#include "judge/problem/pairing.hpp"

#include <array>
#include <boost/regex.hpp>
#include <set>

#include "judge/files/encoding.hpp"
#include "judge/problem/formats.hpp"

namespace judge {
namespace {

struct StandardNaming {
  boost::regex input;
  Strings answers;  ///< The first that exists is taken.
  std::string test_name;
};

/// An input belongs to the first of these that fits its name.
const std::vector<StandardNaming>& standard_namings() {
  const auto any_case = [](const char* pattern) { return boost::regex{pattern, boost::regex::icase}; };
  static const std::vector<StandardNaming> kNamings{
      {.input = any_case(R"((.+)\.in(\.txt)?)"),
       .answers = {"$1.out$2", "$1.ans$2", "$1.out", "$1.ans"},
       .test_name = "$1"},
      {.input = any_case(R"(input(\d+)\.txt)"), .answers = {"output$1.txt"}, .test_name = "$1"},
      {.input = any_case(R"((.+)\.in(\d+))"), .answers = {"$1.ou$2", "$1.out$2"}, .test_name = "$1$2"},
      {.input = any_case(R"((.*\d)\.txt)"), .answers = {"$1.out", "$1.ans", "$1.txt"}, .test_name = "$1"}};
  return kNamings;
}

struct LooseWords {
  std::string_view input, answer;
};

// The loose names, in the order in which they are tried.
constexpr std::array<LooseWords, 7> kLooseWords{{{.input = "input", .answer = "output"},
                                                 {.input = "input", .answer = "answer"},
                                                 {.input = "input", .answer = "expected"},
                                                 {.input = "Input", .answer = "Output"},
                                                 {.input = "in", .answer = "out"},
                                                 {.input = "in", .answer = "ans"},
                                                 {.input = "IN", .answer = "OUT"}}};
constexpr std::array kAnswerExtensions{".ans", ".out", ".a", ".ANS", ".OUT"};

using FilesByLowerName = std::map<std::string, Path>;

/// Nothing unless the file is an input by a standard name, and its answer is among `files`.
std::optional<TestSource> standard_test(const Path& input, const FilesByLowerName& files) {
  const std::string name = input.filename();
  for (const StandardNaming& naming : standard_namings()) {
    boost::smatch match;
    if (!boost::regex_match(name, match, naming.input)) continue;
    for (const std::string& form : naming.answers) {
      const std::string plain = lower(match.format(form));
      for (const std::string& answer : {plain, replace_all(plain, "input", "output")}) {
        if (answer == lower(name) || !files.contains(answer)) continue;
        return TestSource{.name = match.format(naming.test_name),
                          .sample = is_sample_name(name),
                          .input = input,
                          .answer = files.at(answer)};
      }
    }
    break;
  }
  return {};
}

/// The name with one of its words for "input" changed into a word for "answer", in each possible way.
Strings with_answer_words(const std::string& name) {
  Strings names;
  for (const auto& [from, to] : kLooseWords)
    for (size_t at = name.find(from); at != std::string::npos; at = name.find(from, at + 1))
      names.push_back(std::string{name}.replace(at, from.size(), to));
  return names;
}

/// The paths that the answer to an input may have by loose names.
std::vector<Path> loose_answers(const Path& input) {
  Strings names = with_answer_words(input.filename());
  for (const char* extension : kAnswerExtensions) names.push_back(input.filename().replace_extension(extension));
  const Path folder = input.parent_path();
  std::vector<Path> answers;
  for (const std::string& name : names) answers.push_back(folder / name);

  names.push_back(input.filename());  // In another folder, the answer can have the very name of the input.
  for (const std::string& sibling : with_answer_words(folder.filename()))
    for (const std::string& name : names) answers.push_back(folder.parent_path() / sibling / name);
  return answers;
}

bool is_existing_file(const Path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable);
}

std::optional<Path> first_existing(const std::vector<Path>& paths) {
  std::error_code unreadable;
  for (const Path& path : paths)
    if (fs::exists(path, unreadable)) return path;
  return {};
}

/// Finds answers by standard names, and lists each folder only once.
class StandardAnswers {
 public:
  std::optional<Path> find(const Path& input) {
    const Path folder = input.parent_path();
    if (!listed_.contains(folder)) list(folder);
    if (!answers_.contains(input)) return {};
    return answers_.at(input);
  }

 private:
  void list(const Path& folder) {
    listed_.insert(folder);
    const Path place = folder.empty() ? "." : folder;
    if (!may_list(place)) return;
    for (const TestSource& test : standard_tests(place))
      if (is_existing_file(*test.answer)) answers_[folder / test.input->filename()] = folder / test.answer->filename();
  }

  std::set<Path> listed_;
  std::map<Path, Path> answers_;
};

/// Like in/ or out/, if the other one is among `entries` too.
bool is_input_or_answer_folder(const Path& folder, const std::vector<Path>& entries) {
  const std::string name = folder.filename();
  const Strings answer_folders = with_answer_words(name);
  return std::ranges::any_of(entries, [&](const Path& entry) {
    const std::string other = entry.filename();
    return contains(answer_folders, other) || contains(with_answer_words(other), name);
  });
}

/// The files of a folder and of its input and answer folders, but for documents. None if it holds any other folder.
std::vector<Path> possible_test_files(const Path& folder) {
  const std::vector<Path> entries = entries_of(folder);
  std::vector<Path> files;
  for (const Path& entry : entries) {
    if (is_existing_file(entry))
      files.push_back(entry);
    else if (is_input_or_answer_folder(entry, entries) && may_list(entry))
      append(files, entries_of(entry));
    else
      return {};
  }
  if (!std::ranges::all_of(files, is_existing_file)) return {};
  std::erase_if(files, is_document_or_clutter);
  return files;
}

/// Unlike the extension of a source or an archive.
bool has_input_extension(const Path& file) {
  static const boost::regex kExtension{R"((\.(txt|data?|inp|input|in\d*|\d+))?)", boost::regex::icase};
  return boost::regex_match(file.extension().string(), kExtension);
}

/// None unless each file of the folder is the input or the answer of exactly one test.
std::vector<TestSource> tests_filling_folder(const Path& folder) {
  const std::vector<Path> files = possible_test_files(folder);
  std::vector<TestSource> tests = pair_with_answers(files);
  std::set<Path> used;
  for (const TestSource& test : tests) {
    if (!test.answer || !has_input_extension(*test.input)) return {};
    used.insert({*test.input, *test.answer});
  }
  const bool shares_an_answer = used.size() < 2 * tests.size();
  if (shares_an_answer || used != std::set<Path>(files.begin(), files.end())) return {};
  name_after_inputs(tests);
  return tests;
}

}  // namespace

std::vector<TestSource> standard_tests(const Path& folder) {
  const std::vector<Path> files = entries_of(folder);
  FilesByLowerName by_name;
  for (const Path& file : files) by_name[lower(file.filename().native())] = file;
  std::vector<TestSource> tests;
  for (const Path& file : files)
    if (auto test = standard_test(file, by_name)) tests.push_back(std::move(*test));
  return tests;
}

std::vector<TestSource> tests_in_folder(const Path& folder) {
  std::vector<TestSource> standard = standard_tests(folder);
  if (!standard.empty() && !unpaired_input(folder, standard)) return standard;
  std::vector<TestSource> loose = tests_filling_folder(folder);
  if (loose.empty()) return standard;
  return loose;
}

std::vector<TestSource> pair_with_answers(const std::vector<Path>& files) {
  StandardAnswers standard_answers;
  std::vector<TestSource> tests;
  std::set<Path> answers;  // With those that are passed over: if 1.in has both 1.out and 1.ans, neither is an input.
  for (const Path& file : files) {
    std::vector<Path> candidates = loose_answers(file);
    if (const auto standard = standard_answers.find(file)) candidates.insert(candidates.begin(), *standard);
    answers.insert(candidates.begin(), candidates.end());
    tests.push_back({.input = file, .answer = first_existing(candidates)});
  }
  std::erase_if(tests, [&](const TestSource& test) { return answers.contains(*test.input); });
  return tests;
}

bool has_answer_name(const Path& file) {
  static const boost::regex kAnswerName{R"((.*[^a-z])?(out(put)?|ans(wer)?|expected)([^a-z].*)?|.*\.a)",
                                        boost::regex::icase};
  return boost::regex_match(file.filename().string(), kAnswerName);
}

void name_after_inputs(std::vector<TestSource>& tests) {
  std::set<std::string> taken;
  for (TestSource& test : tests) {
    const std::string stem = clean_name(test.input->stem().native());
    test.name = stem;
    for (int copy = 2; taken.contains(test.name); ++copy) test.name = stem + "-" + std::to_string(copy);
    taken.insert(test.name);
    test.sample = is_sample_name(test.name);
  }
}

std::optional<Path> unpaired_input(const Path& folder, const std::vector<TestSource>& tests) {
  std::set<Path> inputs;
  for (const TestSource& test : tests) inputs.insert(*test.input);
  for (const Path& file : entries_of(folder))
    if (extension_of(file) == ".in" && !inputs.contains(file)) return file;
  return {};
}

}  // namespace judge
