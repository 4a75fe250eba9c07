#include "judge/language/project.hpp"

#include <span>

#include "judge/language/adapt.hpp"

namespace judge {
namespace {

/// No real project has more files of one name, and a hand-in that has must not take long.
constexpr size_t kMostNamesakes = 16;

/// How far a file is from one that names it. The members count in this order.
struct NamesakeDistance {
  bool is_own = false;  ///< A supplied file wins.
  size_t way_up = 0;    ///< The length of the user's path below the folder that both are in.
  size_t length = 0;    ///< Of its path, so that `calc.c` wins over `calc - Copy.c` and `old/calc.c`.

  auto operator<=>(const NamesakeDistance&) const = default;
};

std::span<const size_t> listed_under(const auto& index, std::string_view key, size_t most = SIZE_MAX) {
  const auto found = index.find(key);
  if (found == index.end()) return {};
  return std::span{found->second}.first(std::min(found->second.size(), most));
}

std::string with_slashes(const std::string& spelling) { return replace_all(spelling, "\\", "/"); }
std::string joined_path(const std::string& folder, const std::string& relative) {
  return Path{folder + relative}.lexically_normal();
}
std::string folder_above(const std::string& folder) { return folder_of(folder.substr(0, folder.size() - 1)); }
std::string name_of_folder(const std::string& path) {
  const std::string folder = folder_of(path);
  return name_of_file(folder.substr(0, folder.size() - 1));
}
bool ends_in_path(const std::string& path, const std::string& tail) {
  return path == tail || path.ends_with("/" + tail);
}

bool accepts_any_file(const ProjectFile& /*file*/) { return true; }

std::string without_number(const std::string& name) {
  return name.substr(0, name.find_last_not_of("0123456789_-") + 1);
}

bool looks_like_test_data(const std::string& path) {
  return is_among(extension_of(path), ".in .inp .out .ans") ||
         is_among(without_number(lower(bare_name(path))), "in inp input stdin out output test sample");
}

bool is_standard_go_package(const std::string& import) {
  return !has(import, "/") || is_among(import.substr(0, import.find('/')),
                                       "container crypto encoding go hash index io log math net os path regexp runtime "
                                       "sync testing text time unicode");
}

}  // namespace

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }
std::string common_folder(const std::string& a, const std::string& b) {
  const std::string common_start{a.begin(), std::ranges::mismatch(a, b).in1};
  return folder_of(common_start);
}
std::string name_of_file(const std::string& path) { return path.substr(path.rfind('/') + 1); }
std::string bare_name(const std::string& path) {
  std::string name = name_of_file(path);
  name = name.substr(0, lower(name).rfind(lower(extension_of(name))));
  return name.ends_with(".ipynb") ? name.substr(0, name.rfind('.')) : name;
}

Project::Project(std::vector<const ProjectFile*> files) : files_{std::move(files)} {
  for (size_t file = 0; file < size(); ++file) add_to_indexes(file);
  uses_.reserve(size());
  for (size_t user = 0; user < size(); ++user) {
    const ProjectFile& file = *files_[user];
    std::set<size_t> used;
    if (file.is_header || file.has_syntax(Syntax::C))
      link_c(user, used);
    else if (file.has_syntax(Syntax::Java))
      link_java(user, used);
    else if (file.language && file.language->family == "go")
      link_go(user, used);
    else if (file.has_syntax(Syntax::Python))
      link_python(user, used);
    else if (file.language && file.language->family == "javascript")
      link_javascript(user, used);
    else if (file.language && is_bundled(*file.language, "typescript"))
      link_typescript(user, used);
    else if (file.language)
      link_modules(user, used);
    link_data(user, used);
    uses_.emplace_back(used.begin(), used.end());
  }
}

