#include "judge/language/starts.hpp"

#include "judge/language/file_signs.hpp"
#include "judge/language/tokens.hpp"

namespace judge {
namespace {

/// Python, JavaScript and the like have no `main`: any module may run a statement or two, or a demonstration.
bool is_script(const ProjectFile& file) {
  return file.has_syntax(Syntax::Python) ||
         (file.language && is_among(file.language->family, "javascript typescript ruby php perl lua bash r"));
}

/// Whether it loads code that the problem does not supply, and so the student must. `supplied` are the bare names of
/// the problem's files and folders.
bool loads_missing_code(const ProjectFile& file, const Outline::Names& supplied) {
  const auto is_missing = [&](const Mention& import) {
    if (!file.has_syntax(Syntax::Python))
      return import.name.starts_with('.') && !supplied.contains(bare_name(import.name));
    const std::string name = import.name.substr(std::min(import.name.find_first_not_of('.'), import.name.size()));
    if (has(name, ".")) return name.ends_with(".solution");
    return !supplied.contains(name) && !is_standard_module(name) &&
           !is_among(name, "numpy scipy pandas matplotlib sympy networkx sortedcontainers");
  };
  const auto is_solution = [](const Mention& text) {
    return has(text.name, "solution.py") || has(text.name, "solution.js");
  };
  return file.outline.open_ended || std::ranges::any_of(file.outline.imports, is_missing) ||
         std::ranges::any_of(file.outline.texts, is_solution);
}

struct PlacedPart {
  size_t file;
  const Outline::Part* part;
};
using PartsByName = std::multimap<std::string_view, PlacedPart>;

/// Of the `pending` parts, and of all among the `unused` ones that their names lead to.
Effects effects_of_parts(const Project& project, PartsByName unused, std::vector<PlacedPart> pending) {
  Effects effects;
  std::set<const Outline::Part*> seen;
  while (!pending.empty()) {
    const auto [file, part] = pending.back();
    pending.pop_back();
    const bool is_new = seen.insert(part).second;
    if (!is_new) continue;
    effects.reads |= part->reads_input;
    const auto& own = project[file].outline.parts;
    for (const std::string_view name : part->mentions) {
      effects.prints |= is_among(name, "print stdout .stdout");
      if (const auto local = own.find(name); local != own.end()) {
        pending.push_back({.file = file, .part = &local->second});
        continue;
      }
      const std::string_view without_dot = name.starts_with('.') ? name.substr(1) : name;
      const auto [first, last] = unused.equal_range(without_dot);
      for (auto named = first; named != last; ++named) pending.push_back(named->second);
      unused.erase(first, last);
    }
  }
  return effects;
}

struct DriverCandidate {
  size_t file;
  std::vector<bool> uses;  ///< For each supplied file.
};

/// `supplied` has only the problem's files.
std::vector<DriverCandidate> driver_candidates(const Project& supplied) {
  Outline::Names names;
  for (size_t file = 0; file < supplied.size(); ++file) {
    if (!supplied[file].is_code()) continue;
    for (const std::string& part : split(supplied[file].path, '/')) names.insert(bare_name(part));
  }
  std::vector<DriverCandidate> candidates;
  for (size_t start = 0; start < supplied.size(); ++start) {
    if (!can_start_program(supplied[start])) continue;
    std::vector<bool> uses = supplied.reach({start});
    bool drives = !is_script(supplied[start]) || is_called_main(supplied[start]);
    for (size_t file = 0; file < supplied.size() && !drives; ++file)
      drives = uses[file] && loads_missing_code(supplied[file], names);
    if (drives) candidates.push_back({.file = start, .uses = std::move(uses)});
  }
  return candidates;
}

}  // namespace

Project::Positions drivers_of(const Project& project) {
  Project::Positions positions;
  std::vector<const ProjectFile*> files;
  for (size_t file = 0; file < project.size(); ++file) {
    if (!project[file].supplied) continue;
    positions.push_back(file);
    files.push_back(&project[file]);
  }
  const std::vector<DriverCandidate> candidates = driver_candidates(Project{files});
  Project::Positions outermost;
  for (const DriverCandidate& driver : candidates) {
    const auto is_above = [&](const DriverCandidate& other) {
      return other.uses[driver.file] && !driver.uses[other.file];
    };
    if (std::ranges::none_of(candidates, is_above)) outermost.push_back(positions[driver.file]);
  }
  return outermost;
}

PythonEffects python_effects(const Project& project, size_t start, const std::vector<bool>& reached) {
  PartsByName parts;
  std::vector<PlacedPart> imported;
  for (size_t file = 0; file < project.size(); ++file) {
    if (!reached[file]) continue;
    const Outline& outline = project[file].outline;
    for (const auto& [name, part] : outline.parts) parts.emplace(name, PlacedPart{.file = file, .part = &part});
    if (file != start) imported.push_back({.file = file, .part = &outline.on_import});
  }
  const Outline& own = project[start].outline;
  const std::vector<PlacedPart> statements{{.file = start, .part = &own.on_import},
                                           {.file = start, .part = &own.as_main}};
  return {.own = effects_of_parts(project, parts, statements),
          .of_imports = effects_of_parts(project, parts, imported)};
}

}  // namespace judge
