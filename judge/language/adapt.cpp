#include "judge/language/adapt.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>

#include "judge/model/unicode.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

/// What Visual Studio's template for a console program includes.
const Files& visual_studio_headers() {
  static const Files kHeaders{{.name = "sdkddkver.h"}, {.name = "tchar.h", .bytes = R"(#pragma once
#define _tmain main
#define _T(text) text
typedef char _TCHAR;
typedef char TCHAR;
)"}};
  return kHeaders;
}

/// Starts a Python program with the folders on its path that an IDE or `python -m` would have put there.
constexpr const char* kPythonStarter = R"(import os, runpy, sys
folders = [os.path.abspath(folder) for folder in {}]
sys.path[:] = folders[:1] + sys.path[1:] + folders[1:]
runpy.{}(*{}, run_name="__main__")
)";

/// Kotlin has had these since 1.6, and Debian's is 1.3.
constexpr const char* kKotlinReadln = R"(
private fun readln(): String = readLine() ?: throw RuntimeException("EOF has already been reached")
private fun readlnOrNull(): String? = readLine()
)";

/// The class that Kotlin makes of a file's functions: `Two_sumKt` for `two-sum.kt`.
std::string kotlin_class_of(const std::string& file) {
  std::string name = bare_name(file);
  std::ranges::replace_if(name, [](char c) { return is_ascii_byte(c) && !is_letter(c) && !is_digit(c); }, '_');
  if (name.empty() || is_digit(name.front())) name.insert(0, "_");
  if (name.front() >= 'a' && name.front() <= 'z') name.front() = static_cast<char>(name.front() - 'a' + 'A');
  return name + "Kt";
}

std::string path_from(const std::string& user, const std::string& target) {
  return Path{"/" + target}.lexically_relative("/" + folder_of(user));
}

bool fits_in_quotes(const std::string& name) { return name.find_first_of("\"'\\{}") == std::string::npos; }

/// Whether a normalised path can be the name of a second copy of a data file.
bool is_usable_alias(const std::string& name) {
  constexpr size_t kLongestAlias = 200;
  constexpr int kMostFolders = 12;
  const bool is_too_long = name.size() > kLongestAlias || std::ranges::count(name, '/') > kMostFolders;
  const bool leads_outside = name.starts_with("..") || name.starts_with('/');
  return !is_too_long && !leads_outside && !name.ends_with('/') && printable(name) == name;
}

class Adapter {
 public:
  Adapter(const Staging& staging, Layout& layout)
      : staging_{staging}, project_{staging.project}, names_{staging.names}, layout_{layout} {}

  void run() {
    for (size_t file = 0; file < project_.size(); ++file) {
      if (!is_staged(file)) continue;
      staged_.push_back(file);
      if (staging_.choice.needs[file] == Need::Code) code_.push_back(file);
    }
    for (const size_t file : staged_) stage_data(file);
    for (const size_t file : code_)
      if (!project_[file].supplied) follow_texts(file);
    adapt_sources();
    adapt_start();
    for (const size_t file : staged_) layout_.files.push_back({.name = names_[file], .bytes = edited(file)});
    append(layout_.files, added_);
  }

 private:
  struct Edit {
    size_t replaced_size = 0;
    std::string text;
  };

  [[nodiscard]] bool is_staged(size_t file) const { return !names_[file].empty(); }

  void adapt_sources() {
    if (staging_.language.syntax == Syntax::C)
      adapt_c();
    else if (staging_.language.family == "go")
      adapt_go();
    else
      for (const size_t file : code_) layout_.sources.push_back(names_[file]);
  }

  void adapt_start() {
    const Project::Positions& starts = staging_.choice.starts;
    const Language& language = staging_.language;
    if (is_bundled(language, "typescript") && !layout_.main.empty())
      layout_.main = Path{layout_.main}.replace_extension(".js");
    if (is_bundled(language, "csharp")) adapt_csharp();
    if (is_bundled(language, "kotlin") && starts.empty() && layout_.error.empty())
      layout_.error = "no file has a `fun main()` to start the program";
    if (starts.size() != 1 || !is_staged(starts.front())) return;
    if (is_bundled(language, "kotlin")) adapt_kotlin(starts.front());
    if (is_bundled(language, "haskell")) adapt_haskell(starts.front());
    if (language.syntax == Syntax::Python) adapt_python(starts.front());
    if (language.family == "rust") adapt_rust(starts.front());
    if (language.family == "pascal") adapt_pascal();
  }

