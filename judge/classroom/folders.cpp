// A folder or a file for each student: a teacher's own arrangement, cloned repositories, or a contest's `source/`.
#include <map>

#include "judge/classroom/exports.hpp"
#include "judge/files/archive.hpp"

namespace judge {
namespace {

struct Level {
  Strings above;  ///< The folders that hold the whole class.

  [[nodiscard]] bool holds(const Item& item) const {
    return item.parts.size() > above.size() && std::equal(above.begin(), above.end(), item.parts.begin());
  }
};

/// The names at a level that lead to code, each with whether it is a folder.
std::map<std::string, bool> names_at(const Level& level, const std::vector<Item>& items, const Clues& clues) {
  std::map<std::string, bool> names;
  for (const Item& item : items)
    if (level.holds(item) && !is_clutter(item.parts) && clues.is_code(item.parts.back()))
      names[item.parts[level.above.size()]] = item.parts.size() > level.above.size() + 1;
  return names;
}

bool has_part_at(const Level& level, const std::vector<Item>& items, size_t below,
                 const std::function<bool(const std::string&)>& wanted) {
  const size_t depth = level.above.size() + below;
  return std::ranges::any_of(items, [&](const Item& item) {
    return level.holds(item) && item.parts.size() > depth && wanted(item.parts[depth]);
  });
}

/// A lone folder wraps the class, unless what is in it looks like one student's work.
bool is_one_students(const Level& inside, const std::vector<Item>& items, const Clues& clues) {
  const auto names = names_at(inside, items, clues);
  const bool repository = has_part_at(inside, items, 0, [](const std::string& name) { return name == ".git"; });
  return (names.size() == 1 && (!names.begin()->second || repository)) ||
         std::ranges::any_of(names, [&](const auto& entry) {
           const std::string stem = lower(stem_of(entry.first));
           return stem == "main" || stem == "src" || clues.names_problem(stem);
         });
}

Level find_students(const std::vector<Item>& items, const Clues& clues, std::string& layout) {
  for (Level level;;) {
    const auto names = names_at(level, items, clues);
    const bool contest =
        has_part_at(level, items, 0, [](const std::string& name) { return name == "data" || name.ends_with(".cdf"); });
    if (names.contains("source") && (contest || names.size() == 1)) {
      layout = "NOI/Lemon";
      level.above.emplace_back("source");
      return level;
    }
    if (names.size() != 1 || !names.begin()->second) return level;
    Level inside = level;
    inside.above.push_back(names.begin()->first);
    if (is_one_students(inside, items, clues) || clues.names_problem(stem_of(inside.above.back()))) return level;
    level = std::move(inside);
  }
}

/// Repositories are SLUG-LOGIN, and both may have hyphens.
std::string slug_among(const std::map<std::string, bool>& names, const std::string& folder) {
  constexpr std::string_view kEnding = "-submissions";
  if (folder.ends_with(kEnding)) return folder.substr(0, folder.size() - kEnding.size() + 1);
  if (names.size() < 2) return {};
  std::string common = names.begin()->first;
  common.erase(std::ranges::mismatch(common, names.rbegin()->first).in1, common.end());
  return common.substr(0, common.rfind('-') + 1);
}

}  // namespace

Export place_folders(const std::vector<Item>& items, const std::string& name, const Clues& clues) {
  Export found{"folders"};
  const Level level = find_students(items, clues, found.layout);
  const auto names = names_at(level, items, clues);
  const std::string folder = without_archive_extension(level.above.empty() ? name : level.above.back());
  std::string slug;
  if (folder.ends_with("-submissions") ||
      has_part_at(level, items, 1, [](const std::string& part) { return part == ".git"; })) {
    slug = slug_among(names, folder);
    found.layout = "repositories";
  }
  const bool by_problem = !names.empty() && std::ranges::all_of(names, [&](const auto& entry) {
    return entry.second && clues.names_problem(stem_of(entry.first));
  });

  for (const Item& item : items) {
    Placement& placement = found.placements.emplace_back(Placement{.reason = "it is outside the students' folders"});
    if (!level.holds(item)) continue;
    Strings parts{item.parts.begin() + std::ssize(level.above), item.parts.end()};
    const size_t own = by_problem && parts.size() > 1 ? 1 : 0;
    const bool loose = parts.size() == own + 1;
    if (is_clutter({parts[own]}) || (loose && !clues.is_code(parts[own]) && !is_archive(parts[own]))) continue;
    std::string id = loose || is_archive(parts[own]) ? stem_of(parts[own]) : parts[own];
    if (id.starts_with(slug) && id.size() > slug.size()) id.erase(0, slug.size());
    if (!loose) parts.erase(parts.begin() + static_cast<long>(own));
    placement = {.students = {{.id = id}}, .parts = std::move(parts)};
  }
  return found;
}

}  // namespace judge
