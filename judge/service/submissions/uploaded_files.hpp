// From the text, files, folders and archives in a form to the files of a submission.
#pragma once

#include "judge/service/course.hpp"

namespace judge {

/// A solution as a form brings it: text that was pasted, files that were chosen, or both.
struct SolutionUpload {
  std::string problem, assignment;
  std::string language;  ///< The id that was selected, whether or not it fits the files. Only text needs one.
  bool language_is_confirmed = false;
  Files files;
  std::string pasted;
  std::string encoding;  ///< Of files that are not UTF-8; empty if nobody has said.
  OnWarning on_warning;  ///< Hears of the files that are left out, and that no tool made.
  // From staff who pass a student's work on.
  std::string user;
  std::optional<Time> submitted_at;

  [[nodiscard]] bool has_text() const { return !trim(pasted).empty(); }
};

/// The text is one more file, and archives are opened. Throws an InputError rather than choose between the text and a
/// file, or between two programs of which no rule prefers one.
Files files_of_upload(const SolutionUpload& upload, const Revision& problem, const Languages& languages);

/// That of the one source that the problem wants in the language and that is not among the files. Where it wants none,
/// a lone header or script will do.
std::string name_for_pasted_text(const Language& language, const Files& files, const Revision& problem,
                                 const Languages& languages);

/// Whether the form's choice of a secondary language goes before other code among the files. An accessory may only be
/// left over from the last problem, and a `run.sh` would then take the program's place.
bool asks_for_secondary(const SolutionUpload& upload, const Language& selected);

}  // namespace judge