  void replace(size_t file, const Mention& mention, std::string text) {
    edits_[file][mention.at] = {.replaced_size = mention.size, .text = std::move(text)};
  }

  std::string edited(size_t file) {
    const std::string& text = project_[file].text;
    const bool is_own_data = !project_[file].is_code() && !project_[file].supplied;
    // A program on Windows reads CR LF from a text file as LF.
    if (is_own_data && is_among(extension_of(names_[file]), ".txt .csv .tsv"))
      return is_binary(text) ? text : replace_all(text, "\r\n", "\n");
    std::string result;
    size_t done = 0;
    for (const auto& [at, edit] : edits_[file]) {
      if (at < done) continue;
      result.append(text, done, at - done).append(edit.text);
      done = at + edit.replaced_size;
    }
    return result.append(text, done);
  }

  /// Returns whether the name was free.
  bool add_file(const std::string& name, const std::function<std::string()>& bytes) {
    const auto clashes = [&](const std::string& other) { return !other.empty() && paths_clash(name, other); };
    const bool is_taken = std::ranges::any_of(names_, clashes) || std::ranges::any_of(staging_.reserved, clashes) ||
                          std::ranges::any_of(added_, clashes, &File::name);
    if (is_taken) return false;
    added_.push_back({.name = name, .bytes = bytes()});
    return true;
  }

  void add_argument(const Strings& words) {
    if (std::ranges::search(layout_.arguments, words).empty()) append(layout_.arguments, words);
  }

  void stage_data(size_t file) {
    if (project_[file].is_code() || staging_.choice.needs[file] != Need::Data) return;
    layout_.data.push_back(names_[file]);
    // IDEs start a program in the project's folder, or in that of its source.
    const auto& starts = staging_.choice.starts;
    const std::string folder = starts.empty() ? "" : folder_of(project_[starts.front()].path);
    if (!folder.empty() && names_[file].starts_with(folder)) add_alias(file, names_[file].substr(folder.size()));
  }

  /// Adds a copy of a data file, under another path by which the program may open it.
  void add_alias(size_t file, const std::string& spelling) {
    constexpr size_t kMostAliases = 6;
    const std::string name = Path{spelling}.lexically_normal();
    Outline::Names& tried = aliases_[file];
    if (!is_usable_alias(name) || tried.size() >= kMostAliases || tried.contains(name)) return;
    tried.insert(name);
    if (staging_.language.syntax == Syntax::Java && name.starts_with(kClassFolder)) {
      layout_.resources.push_back({.name = name, .bytes = edited(file)});
      return;
    }
    const bool added = add_file(name, [&] { return edited(file); });
    if (added) layout_.data.push_back(name);
  }

  /// Puts each data file where a text of the source looks for it.
  void follow_texts(size_t user) {
    const ProjectFile& source = project_[user];
    const bool by_class_path = source.has_syntax(Syntax::Java) && has(source.text, "getResource");
    const bool by_own_folder = has(source.text, "__file__") || has(source.text, "__dirname");
    for (const Mention& text : source.outline.texts) {
      const Project::Found file = project_.opened(user, text.name);
      if (!file || !is_staged(*file)) continue;
      const bool is_outside = text.name.starts_with('/') || text.name.starts_with("..");
      if (by_class_path) {
        add_alias(*file, kClassFolder + text.name);
        add_alias(*file,
                  fmt::format("{}{}/{}", kClassFolder, replace_all(source.outline.package, ".", "/"), text.name));
      }
      if (by_own_folder) add_alias(*file, folder_of(names_[user]) + text.name);
      if (!is_outside)
        add_alias(*file, text.name);
      else if (!by_class_path && !by_own_folder && fits_in_quotes(names_[*file]))
        replace(user, text, names_[*file]);
    }
  }

  void follow_system_include(size_t user, const Mention& include) {
    const std::string plain = lower(replace_all(include.name, "\\", "/"));
    const auto header = std::ranges::find(visual_studio_headers(), plain, &File::name);
    const bool is_visual_studios = header != visual_studio_headers().end();
    if (is_visual_studios) add_file(plain, [&] { return header->bytes; });
    if (is_visual_studios || is_standard_header(plain)) replace(user, include, plain);
  }

  void follow_include(size_t user, const Mention& include, size_t file) {
    const std::string& name = names_[file];
    if (include.name == name) return;
    if (!include.angled) {
      if (const std::string path = path_from(names_[user], name); fits_in_quotes(path)) replace(user, include, path);
    } else if (name.ends_with("/" + include.name)) {
      add_argument({"-idirafter", name.substr(0, name.size() - include.name.size())});
    }
  }

