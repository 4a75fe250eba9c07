// Whose each file is, by the way that course sites and teachers lay out a class's work. docs/classes.md has the
// layouts. Each is told from the names outside the hand-ins, so nothing that a student puts into one can change it.
#pragma once

#include <optional>

#include "judge/classroom/downloads/clutter.hpp"
#include "judge/classroom/downloads/download.hpp"
#include "judge/model/batch.hpp"

namespace judge {

/// Whose a file is, and what its name tells about it.
struct Placement {
  std::vector<Student> students;  ///< Several for a group. With none, the file is not student work.
  Strings parts;                  ///< Its path within their work.
  std::string attempt;            ///< Sorts from first to latest.
  std::string upload;             ///< Orders files of one name, where the site renames those that are sent again.
  std::optional<Time> submitted_at;
  bool late = false;
  std::string reason;             ///< Why it is not student work.
  bool typed = false;             ///< It is a page with what the student typed into the site.
  bool filed_by_problem = false;  ///< Its first folder is the one that the teacher made for a problem.
  bool pinned = false;            ///< Its owner named it, so it is read even if it is hidden.
};

struct ClassLayout {
  std::string name;                   ///< The site's, or that of another way to lay out a class.
  std::vector<Placement> placements;  ///< One for each item.
  bool local_times = false;           ///< Some of its times name no zone, and were read in the course's.
};

/// What the course knows that helps to tell a download's layout.
struct Clues {
  std::function<bool(const std::string&)> is_code, names_problem;
  std::function<bool(const std::string&)> names_student;  ///< One whom the course or the roster knows.
  /// Whether a source is a whole program, by its own text.
  std::function<bool(const std::string& name, const std::string& bytes)> is_program;
  std::string zone;           ///< Of the times that name none.
  bool has_projects = false;  ///< A problem that was chosen takes a whole folder.
  /// Whether such a problem wants a source of that name.
  std::function<bool(const std::string&)> is_wanted_source;
  /// Whether a source in a secondary language is a student's, if it lies among lone sources of others.
  std::function<bool(const std::string&)> is_lone_work = [](const std::string&) { return false; };

  /// Whether a file or folder of this name shows that the folder around it is one project.
  [[nodiscard]] bool marks_project(const std::string& name) const;
  [[nodiscard]] bool may_be_work(const Item& item) const {
    return !is_clutter(item.parts) && (is_code(item.parts.back()) || is_archive(item.parts.back()));
  }
};

/// `name` is that of the folder or archive. Opens the archives in the download that hold a class, not a hand-in.
ClassLayout find_layout(Download& download, const std::string& name, const Clues& clues,
                        const std::string& name_encoding, const ClassLimits& limits);

/// For a download that no course site made.
ClassLayout place_folders(const Items& items, const std::string& name, const Clues& clues);

/// Without the extension of a source or an archive.
std::string stem_of(const std::string& name);

}  // namespace judge
