#include "judge/classroom/downloads/wanted_files.hpp"

#include "judge/classroom/downloads/clutter.hpp"
#include "judge/language/arrange.hpp"
#include "judge/language/project.hpp"
#include "judge/language/tokens.hpp"

namespace judge {
namespace {

/// `stack-1` and `stack (2)` are `stack`.
std::string_view stem_of_first_copy(std::string_view stem) {
  const size_t size = stem.size();
  if (size > 2 && stem[size - 2] == '-' && is_digit(stem.back())) return stem.substr(0, size - 2);
  if (stem.ends_with(')')) return trim(stem.substr(0, stem.rfind('(')));
  return stem;
}

std::string comparable_file_name(const std::string& path) {
  constexpr std::string_view kEditorsEnding = ".txt";
  std::string name = lower(name_of_file(path));
  if (name.ends_with(kEditorsEnding) && std::ranges::count(name, '.') > 1)
    name.resize(name.size() - kEditorsEnding.size());
  const size_t dot = std::min(name.rfind('.'), name.size());
  return std::string{stem_of_first_copy(name.substr(0, dot))} + name.substr(dot);
}

Strings normal_names(Strings names) {
  for (std::string& name : names) name = Path{name}.lexically_normal();
  return names;
}

}  // namespace

Strings WantedFiles::all() const {
  Strings names = answers ? answers->wanted() : solution_files;
  append(names, required);
  return names;
}

bool WantedFiles::is_answer(const std::string& path) const {
  return answers && answers->meant_by(path) && !is_clutter(split(path, '/'));
}

bool WantedFiles::may_include(const std::string& path) const {
  if (answers) return is_answer(path);
  return std::ranges::any_of(all(), [&](const std::string& name) {
    if (!could_be_called(name, path)) return false;
    const std::string folder = folder_that_has(name, path).value_or(folder_of(path));
    return !is_clutter(split(folder, '/'));
  });
}

Strings WantedFiles::sources(const Languages& languages) const {
  Strings code;
  Strings others;
  for (const std::string& name : solution_files) {
    if (is_any_code(name, languages))
      code.push_back(name);
    else if (!is_document(name))
      others.push_back(name);
  }
  return code.empty() ? others : code;
}

bool WantedFiles::is_work(const std::string& path, const Languages& languages) const {
  if (answers) return is_answer(path);
  if (is_any_code(path, languages)) return true;
  const auto could_be_it = [&](const std::string& name) { return could_be_called(name, path); };
  return std::ranges::any_of(solution_files, could_be_it) && std::ranges::any_of(sources(languages), could_be_it);
}

std::optional<WantedFiles> wanted_files_of(const ProblemSummary& problem) {
  if (problem.output_only) return WantedFiles{.answers = AnswerFiles{problem.solution_files}};
  if (!problem.whole_folder) return {};
  return WantedFiles{.solution_files = normal_names(problem.solution_files),
                     .required = normal_names(problem.required)};
}

std::optional<std::string> folder_that_has(const std::string& name, const std::string& path) {
  std::string folder = folder_of(path);
  for (auto depth = std::ranges::count(name, '/'); depth > 0; --depth) {
    if (folder.empty()) return {};
    folder.pop_back();
    folder = folder_of(folder);
  }
  if (!matches(lower(name), lower(path.substr(folder.size())))) return {};
  return folder;
}

bool could_be_called(const std::string& name, const std::string& path) {
  return comparable_file_name(name) == comparable_file_name(path) || folder_that_has(name, path).has_value();
}

bool is_any_code(const std::string& path, const Languages& languages) {
  constexpr std::string_view kOtherCode =
      ".sh .bash .zsh .awk .sed .pl .pm .rb .php .lua .tcl .r .m .jl .sql .s .asm .inc .ipp .cppm .cu .l .y .cs .fs "
      ".kt .scala .groovy .swift .dart .ts .tsx .jsx .mjs .cjs .hs .ml .mli .sml .rkt .scm .lisp .clj .erl .ex .exs "
      ".zig .nim .f .f90 .adb .ads .v .sv .vhd .vhdl";
  return languages.is_code(path) || is_among(extension_of(path), kOtherCode);
}

bool is_part_of_build(const std::string& path) {
  return is_build_file(path) || is_among(extension_of(path), ".mk .mak .cmake .gradle") ||
         is_among(lower(name_of_file(path)),
                  "pom.xml build.xml build.gradle.kts cargo.toml go.mod package.json pyproject.toml meson.build");
}

bool is_document(const std::string& path) {
  return lower(name_of_file(path)).starts_with("readme") ||
         is_among(extension_of(path),
                  ".md .pdf .doc .docx .odt .rtf .pages .ppt .pptx .png .jpg .jpeg .gif .heic .mp4 .mov");
}

}  // namespace judge
