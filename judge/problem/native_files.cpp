// The names under which the files that problem.yaml lists reach a compiler.
//
// A folder stands for the files in it, and a file goes by its last name: lib/add.h is add.h. Where the code says
// lib/add.h, that must work too. Headers and data can simply lie in both places. A source cannot, as it would be
// compiled twice, so it moves only if the code imports or includes something through its folder.
#include "judge/files/confinement.hpp"
#include "judge/problem/native.hpp"

namespace judge {
namespace {

/// One item of the list.
struct ListedFiles {
  Path folder;  ///< The last name of the folder that it is, or lies in. Empty for a file beside problem.yaml.
  bool is_folder = false;
  std::vector<SourceFile> files;
};

ListedFiles listed_files(const Yaml& item, const Path& problem) {
  const Path written = replace_all(item.text(), "\\", "/");
  const Path path = problem / written;
  Confinement::check(path);
  if (!fs::exists(path)) {
    Strings names;
    for (const Path& entry : entries_of(path.parent_path())) names.push_back(entry.filename());
    item.fail("there is no file `" + item.text() + "`; " + suggest(path.filename().native(), names));
  }
  const bool is_folder = fs::is_directory(path);
  const Path as_prefix = is_folder ? written / "" : written;
  Path folder = as_prefix.lexically_normal().parent_path().filename();
  if (folder == "." || folder == "..") folder.clear();
  return {.folder = folder, .is_folder = is_folder, .files = source_files(path)};
}

Strings lines_of_code(const std::vector<ListedFiles>& all, const Languages& languages) {
  Strings lines;
  for (const ListedFiles& item : all)
    for (const SourceFile& file : item.files)
      if (languages.is_code(file.name))
        for (const std::string& line : lines_of(read_text(file.path, kMaxProgramFileSize)))
          lines.push_back(replace_all(std::string{trim(line)}, "\\", "/"));
  return lines;
}

/// Like lib/add for add.py in lib/.
std::string module_path_of(const SourceFile& file, const ListedFiles& item) {
  return (item.folder / file.name).replace_extension();
}

/// Like `#include "lib/add.h"`.
bool includes_through_folder(const std::string& line, const ListedFiles& item) {
  const auto is_named = [&](const SourceFile& file) { return has(line, (item.folder / file.name).native()); };
  return has(line, "include") && std::ranges::any_of(item.files, is_named);
}

/// Like `require("./lib/add")`, or `import add from "./lib/add.js"`.
bool has_relative_module_path(const std::string& line, const ListedFiles& item) {
  return std::ranges::any_of(item.files,
                             [&](const SourceFile& file) { return has(line, "./" + module_path_of(file, item)); });
}

/// Like `import lib.add`.
bool has_dotted_module_name(const Strings& words, const ListedFiles& item) {
  return std::ranges::any_of(item.files, [&](const SourceFile& file) {
    return contains(words, replace_all(module_path_of(file, item), "/", "."));
  });
}

bool imports_through_folder(const std::string& line, const ListedFiles& item) {
  if (line.starts_with('#')) return includes_through_folder(line, item);
  const Strings words = words_of(replace_all(line, ",", " "));
  const bool is_import = words.size() >= 2 && (words[0] == "import" || words[0] == "from");
  if (!is_import) return has(line, "require(") && has_relative_module_path(line, item);

  const auto has_file = [&](const std::string& name) {
    return std::ranges::find(item.files, name, &SourceFile::name) != item.files.end();
  };
  const std::string& imported = words[1];
  const bool names_the_folder = imported == item.folder.native() && !has_file(imported + ".py");
  if (!names_the_folder) return has_dotted_module_name(words, item) || has_relative_module_path(line, item);
  constexpr size_t kMemberWord = 3;  // The `add` of `from lib import add`.
  return has_file("__init__.py") || (words.size() > kMemberWord && has_file(words[kMemberWord] + ".py"));
}

bool is_mentioned(const Path& name, const Strings& code) {
  return std::ranges::any_of(code, [&](const std::string& line) { return has(line, name.native()); });
}

}  // namespace

std::vector<SourceFile> read_listed_files(const Yaml& yaml, const Path& folder, const Languages& languages,
                                          const ProgramSource* solution) {
  std::vector<ListedFiles> all;
  for (const Yaml& item : yaml.items()) all.push_back(listed_files(item, folder));
  Strings code;
  if (std::ranges::any_of(all, [](const ListedFiles& item) { return !item.folder.empty(); })) {
    code = lines_of_code(all, languages);
    if (solution) append(code, lines_of_code({{.files = solution->files}}, languages));
  }

  std::vector<SourceFile> files;
  std::vector<SourceFile> copies;  // Of headers and data, in their folders.
  for (const ListedFiles& item : all) {
    const bool imported = !item.folder.empty() && std::ranges::any_of(code, [&](const std::string& line) {
      return imports_through_folder(line, item);
    });
    for (const SourceFile& file : item.files) {
      const SourceFile in_folder{.name = item.folder / file.name, .path = file.path};
      const bool is_source = languages.of_file(file.name) != nullptr;
      files.push_back(is_source && imported ? in_folder : file);
      if (is_source || item.folder.empty()) continue;
      // What students' code will ask for cannot be known.
      const bool is_supplied_folder = solution != nullptr && item.is_folder;
      if (imported || is_supplied_folder || is_mentioned(in_folder.name, code)) copies.push_back(in_folder);
    }
  }
  const auto clashes_with_a_file = [&](const SourceFile& copy) {
    return std::ranges::any_of(files, [&](const SourceFile& file) {
      return file.name == copy.name || copy.name.starts_with(file.name + "/");
    });
  };
  std::erase_if(copies, clashes_with_a_file);
  append(files, copies);
  return files;
}

}  // namespace judge
