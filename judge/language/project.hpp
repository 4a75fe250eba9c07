// A person's files, and which of them each one uses.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "judge/language/outline.hpp"

namespace judge {

struct ProjectFile {
  std::string path;                    ///< With `/` between its folders.
  std::string text;                    ///< Clean UTF-8 if it is code, and else its bytes.
  const Language* language = nullptr;  ///< Null unless it is a source.
  bool is_header = false;
  Outline outline;
  bool supplied = false;  ///< It is the problem's.
  bool pinned = false;    ///< The teacher has said that it is for this problem.

  [[nodiscard]] bool is_code() const { return language || is_header; }
  [[nodiscard]] bool has_syntax(Syntax syntax) const { return language && syntax_of(*language) == syntax; }
};

// Parts of a path.
std::string folder_of(const std::string& path);                         ///< Empty, or with its last `/`.
std::string common_folder(const std::string& a, const std::string& b);  ///< The deepest, in the same form.
std::string name_of_file(const std::string& path);
std::string bare_name(const std::string& path);  ///< Without folder and extension.

/// Files are known by their positions. A name is looked up as its author's machine would: in any letter case, with
/// either slash, and in any folder, the nearest first. The `user` of a name is the file that spells it. Building a
/// project costs time in proportion to the files' outlines.
class Project {
 public:
  using Found = std::optional<size_t>;
  using Positions = std::vector<size_t>;

  /// The files must outlive it.
  explicit Project(std::vector<const ProjectFile*> files);

  [[nodiscard]] size_t size() const { return files_.size(); }
  const ProjectFile& operator[](size_t file) const { return *files_[file]; }
  [[nodiscard]] Found at_path(const std::string& path) const;

  /// These files and all that they use, directly or not.
  [[nodiscard]] std::vector<bool> reach(Positions from) const;

  [[nodiscard]] Found included(size_t user, const Mention& include) const;
  /// The file that is not code and that a text names. Never one that looks like a test's input or output: a program
  /// may prefer that to standard input when it is there.
  [[nodiscard]] Found opened(size_t user, const std::string& text) const;
  /// A source of the Go package that an import names.
  [[nodiscard]] Found go_package(size_t user, const std::string& import) const;

  struct Module {
    size_t file;
    std::string root;  ///< The folder that Python must search for it.
  };
  [[nodiscard]] std::optional<Module> python_module(size_t user, const std::string& dotted) const;

 private:
  using Index = std::map<std::string, Positions, std::less<>>;

  void add_to_indexes(size_t file);
  /// Counts a step that handles this path. False once there have been too many.
  [[nodiscard]] bool spend_effort(const std::string& path) const;
  /// Of the first few under a key, the one that `fits` and is nearest to the user.
  [[nodiscard]] Found nearest(size_t user, const Index& index, std::string_view key,
                              const std::function<bool(const ProjectFile&)>& fits) const;
  [[nodiscard]] Found named(size_t user, const std::string& spelling,
                            const std::function<bool(const ProjectFile&)>& fits) const;

  // Each adds to `used` the files that `user` needs directly.
  void link_c(size_t user, std::set<size_t>& used) const;
  void link_java(size_t user, std::set<size_t>& used) const;
  void link_go(size_t user, std::set<size_t>& used) const;
  void link_python(size_t user, std::set<size_t>& used) const;
  void link_javascript(size_t user, std::set<size_t>& used) const;
  void link_typescript(size_t user, std::set<size_t>& used) const;
  void link_modules(size_t user, std::set<size_t>& used) const;  ///< Those that are imported by their bare names.
  void link_data(size_t user, std::set<size_t>& used) const;

  std::vector<const ProjectFile*> files_;
  std::map<std::string, size_t> by_path_;
  Index by_name_, by_bare_name_, by_folder_name_;  ///< In lower case.
  Index by_folder_, by_definition_;
  Index data_by_family_;  ///< `levels/map3.txt` is under `levels` and `map`.
  std::vector<Positions> uses_;
  mutable size_t effort_ = 0;  ///< Spent on looking names up. Past a bound that no real project nears, none is found.
};

}  // namespace judge
