// How each course site names the files of its download.
#pragma once

#include <boost/regex_fwd.hpp>

#include "judge/classroom/downloads/layouts.hpp"

namespace judge {

/// An item below a name that a site gave.
struct NamedItem {
  const Item* item;
  size_t depth;  ///< Of that name in the item's path.

  [[nodiscard]] const std::string& name() const { return item->parts[depth]; }
  /// The item's path up to and with that name.
  [[nodiscard]] Strings path_to_name() const { return {item->parts.begin(), after_name()}; }
  /// The item's path below that name.
  [[nodiscard]] Strings rest() const { return {after_name(), item->parts.end()}; }
  [[nodiscard]] Strings::const_iterator after_name() const {
    return item->parts.begin() + static_cast<long>(depth) + 1;
  }
};

struct Site {
  std::string name;
  /// Of the name of a hand-in's folder or file. Its group `who` differs from student to student.
  const boost::regex* pattern;
  /// A file that the site always puts beside the hand-ins; may be empty.
  std::string index;
  bool has_folders = false;  ///< Otherwise its names are those of files.
  /// One placement for each of `named`. `all` are the download's items, and `zone` is for times that name none.
  ClassLayout (*place)(const std::vector<NamedItem>& named, const Items& all, const std::string& zone);
};

/// Where names fit two sites equally well, the earlier one is meant.
const std::vector<Site>& all_sites();

/// Its download tells no times, but marks the work that was late.
inline constexpr const char* kSiteThatMarksLate = "Canvas";

}  // namespace judge
