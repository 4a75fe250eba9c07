// An entry is what someone hands in, before it is stored as a submission.
#pragma once

#include "judge/service/course.hpp"

namespace judge {

/// Checks an entry and settles its language. Throws an InputError if it cannot be judged; that is never a verdict.
Entry checked_entry(Course& course, const Revision& revision, Entry entry);

/// A solution as a form brings it: files that were chosen, or text that was pasted.
struct SolutionUpload {
  std::string problem, assignment;
  std::string language;  ///< The id that was selected, whether or not it fits the files.
  Files files;
  std::string pasted;
  std::string encoding;  ///< Of files that are not UTF-8; empty if nobody has said.
  OnWarning on_warning;  ///< Hears of the files that are left out, and that no tool made.
};

/// Files outweigh the pasted text, and their names tell the language unless the selected one fits them.
Entry entry_of(const SolutionUpload& upload, const Revision& problem, const Languages& languages);

}  // namespace judge