void Project::add_to_indexes(size_t file) {
  const ProjectFile& own = *files_[file];
  const std::string bare = lower(bare_name(own.path));
  const std::string folder = lower(name_of_folder(own.path));
  by_path_.emplace(own.path, file);
  by_name_[lower(name_of_file(own.path))].push_back(file);
  if (own.is_code()) {
    by_bare_name_[bare].push_back(file);
    if (own.is_header && own.path.ends_with(".txt")) by_name_[bare + extension_of(own.path)].push_back(file);
    by_folder_[folder_of(own.path)].push_back(file);
    if (bare == "__init__" || own.path.ends_with(".go")) by_folder_name_[folder].push_back(file);
    for (const std::string& name : own.outline.defines) by_definition_[name].push_back(file);
  } else if (!looks_like_test_data(own.path)) {
    if (!folder.empty()) data_by_family_[folder].push_back(file);
    if (const std::string family = without_number(bare); !family.empty()) data_by_family_[family].push_back(file);
  }
}

bool Project::spend_effort(const std::string& path) const {
  constexpr size_t kMostEffort = 20'000'000;
  constexpr size_t kEffortOfAStep = 100;
  effort_ += kEffortOfAStep + path.size();
  return effort_ <= kMostEffort;
}

Project::Found Project::at_path(const std::string& path) const {
  const auto found = by_path_.find(path);
  return found == by_path_.end() ? Found{} : found->second;
}

std::vector<bool> Project::reach(Positions from) const {
  std::vector<bool> reached(size());
  for (const size_t file : from) reached[file] = true;
  while (!from.empty()) {
    const size_t user = from.back();
    from.pop_back();
    for (const size_t file : uses_[user]) {
      if (!reached[file]) from.push_back(file);
      reached[file] = true;
    }
  }
  return reached;
}

Project::Found Project::nearest(size_t user, const Index& index, std::string_view key,
                                const std::function<bool(const ProjectFile&)>& fits) const {
  const std::string& from = files_[user]->path;
  const auto distance = [&](size_t file) {
    const std::string& path = files_[file]->path;
    const std::string_view shared{from.begin(), std::ranges::mismatch(from, path).in1};
    const size_t shared_folders = shared.rfind('/') + 1;
    return NamesakeDistance{
        .is_own = !files_[file]->supplied, .way_up = from.size() - shared_folders, .length = path.size()};
  };
  Found best;
  for (const size_t file : listed_under(index, key, kMostNamesakes)) {
    if (file == user) continue;
    if (!spend_effort(files_[file]->path)) break;
    const bool is_nearer = !best || distance(file) < distance(*best);
    if (is_nearer && fits(*files_[file])) best = file;
  }
  return best;
}

Project::Found Project::named(size_t user, const std::string& spelling,
                              const std::function<bool(const ProjectFile&)>& fits) const {
  const std::string path = with_slashes(spelling);
  const std::string name = lower(name_of_file(path));
  if (!by_name_.contains(name)) return {};
  if (!spend_effort(files_[user]->path + path)) return {};
  const std::string tail = joined_path("", path);
  for (const std::string& exact : {joined_path(folder_of(files_[user]->path), path), tail})
    if (const Found file = at_path(exact); file && fits(*files_[*file])) return file;
  const Found with_folders = nearest(user, by_name_, name, [&](const ProjectFile& file) {
    return fits(file) && ends_in_path(lower(file.path), lower(tail));
  });
  return with_folders ? with_folders : nearest(user, by_name_, name, fits);
}

Project::Found Project::included(size_t user, const Mention& include) const {
  // <math.h> and "math.h" are the system's, even beside a Math.h; so is "sys/time.h" beside a time.h.
  const bool exactly = include.angled || include.name.starts_with("sys/") || include.name.starts_with("bits/");
  const bool is_standard = is_standard_header(include.name);
  return named(user, include.name, [&](const ProjectFile& file) {
    if (is_standard && !has(name_of_file(file.path), name_of_file(include.name))) return false;
    return !exactly || (file.is_code() && ends_in_path(file.path, include.name));
  });
}

Project::Found Project::opened(size_t user, const std::string& text) const {
  return named(user, text, [](const ProjectFile& file) { return !file.is_code() && !looks_like_test_data(file.path); });
}

