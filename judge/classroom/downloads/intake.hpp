#pragma once

#include "judge/classroom/downloads/download.hpp"
#include "judge/classroom/downloads/wanted_files.hpp"
#include "judge/classroom/people/roster.hpp"
#include "judge/language/language.hpp"
#include "judge/model/batch.hpp"

namespace judge {

/// Settles what the files whose path or name matches a shell pattern are: one problem's, or to be skipped.
struct Mapping {
  std::string pattern;
  std::optional<std::string> problem;

  /// A pattern that starts with `/` is the whole path of one file, letter for letter.
  [[nodiscard]] bool is_whole_path() const { return pattern.starts_with('/'); }
};

struct IntakeOptions {
  const Languages& languages;
  Strings problems;  ///< All that the course has.
  Strings chosen;    ///< Those to grade. With one, a file that is named after no problem is for that.
  std::vector<Mapping> mappings;
  Attempt attempt = Attempt::Latest;
  std::string name_encoding;
  std::string encoding;     ///< Of the sources that are not UTF-8; empty if nobody has said.
  std::vector<User> users;  ///< The course's. A folder or an archive that is named after one is their hand-in.
  const ClassList* roster = nullptr;
  const ClassList* gradebook = nullptr;  ///< It adds nobody to the course, and says who is who.
  std::optional<Time> due;               ///< Of the assignment.
  std::string zone;                      ///< Of the times that name none.
  ClassLimits limits;
  /// Of the problems that may be graded, those that take a whole folder.
  std::map<std::string, WantedFiles> whole_folders;
  std::map<std::string, Strings> languages_by_problem;  ///< Of those that do not take all.

  [[nodiscard]] bool all_take_whole_folders() const { return !chosen.empty() && whole_folders.size() == chosen.size(); }
};

/// Takes one of the encodings that a user names for a download. A DOS code page applies only to file names, which
/// Windows writes into a zip in another encoding than the text. Throws an InputError if there is no such encoding.
void add_encoding(const std::string& name, IntakeOptions& options);

/// From PATTERN=PROBLEM or PATTERN=skip. Throws an InputError.
Mapping parse_mapping(const std::string& text, const IntakeOptions& options);

/// Finds who handed in what, in a folder or an archive. Every file ends up in an entry or among the skipped. Where
/// the problem or the program is ambiguous, the files are skipped and the reason says how to settle it.
Batch read_class(const Path& source, const IntakeOptions& options);

}  // namespace judge
