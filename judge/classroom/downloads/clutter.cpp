#include "judge/classroom/downloads/clutter.hpp"

namespace judge {
namespace {

bool is_clutter_name(const std::string& part) {
  static const Strings kNames =
      words_of("__macosx __pycache__ cmakefiles node_modules site-packages venv thumbs.db desktop.ini");
  const std::string name = lower(part);
  const bool is_hidden = name.starts_with('.') && name != "..";
  const bool is_from_editor = name.starts_with("cmake-build-") || name.starts_with("tempcoderunnerfile.");
  return is_hidden || is_from_editor || contains(kNames, name);
}

}  // namespace

bool is_clutter(const Strings& parts) { return std::ranges::any_of(parts, is_clutter_name); }

}  // namespace judge