Project::Found Project::go_package(size_t user, const std::string& import) const {
  if (is_standard_go_package(import)) return {};
  return nearest(user, by_folder_name_, lower(name_of_file(import)), [&](const ProjectFile& file) {
    return !file.outline.has_main && folder_of(file.path) != folder_of(files_[user]->path);
  });
}

std::optional<Project::Module> Project::python_module(size_t user, const std::string& dotted) const {
  const size_t dots = std::min(dotted.find_first_not_of('.'), dotted.size());
  const std::string path = replace_all(dotted.substr(dots), ".", "/");
  const std::string name = lower(name_of_file(path));
  if (!by_bare_name_.contains(name) && !by_folder_name_.contains(name)) return {};
  if (!spend_effort(files_[user]->path)) return {};
  const bool is_relative = dots > 0;
  std::string package = folder_of(files_[user]->path);
  for (size_t level = 1; level < dots; ++level) package = folder_above(package);

  const auto module_of = [](const ProjectFile& file) { return folder_of(file.path) + bare_name(file.path); };
  const auto look_up = [&](const Index& index, const std::string& tail) -> std::optional<Module> {
    const std::string wanted = is_relative ? package + tail : tail;
    const Found found = nearest(user, index, name, [&](const ProjectFile& file) {
      return file.has_syntax(Syntax::Python) && ends_in_path(module_of(file), wanted);
    });
    if (!found) return {};
    if (is_relative) return Module{.file = *found, .root = folder_above(package)};
    const std::string whole = module_of(*files_[*found]);
    return Module{.file = *found, .root = whole.substr(0, whole.size() - tail.size())};
  };
  if (auto as_package = look_up(by_folder_name_, path + "/__init__")) return as_package;
  return look_up(by_bare_name_, path);
}

void Project::link_c(size_t user, std::set<size_t>& used) const {
  const ProjectFile& own = *files_[user];
  std::set<std::string> headers;
  for (const Mention& include : own.outline.imports) {
    const Found file = included(user, include);
    if (!file || (include.dead && files_[*file]->language)) continue;
    used.insert(*file);
    headers.insert(lower(bare_name(files_[*file]->path)));
  }
  const auto is_library = [](const ProjectFile& file) {
    return file.has_syntax(Syntax::C) && !file.outline.has_main && !file.outline.uses_test_framework;
  };
  if (own.is_header)
    if (const Found source = nearest(user, by_bare_name_, lower(bare_name(own.path)), is_library)) used.insert(*source);

  // Two versions of a program share names by chance, so one with a main helps another only through its header.
  const auto can_help = [&](const ProjectFile& file) {
    if (file.has_syntax(Syntax::C) && own.supplied) return !file.outline.uses_test_framework;
    return is_library(file) || (file.has_syntax(Syntax::C) && headers.contains(lower(bare_name(file.path))));
  };
  for (const std::string& name : own.outline.needs) {
    if (name == "main" || !by_definition_.contains(name)) continue;
    Found source = nearest(user, by_definition_, name, is_library);
    if (!source) source = nearest(user, by_definition_, name, can_help);
    if (source) used.insert(*source);
  }
}

void Project::link_java(size_t user, std::set<size_t>& used) const {
  const Outline& own = files_[user]->outline;
  for (const std::string& name : own.needs) {
    std::set<std::string_view> packages;
    for (const size_t file : listed_under(by_definition_, name, kMostNamesakes)) {
      if (!spend_effort(files_[file]->outline.package)) return;
      const std::string& package = files_[file]->outline.package;
      const bool visible = package == own.package || own.needs.contains(package.substr(package.rfind('.') + 1));
      if (!visible || packages.contains(package)) continue;
      packages.insert(package);
      const auto is_there = [&](const ProjectFile& other) {
        return other.has_syntax(Syntax::Java) && other.outline.package == package;
      };
      Found source = nearest(user, by_definition_, name, [&](const ProjectFile& other) {
        return is_there(other) && (other.supplied || other.outline.public_class == name || !other.outline.has_main);
      });
      if (!source) source = nearest(user, by_definition_, name, is_there);
      if (source) used.insert(*source);
    }
  }
}

