// Whose each file is, by the way that course sites and teachers lay out a class's work. docs/classes.md has the
// layouts.
#pragma once

#include <optional>

#include "judge/classroom/unpack.hpp"
#include "judge/model/batch.hpp"

namespace judge {

struct Placement {
  std::vector<Student> students;  ///< Several for a group. With none, the file is not student work.
  Strings parts;                  ///< Its path within their work.
  std::string attempt;            ///< Sorts from first to latest.
  std::string upload;             ///< Orders files of one name, where the site renames those that are sent again.
  std::optional<Time> submitted_at;
  bool late = false;
  std::string reason;  ///< Why it is not student work.
};

struct Export {
  std::string layout;
  std::vector<Placement> placements;  ///< One for each item.
};

struct Clues {
  std::function<bool(const std::string&)> is_code, names_problem;
};

/// How much of a file that is not code has to be read for a layout's sake.
Bytes export_appetite(const std::string& name);

/// `name` is that of the folder or archive.
Export place(const std::vector<Item>& items, const std::string& name, const Clues& clues);

// For the layouts' own files. A site's layout gives nothing if the items are not laid out by it.
std::optional<Export> place_canvas(const std::vector<Item>& items);
std::optional<Export> place_moodle(const std::vector<Item>& items);
std::optional<Export> place_blackboard(const std::vector<Item>& items);
std::optional<Export> place_gradescope(const std::vector<Item>& items);
Export place_folders(const std::vector<Item>& items, const std::string& name, const Clues& clues);

/// What systems, editors and build tools leave in a student's folder.
bool is_clutter(const Strings& parts);

/// Without the extension of a source or an archive.
std::string stem_of(const std::string& name);

}  // namespace judge
