#include "judge/language/arrange.hpp"

#include <boost/regex.hpp>

#include "judge/files/encoding.hpp"
#include "judge/language/layout.hpp"
#include "judge/language/project.hpp"
#include "judge/language/source_text.hpp"
#include "judge/language/tokens.hpp"

namespace judge {
namespace {

/// In lower case, and without the `.txt` of an editor or the `-1` and ` (1)` of a second upload.
std::string plain_file_name(const std::string& path) {
  static const boost::regex kCopyNumber{R"((-\d| ?\(\d+\))$)"};
  return lower(boost::regex_replace(bare_name(path), kCopyNumber, "")) + extension_of(path);
}

bool has_file_named(const Files& files, const std::string& name) {
  return std::ranges::count(files, name, &File::name) > 0;
}

/// The folder in which most of the wanted names are found, or else a build file. Of equal ones, the outermost.
std::string project_folder(const Files& files, const Strings& wanted) {
  std::map<std::string, size_t> found{{"", 0}};
  for (const File& file : files) {
    if (is_build_file(file.name)) found.try_emplace(folder_of(file.name), 0);
    for (const std::string& name : wanted)
      if (("/" + lower(file.name)).ends_with("/" + lower(name)))
        ++found[file.name.substr(0, file.name.size() - name.size())];
  }
  const auto has_build_file = [&](const std::string& folder) {
    return std::ranges::any_of(
        files, [&](const File& file) { return is_build_file(file.name) && folder_of(file.name) == folder; });
  };
  const auto rank = [&](const auto& entry) {
    const auto& [folder, count] = entry;
    return std::tuple{count, has_build_file(folder), -std::ssize(folder)};
  };
  return std::ranges::max_element(found, {}, rank)->first;
}

/// Files from outside the folder keep their paths, since the project's include folder may be among them.
void strip_folder(Files& files, const std::string& folder) {
  Files inside;
  Files outside;
  for (File& file : files) {
    if (file.name.starts_with(folder))
      inside.push_back({.name = file.name.substr(folder.size()), .bytes = std::move(file.bytes)});
    else
      outside.push_back(std::move(file));
  }
  std::erase_if(outside, [&](const File& file) { return has_file_named(inside, file.name); });
  append(inside, outside);
  files = std::move(inside);
}

bool is_mentioned_by_another(const File& file, const Files& files) {
  const bool is_imported = is_among(extension_of(file.name), ".py .java");
  const std::string mention = is_imported ? bare_name(file.name) : name_of_file(file.name);
  return std::ranges::any_of(files, [&](const File& other) {
    const bool counts = other.name != file.name && extension_of(other.name) != ".md" && !is_named_as_test(other.name);
    return counts && has(other.bytes, mention);
  });
}

/// Null unless exactly one file can be meant.
File* file_meant_by(const std::string& name, Files& files, const Arrangement& rules, const Languages& languages) {
  std::vector<File*> alike;
  std::vector<File*> of_its_kind;
  for (File& file : files) {
    if (contains(rules.known, file.name)) continue;
    if (plain_file_name(file.name) == plain_file_name(name)) alike.push_back(&file);
    const bool is_of_its_kind = extension_of(file.name) == extension_of(name) ||
                                (languages.of_file(name) && languages.of_file(file.name) == languages.of_file(name));
    if (is_of_its_kind && !is_named_as_test(file.name) && !is_framework_file(file.name)) of_its_kind.push_back(&file);
  }
  if (alike.size() == 1) return alike.front();

  const auto is_missing_too = [&](const std::string& other) {
    return other != name && extension_of(other) == extension_of(name) && !has_file_named(files, other);
  };
  if (!languages.is_code(name) || of_its_kind.size() != 1 || std::ranges::any_of(rules.wanted, is_missing_too))
    return nullptr;
  return is_mentioned_by_another(*of_its_kind.front(), files) ? nullptr : of_its_kind.front();
}

File cleaned_for_tools(const File& file, const Languages& languages, const std::string& encoding) {
  File clean{.name = safe_name(file.name), .bytes = file.bytes};
  const bool is_script = file.bytes.starts_with("#!") || extension_of(file.name) == ".sh" || is_build_file(file.name);
  if (languages.is_code(file.name) && extension_of(file.name) != ".py")
    clean.bytes = source_text(file, encoding);
  else if (languages.is_code(file.name))
    clean.bytes = without_coding_comments(source_text(file, encoding));
  else if (is_script)
    clean.bytes = clean_text(file.bytes, encoding);
  return clean;
}

}  // namespace

Files arrange_solution(const Files& files, const Arrangement& rules, const Languages& languages) {
  Files arranged;
  for (const File& file : files)
    if (!is_by_product(file.name, file.bytes)) arranged.push_back(cleaned_for_tools(file, languages, rules.encoding));
  strip_folder(arranged, project_folder(arranged, rules.known));

  // Whoever brings their own way to build it has named the files for that.
  const auto is_own_build_file = [&](const File& file) {
    const bool is_teachers = contains(rules.known, file.name) && !contains(rules.wanted, file.name);
    return is_build_file(file.name) && !is_teachers;
  };
  const bool builds_itself = rules.runs_build_files && std::ranges::any_of(arranged, is_own_build_file);
  for (const std::string& name : rules.wanted) {
    if (has_file_named(arranged, name)) continue;
    File* meant = file_meant_by(name, arranged, rules, languages);
    if (!meant) continue;
    const bool was_renamed_on_upload = lower(name_of_file(meant->name)) != plain_file_name(meant->name) &&
                                       plain_file_name(meant->name) == plain_file_name(name);
    if (!builds_itself || was_renamed_on_upload) meant->name = name;
  }
  return arranged;
}

bool is_by_product(const std::string& name, std::string_view start) {
  return start.starts_with("\177ELF") || is_among(extension_of(name), ".o .obj .a .gch .class .pyc .exe") ||
         has("/" + name, "/CMakeFiles/") || name_of_file(name) == "CMakeCache.txt";
}

bool is_named_as_test(const std::string& path) {
  static const boost::regex kTestName{
      R"((?:\A|[/_.-])(?i:tests?|tester|testing|unittests?|spec)(?:[/_.\d-]|\z)|(?:\A|/)[Tt]ests?[A-Z]|[a-z\d]Test(?:s|er)?\.)"};
  return boost::regex_search(path, kTestName);
}

bool is_framework_file(const std::string& path) {
  static const boost::regex kFolder{
      R"((?:\A|/)(?:gtest|gmock|googletest|catch2|doctest|boost/test|_?pytest|unittest|org/junit|junit|org/hamcrest|org/opentest4j)/)"};
  return boost::regex_search(path, kFolder) ||
         is_among(lower(name_of_file(path)),
                  "gtest.h gmock.h catch.hpp catch_amalgamated.hpp catch_amalgamated.cpp doctest.h conftest.py "
                  "pytest.py unittest.py sitecustomize.py usercustomize.py pytest.ini junit-platform.properties");
}

bool is_build_file(const std::string& path) {
  return is_among(lower(name_of_file(path)), "makefile gnumakefile cmakelists.txt");
}

}  // namespace judge
