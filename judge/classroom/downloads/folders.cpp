// A folder or a file for each student: a teacher's own arrangement, cloned repositories, or a contest's `source/`.
#include <map>
#include <set>

#include "judge/classroom/downloads/layouts.hpp"
#include "judge/classroom/sequences.hpp"
#include "judge/model/errors.hpp"

namespace judge {
namespace {

/// A folder of the download, which may be the one that holds the students' work.
struct Level {
  Strings path;

  [[nodiscard]] size_t depth() const { return path.size(); }
  [[nodiscard]] bool holds(const Item& item) const {
    return item.parts.size() > depth() && std::equal(path.begin(), path.end(), item.parts.begin());
  }
  // These two are for an item that it holds.
  [[nodiscard]] const std::string& child_name(const Item& item) const { return item.parts[depth()]; }
  [[nodiscard]] bool is_in_subfolder(const Item& item) const { return item.parts.size() > depth() + 1; }

  [[nodiscard]] Level parent() const { return {.path = {path.begin(), path.end() - 1}}; }
  [[nodiscard]] Level child(const std::string& name) const {
    Level inside = *this;
    inside.path.push_back(name);
    return inside;
  }
};

struct LevelChild {
  std::string name;
  bool is_folder = false;  ///< Or an archive.
};
using LevelChildren = std::vector<LevelChild>;

/// Those that are code, or have code or a project's build file in them, by name.
LevelChildren children_with_code(const Level& level, const Items& items, const Clues& clues) {
  std::map<std::string, bool> by_name;
  for (const Item& item : items) {
    if (!level.holds(item)) continue;
    const bool is_in_project =
        level.is_in_subfolder(item) && clues.marks_project(item.parts.back()) && !is_clutter(item.parts);
    if (is_in_project || clues.may_be_work(item))
      by_name[level.child_name(item)] = level.is_in_subfolder(item) || is_archive(item.parts.back());
  }
  LevelChildren children;
  children.reserve(by_name.size());
  for (const auto& [name, is_folder] : by_name) children.push_back({.name = name, .is_folder = is_folder});
  return children;
}

/// With or without code.
bool has_child(const Level& level, const Items& items, const std::function<bool(const std::string&)>& is_wanted) {
  return std::ranges::any_of(items,
                             [&](const Item& item) { return level.holds(item) && is_wanted(level.child_name(item)); });
}

bool is_part_of_a_project(const std::string& name, const Clues& clues) {
  static const Strings kNames = words_of("main src source include lib app test tests util utils");
  return contains(kNames, lower(stem_of(name))) || clues.names_problem(stem_of(name));
}

/// Whether two or more children could each be a student's: folders and whole programs, under names of their own.
bool has_several_hand_ins(const Level& level, const Items& items, const Clues& clues) {
  size_t count = 0;
  for (const LevelChild& child : children_with_code(level, items, clues))
    if (child.is_folder && !is_part_of_a_project(child.name, clues)) ++count;

  std::vector<const Item*> sources;
  for (const Item& item : items) {
    if (!level.holds(item) || level.is_in_subfolder(item) || !item.fault.empty()) continue;
    const std::string& name = item.parts.back();
    if (clues.is_code(name) && !is_part_of_a_project(name, clues)) sources.push_back(&item);
  }
  read_items(sources, [&](const Item& item, const ReadBytes& read) {
    if (count >= 2) return;
    try {
      if (clues.is_program(item.parts.back(), read(kMaxSubmissionSize).value_or(""))) ++count;
    } catch (const InputError&) {
      ++count;
    }
  });
  return count >= 2;
}

bool has_sibling_folders(const Level& level, const Items& items) {
  const Level parent = level.parent();
  return std::ranges::any_of(items, [&](const Item& item) {
    const bool is_beside_it = parent.holds(item) && !level.holds(item);
    return is_beside_it && parent.is_in_subfolder(item) && !is_clutter(item.parts);
  });
}

/// Whether it is one student's project, for a problem that takes a whole folder. That may have any number of programs.
bool is_one_project(const Level& level, const Items& items, const Clues& clues) {
  if (!clues.has_projects) return false;
  size_t own_folders = 0;
  size_t own_files = 0;
  bool has_source_folder = false;
  for (const LevelChild& child : children_with_code(level, items, clues)) {
    if (clues.names_student(stem_of(child.name))) return false;
    if (child.is_folder && (child.name == "src" || child.name == "include")) has_source_folder = true;
    if (is_part_of_a_project(child.name, clues) && !clues.names_problem(stem_of(child.name))) continue;
    if (child.is_folder)
      ++own_folders;
    else if (!clues.is_wanted_source(child.name))
      ++own_files;
  }
  if (own_folders == 0 && own_files == 0) return true;
  const bool is_marked = has_child(level, items, [&](const std::string& name) { return clues.marks_project(name); });
  return is_marked && (has_source_folder || own_folders < 2);
}

/// A lone folder wraps the class, unless what is in it looks like one student's work. One student of a class who has
/// not renamed their `main.py` does not make it so.
bool is_one_students_folder(const Level& level, const Items& items, const Clues& clues) {
  if (is_one_project(level, items, clues)) return true;
  const LevelChildren children = children_with_code(level, items, clues);
  const bool is_repository = has_child(level, items, [](const std::string& name) { return name == ".git"; });
  if (children.size() == 1 && (!children.front().is_folder || is_repository)) return true;
  const bool looks_like_project = std::ranges::any_of(children, [&](const LevelChild& child) {
    const std::string stem = lower(stem_of(child.name));
    return stem == "main" || stem == "src" || clues.names_problem(stem);
  });
  if (!looks_like_project && !has_sibling_folders(level, items)) return false;
  return !has_several_hand_ins(level, items, clues);
}

/// Whether the only child with code is a folder around the whole class.
bool wraps_the_class(const LevelChild& child, const Level& level, const Items& items, const Clues& clues) {
  if (!child.is_folder || clues.names_student(child.name)) return false;
  const Level inside = level.child(child.name);
  if (children_with_code(inside, items, clues).empty()) return false;
  return !is_one_students_folder(inside, items, clues) && !clues.names_problem(stem_of(child.name));
}

/// NOI and Lemon keep the contestants in `source/`, beside `data/` and a `.cdf` file.
bool is_contest_folder(const Level& level, const LevelChildren& children, const Items& items) {
  if (std::ranges::count(children, "source", &LevelChild::name) == 0) return false;
  const auto is_contest_file = [](const std::string& name) { return name == "data" || name.ends_with(".cdf"); };
  return children.size() == 1 || has_child(level, items, is_contest_file);
}

struct ClassFolder {
  Level level;
  bool is_contest = false;
};

ClassFolder find_class_folder(const Items& items, const Clues& clues) {
  Level level;
  while (true) {
    const LevelChildren children = children_with_code(level, items, clues);
    if (is_contest_folder(level, children, items)) return {.level = level.child("source"), .is_contest = true};
    if (children.size() != 1 || !wraps_the_class(children.front(), level, items, clues)) return {.level = level};
    level = level.child(children.front().name);
  }
}

bool are_mostly_repositories(const Level& level, const Items& items, size_t students) {
  std::set<std::string> cloned;
  for (const Item& item : items)
    if (level.holds(item) && level.is_in_subfolder(item) && item.parts[level.depth() + 1] == ".git")
      cloned.insert(level.child_name(item));
  return cloned.size() * 2 > students;
}

/// GitHub Classroom clones a class into `SLUG-submissions`.
constexpr std::string_view kClonesEnding = "-submissions";

/// Repositories are SLUG-LOGIN, and both may have hyphens. Returns `SLUG-`, or nothing if it cannot be told.
std::string repository_prefix(const LevelChildren& children, const std::string& folder) {
  if (folder.ends_with(kClonesEnding)) return folder.substr(0, folder.size() - kClonesEnding.size()) + "-";
  if (children.size() < 2) return "";
  Strings names;
  names.reserve(children.size());
  for (const LevelChild& child : children) names.push_back(child.name);
  return shared_prefix(names, '-');
}

struct FolderScheme {
  Level level;
  bool by_problem = false;  ///< The level has a folder for each problem, and the students are inside those.
  std::string prefix;       ///< What stands before each student's id.
  bool is_flat = false;     ///< Some students have a lone source, and no folder.
};

Placement place_in_folders(const Item& item, const FolderScheme& scheme, const Clues& clues) {
  constexpr const char* kOutside = "it is outside the students' folders";
  if (!scheme.level.holds(item)) return {.reason = kOutside};
  Strings parts{item.parts.begin() + std::ssize(scheme.level.path), item.parts.end()};
  const auto student_part = scheme.by_problem && parts.size() > 1 ? parts.begin() + 1 : parts.begin();
  const std::string& name = *student_part;
  const bool is_file = student_part + 1 == parts.end();
  const bool is_lone_work = (scheme.is_flat || student_part != parts.begin()) && clues.is_lone_work(name);
  const bool is_somebodys = !is_file || is_lone_work || clues.may_be_work(item) || clues.names_student(stem_of(name));
  if (is_clutter({name}) || !is_somebodys) return {.reason = kOutside};

  std::string id = is_file || is_archive(name) ? stem_of(name) : name;
  if (id.starts_with(scheme.prefix) && id.size() > scheme.prefix.size()) id.erase(0, scheme.prefix.size());
  const bool filed_by_problem = student_part != parts.begin();
  // A folder or an archive holds their work, but a lone source is that work.
  if (!is_file || is_archive(name)) parts.erase(student_part);
  return {.students = {Student{.id = std::move(id)}}, .parts = std::move(parts), .filed_by_problem = filed_by_problem};
}

}  // namespace

ClassLayout place_folders(const Items& items, const std::string& name, const Clues& clues) {
  const auto [level, is_contest] = find_class_folder(items, clues);
  const LevelChildren children = children_with_code(level, items, clues);
  ClassLayout layout{.name = is_contest ? "NOI/Lemon" : "folders"};
  const auto is_problem_folder = [&](const LevelChild& child) {
    return child.is_folder && clues.names_problem(stem_of(child.name));
  };
  FolderScheme scheme{.level = level,
                      .by_problem = !children.empty() && std::ranges::all_of(children, is_problem_folder),
                      .is_flat = !std::ranges::all_of(children, &LevelChild::is_folder)};

  const std::string folder = without_archive_extension(level.path.empty() ? name : level.path.back());
  if (folder.ends_with(kClonesEnding) || are_mostly_repositories(level, items, children.size())) {
    layout.name = "repositories";
    scheme.prefix = repository_prefix(children, folder);
  }
  layout.placements.reserve(items.size());
  for (const Item& item : items) layout.placements.push_back(place_in_folders(item, scheme, clues));
  return layout;
}

}  // namespace judge