  /// The files that the compiler comes to by way of the includes that count.
  [[nodiscard]] std::set<size_t> included_by(const std::function<bool(size_t, const Mention&)>& counts) const {
    std::set<size_t> included;
    Project::Positions users;
    std::ranges::copy_if(code_, std::back_inserter(users), [&](size_t file) { return project_[file].language; });
    while (!users.empty()) {
      const size_t user = users.back();
      users.pop_back();
      for (const Mention& include : project_[user].outline.imports) {
        if (include.dead) continue;
        const Project::Found file = project_.included(user, include);
        if (!file || !is_staged(*file) || !counts(user, include)) continue;
        const bool is_new = included.insert(*file).second;
        if (is_new) users.push_back(*file);
      }
    }
    return included;
  }

  /// The files that are compiled as parts of others, and so must not be compiled again.
  [[nodiscard]] std::set<size_t> included_files() const {
    std::set<size_t> included = included_by([](size_t, const Mention&) { return true; });
    // Conditions are only guessed at, and a student must not get rid of a supplied source by one.
    const std::set<size_t> surely = included_by(
        [&](size_t user, const Mention& include) { return project_[user].supplied || !include.conditional; });
    std::erase_if(included, [&](size_t file) { return project_[file].supplied && !surely.contains(file); });
    return included;
  }

  void follow_includes(size_t user) {
    for (const Mention& include : project_[user].outline.imports) {
      const Project::Found file = project_.included(user, include);
      if (file && is_staged(*file))
        follow_include(user, include, *file);
      else
        follow_system_include(user, include);
    }
  }

  void adapt_c() {
    const std::set<size_t> included = included_files();
    bool redefines_main = false;
    bool has_c_linkage = false;
    for (const size_t user : code_) {
      redefines_main |= has(project_[user].text, "define main");
      has_c_linkage |= project_[user].outline.has_c_linkage;
      follow_includes(user);
    }
    const Project::Positions& starts = staging_.choice.starts;
    for (const size_t file : code_) {
      const bool is_start = contains(starts, file);
      const bool is_included = included.contains(file);
      const bool keeps_main = starts.empty() || is_start || (redefines_main && is_included);
      if (!keeps_main) rename_main(file);
      if (project_[file].language && (is_start || !is_included)) add_c_source(names_[file], has_c_linkage);
    }
  }

  void rename_main(size_t file) {
    if (!project_[file].outline.has_main) return;
    for (const Mention& main : project_[file].outline.mains) replace(file, main, fmt::format("unused_main_{}", file));
  }

  /// g++ takes a .c file for C++, which suits a program that was built that way, but not one that says `extern "C"`.
  void add_c_source(const std::string& name, bool has_c_linkage) {
    if (has_c_linkage && staging_.language.family == "cpp" && name.ends_with(".c"))
      append(layout_.arguments, {"-x", "c", name, "-x", "none"});
    else
      layout_.sources.push_back(name);
  }

  /// Without modules, Go finds a package of the program's own by a relative path.
  void adapt_go() {
    const auto& starts = staging_.choice.starts;
    for (const size_t user : code_) {
      if (starts.empty() || folder_of(names_[user]) == folder_of(names_[starts.front()]))
        layout_.sources.push_back(names_[user]);
      for (const Mention& import : project_[user].outline.imports)
        if (const Project::Found file = project_.go_package(user, import.name)) {
          const std::string folder = Path{path_from(names_[user], names_[*file])}.parent_path();
          replace(user, import, folder.starts_with("..") ? folder : "./" + folder);
        }
    }
  }

  void adapt_python(size_t start) {
    const std::string own_folder = folder_of(names_[start]);
    std::set<std::string> roots;
    bool is_relative = false;
    for (const size_t user : code_)
      for (const Mention& import : project_[user].outline.imports) {
        const auto module = project_.python_module(user, import.name);
        if (!module || (import.name.starts_with('.') && user != start)) continue;
        is_relative |= import.name.starts_with('.');
        if (module->root != own_folder) roots.insert(module->root);
      }
    if (roots.empty()) return;

    // The first folder comes before the standard library, and the others hide nothing of it.
    const auto above =
        std::ranges::find_if(roots, [&](const std::string& root) { return own_folder.starts_with(root); });
    const bool in_package = above != roots.end() && (is_relative || project_.at_path(own_folder + "__init__.py"));
    Strings folders{in_package ? *above : own_folder, own_folder};
    folders.insert(folders.end(), roots.begin(), roots.end());
    const std::string module =
        replace_all((own_folder + bare_name(names_[start])).substr(folders.front().size()), "/", ".");
    const char* runner = is_relative ? "run_module" : "run_path";
    const Strings arguments{is_relative ? module : names_[start]};
    const bool added = add_file(
        "__start__.py", [&] { return fmt::format(kPythonStarter, to_json(folders), runner, to_json(arguments)); });
    if (added) layout_.main = "__start__.py";
  }