void Project::link_go(size_t user, std::set<size_t>& used) const {
  std::set<std::string> folders{folder_of(files_[user]->path)};
  for (const Mention& import : files_[user]->outline.imports)
    if (const Found source = go_package(user, import.name)) folders.insert(folder_of(files_[*source]->path));
  for (const std::string& folder : folders)
    for (const size_t file : listed_under(by_folder_, folder)) {
      const ProjectFile& other = *files_[file];
      const bool is_library = !other.outline.has_main && !other.path.ends_with("_test.go");
      if (other.language == files_[user]->language && is_library) used.insert(file);
    }
}

void Project::link_python(size_t user, std::set<size_t>& used) const {
  for (const Mention& import : files_[user]->outline.imports)
    if (const auto module = python_module(user, import.name)) used.insert(module->file);
}

void Project::link_javascript(size_t user, std::set<size_t>& used) const {
  const ProjectFile& own = *files_[user];
  const std::string folder = folder_of(own.path);
  for (const Mention& import : own.outline.imports) {
    if (!import.name.starts_with('.')) continue;
    for (const char* ending : {"", ".js", ".json", "/index.js"}) {
      if (!spend_effort(own.path)) return;
      if (const Found file = at_path(joined_path(folder, import.name + ending))) used.insert(*file);
    }
  }
  if (const Found manifest = nearest(user, by_name_, "package.json", accepts_any_file)) used.insert(*manifest);
}

void Project::link_typescript(size_t user, std::set<size_t>& used) const {
  const ProjectFile& own = *files_[user];
  for (const Mention& import : own.outline.imports) {
    if (!import.name.starts_with('.')) continue;
    // An import may name the file that the compiler will make.
    Path path = joined_path(folder_of(own.path), import.name);
    if (path.extension() == ".js") path.replace_extension();
    for (const char* ending : {"", ".ts", ".json", "/index.ts"}) {
      if (!spend_effort(own.path)) return;
      if (const Found file = at_path(path.native() + ending)) used.insert(*file);
    }
  }
}

void Project::link_modules(size_t user, std::set<size_t>& used) const {
  const ProjectFile& own = *files_[user];
  const auto is_alike = [&](const ProjectFile& file) { return file.language == own.language; };
  const std::string folder = folder_of(own.path);
  for (const Mention& import : own.outline.imports) {
    Found module = at_path(folder + import.name + "/mod.rs");
    if (!module) module = nearest(user, by_bare_name_, lower(import.name), is_alike);
    if (module) used.insert(*module);
  }
  if (own.language->family != "rust" || !own.outline.has_main) return;
  // Cargo links a program with the library beside it, under the name that the manifest gives.
  const Found library = at_path(folder + "lib.rs");
  if (!library || used.contains(*library)) return;
  used.insert(*library);
  if (const Found manifest = nearest(user, by_name_, "cargo.toml", accepts_any_file)) used.insert(*manifest);
}

void Project::link_data(size_t user, std::set<size_t>& used) const {
  if (data_by_family_.empty()) return;
  std::set<std::string> families;
  std::set<std::string_view> seen;
  for (const Mention& text : files_[user]->outline.texts) {
    const bool is_new = seen.insert(text.name).second;
    if (!is_new) continue;
    if (const Found file = opened(user, text.name)) {
      used.insert(*file);
      continue;
    }
    // The start of a name that the program puts together: "levels/", "map" or "map%d.txt".
    std::string start = lower(with_slashes(text.name.substr(0, text.name.find_first_of("%{$*"))));
    if (start.ends_with('/')) start.pop_back();
    families.insert(without_number(name_of_file(start)));
  }
  for (const std::string& family : families)
    for (const size_t file : listed_under(data_by_family_, family)) used.insert(file);
}

}  // namespace judge
