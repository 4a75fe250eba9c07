#include "judge/classroom/exports.hpp"

#include "judge/files/archive.hpp"
#include "judge/language/language.hpp"

namespace judge {

bool is_clutter(const Strings& parts) {
  static const Strings kNames =
      words_of("__macosx __pycache__ cmakefiles node_modules site-packages venv thumbs.db desktop.ini");
  return std::ranges::any_of(parts, [](const std::string& part) {
    const std::string name = lower(part);
    return (name.starts_with('.') && name != "..") || name.starts_with("cmake-build-") ||
           name.starts_with("tempcoderunnerfile.") || contains(kNames, name);
  });
}

std::string stem_of(const std::string& name) {
  return is_archive(name) ? without_archive_extension(name)
                          : name.substr(0, lower(name).rfind(lower(extension_of(name))));
}

Bytes export_appetite(const std::string& name) {
  if (name.ends_with("submission_metadata.yml")) return 64 * kMiB;
  return has(name, "_attempt_") && name.ends_with(".txt") ? kMiB : 0;
}

Export place(const std::vector<Item>& items, const std::string& name, const Clues& clues) {
  for (const auto site : {place_gradescope, place_moodle, place_blackboard, place_canvas})
    if (auto found = site(items)) return std::move(*found);
  return place_folders(items, name, clues);
}

}  // namespace judge