  /// Cargo would build lib.rs as a crate with the package's name. Here it is a module of that name.
  void adapt_rust(size_t start) {
    static const boost::regex kPackageName{R"re(^name *= *"([\w-]{1,64})")re"};
    const auto manifest =
        std::ranges::find_if(staged_, [&](size_t file) { return name_of_file(names_[file]) == "Cargo.toml"; });
    const ProjectFile& source = project_[start];
    if (manifest == staged_.end() || !project_.at_path(folder_of(source.path) + "lib.rs")) return;
    boost::smatch match;
    if (!boost::regex_search(project_[*manifest].text, match, kPackageName)) return;
    const std::string crate = replace_all(match.str(1), "-", "_");
    const bool has_such_module = std::ranges::count(source.outline.imports, crate, &Mention::name) > 0;
    if (has(source.text, crate + "::") && !has_such_module)
      replace(start, {.at = source.text.size()},
              fmt::format("\n#[path = \"lib.rs\"] mod {0}; #[allow(unused)] use {0}::*;\n", crate));
  }

  /// Unlike .NET, Mono would start the output with that encoding's byte order mark.
  void adapt_csharp() {
    static const boost::regex kEncoding{R"(OutputEncoding *= *((?:System\.)?(?:Text\.)?Encoding\.(?:UTF8|Unicode))\b)"};
    for (const size_t file : code_) {
      const std::string& text = project_[file].text;
      for (boost::sregex_iterator found{text.begin(), text.end(), kEncoding}, end; found != end; ++found)
        replace(file, {.at = static_cast<size_t>(found->position(1)), .size = static_cast<size_t>(found->length(1))},
                "new System.Text.UTF8Encoding(false)");
    }
  }

  void adapt_kotlin(size_t start) {
    const Outline& outline = project_[start].outline;
    const std::string name = outline.main_class.empty() ? kotlin_class_of(names_[start]) : outline.main_class;
    layout_.main = outline.package.empty() ? name : outline.package + "." + name;
    const bool has_own_readln =
        std::ranges::any_of(code_, [&](size_t file) { return has(project_[file].text, "fun readln"); });
    for (const size_t file : code_)
      if (const std::string& text = project_[file].text; has(text, "readln") && !has_own_readln)
        replace(file, {.at = text.size()}, kKotlinReadln);
  }

  void adapt_haskell(size_t start) {
    const std::string& module = project_[start].outline.main_class;
    if (!module.empty() && module != "Main") add_argument({"-main-is", module});
  }

  void adapt_pascal() {
    for (const size_t file : code_) {
      const std::string folder = folder_of(names_[file]);
      if (folder.empty()) continue;
      add_argument({"-FE."});          // The program goes into the top folder.
      add_argument({"-Fu" + folder});  // Units are looked for here.
    }
  }

  const Staging& staging_;
  const Project& project_;
  const Strings& names_;
  Layout& layout_;
  Project::Positions staged_, code_;
  std::map<size_t, std::map<size_t, Edit>> edits_;  ///< By file and offset.
  std::map<size_t, Outline::Names> aliases_;
  Files added_;
};

}  // namespace

void adapt(const Staging& staging, Layout& layout) { Adapter{staging, layout}.run(); }

bool paths_clash(const std::string& a, const std::string& b) {
  const auto is_below = [](const std::string& path, const std::string& folder) {
    return path.size() > folder.size() && path.starts_with(folder) && path[folder.size()] == '/';
  };
  return a == b || is_below(a, b) || is_below(b, a);
}

bool is_standard_header(const std::string& name) {
  return is_among(name,
                  "assert.h complex.h ctype.h errno.h error.h features.h float.h inttypes.h limits.h locale.h malloc.h "
                  "math.h memory.h sched.h signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h string.h "
                  "strings.h time.h unistd.h wchar.h sys/time.h sys/types.h bits/stdc++.h algorithm array bitset "
                  "cassert cctype climits cmath cstdio cstdlib cstring ctime deque fstream functional iomanip iostream "
                  "limits list map memory numeric queue set sstream stack string unordered_map unordered_set utility "
                  "vector");
}

}  // namespace judge
