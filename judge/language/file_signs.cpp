#include "judge/language/file_signs.hpp"

#include <boost/regex.hpp>

namespace judge {
namespace {

/// `AppTest2` has `app` and `test`; `contest` has only itself.
Strings words_in_name(const std::string& name) {
  const auto is_capital = [&](size_t at) { return name[at] >= 'A' && name[at] <= 'Z'; };
  std::string spaced;
  for (size_t i = 0; i < name.size(); ++i) {
    const bool follows_capital = i > 0 && is_capital(i - 1);
    const bool is_last_capital = i + 1 < name.size() && !is_capital(i + 1);  // As the T of `IOTest`.
    if (is_capital(i) && (!follows_capital || is_last_capital)) spaced += ' ';
    spaced += is_letter(name[i]) ? name[i] : ' ';
  }
  return words_of(lower(spaced));
}

bool has_word_of(const std::string& name, std::string_view list) {
  return std::ranges::any_of(words_in_name(name), [&](const std::string& word) { return is_among(word, list); });
}

/// In lower case, and without ASCII's punctuation and spaces.
std::string letters_of_name(std::string name) {
  std::erase_if(name, [](char c) { return is_ascii_byte(c) && !is_letter(c) && !is_digit(c); });
  return lower(name);
}

}  // namespace

bool is_named_as_version(const ProjectFile& file, const std::string& problem) {
  constexpr size_t kLongestName = 200;
  static const boost::regex kNumber{R"(\(\d+\))"};
  static const boost::regex kMarks{
      R"((?:(?:final|new|fix|fixed|copy|copyof|v\d|version|updated|latest|corrected|kopie|copie|copia|副本)\d*+)+)"};
  std::string name =
      letters_of_name(boost::regex_replace(bare_name(file.path).substr(0, kLongestName), kNumber, "copy"));
  const std::string wanted = letters_of_name(problem);
  const size_t at = name.find(wanted);
  if (wanted.empty() || at == std::string::npos) return false;
  name.erase(at, wanted.size());
  return boost::regex_match(name, kMarks);
}

bool is_in_backup_folder(const ProjectFile& file, const std::string& problem) {
  const auto is_old = [](const std::string& word) { return is_among(word, "old older backup backups bak previous"); };
  const auto is_old_or_filler = [&](const std::string& word) {
    return is_old(word) || is_among(word, "v version versions code files src");
  };
  return std::ranges::any_of(split(folder_of(file.path), '/'), [&](const std::string& folder) {
    if (letters_of_name(folder) == letters_of_name(problem)) return false;
    const Strings words = words_in_name(folder);
    return std::ranges::any_of(words, is_old) && std::ranges::all_of(words, is_old_or_filler);
  });
}

bool may_open_files(const ProjectFile& file) {
  return std::ranges::any_of(std::array{"open(", "Open(", "ifstream", "File", "read_text"},
                             [&](const char* sign) { return has(file.text, sign); });
}

bool can_start_program(const ProjectFile& file) {
  return file.language && file.outline.has_main && bare_name(file.path) != "__init__";
}

bool is_called_main(const ProjectFile& file) { return is_among(lower(bare_name(file.path)), "main __main__"); }
bool was_notebook(const ProjectFile& file) { return has(lower(name_of_file(file.path)), ".ipynb"); }

TestEvidence test_evidence_of(const ProjectFile& file, const std::string& folders) {
  constexpr std::string_view kTestWords = "test tests tester testing unittest unittests spec";
  if (!file.is_code() || file.supplied) return TestEvidence::None;
  const Outline& outline = file.outline;
  const std::string name = bare_name(file.path);
  const bool named_as_test = has_word_of(name, kTestWords) || has_word_of(folders, kTestWords);
  if (outline.uses_test_framework && (named_as_test || !outline.reads_input)) return TestEvidence::ByFramework;
  if (outline.reads_input) return TestEvidence::None;
  if (named_as_test) return TestEvidence::ByName;
  const bool looks_like_demo = outline.greets || outline.asserts || was_notebook(file) ||
                               has_word_of(name, "demo example scratch bench benchmark check debug") ||
                               has_word_of(folders, "examples benches benchmarks docs");
  return outline.has_main && looks_like_demo ? TestEvidence::Weak : TestEvidence::None;
}

bool is_named_after(const ProjectFile& file, const std::string& problem) {
  return !problem.empty() && letters_of_name(bare_name(file.path)) == letters_of_name(problem);
}

bool looks_like_a_test(const ProjectFile& file) {
  const std::string folder = folder_of(file.path);
  const bool in_tests = has("/" + lower(folder), "/test/") || has("/" + lower(folder), "/tests/");
  return test_evidence_of(file, in_tests ? "test" : "") != TestEvidence::None;
}

}  // namespace judge
