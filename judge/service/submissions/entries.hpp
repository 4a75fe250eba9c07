// An entry is what someone hands in, before it is stored as a submission.
#pragma once

#include "judge/model/errors.hpp"
#include "judge/service/course.hpp"
#include "judge/service/submissions/uploaded_files.hpp"

namespace judge {

/// Checks an entry and settles its language. Throws an InputError if it cannot be judged; that is never a verdict.
/// For an output-only problem it opens archives, and `on_warning` hears of the files that answer no test.
Entry checked_entry(Course& course, const Revision& revision, Entry entry, const OnWarning& on_warning = {});

/// The names of its files tell the language, unless the selected one fits them.
Entry entry_of(const SolutionUpload& upload, const Revision& problem, const Languages& languages);

/// Pasted text looks like another language than the selected one. Its author has the last word.
struct LanguageDoubt : InputError {
  LanguageDoubt(const Language& selected, const Language& likelier);

  std::string family;  ///< The likelier one's.
};

/// Empty once the author has confirmed the language.
std::optional<LanguageDoubt> language_doubt(const SolutionUpload& upload, const Revision& problem,
                                            const Languages& languages);

}  // namespace judge
