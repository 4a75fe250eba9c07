// What a problem that takes a whole folder looks for in it, and which other files count as work.
#pragma once

#include <optional>

#include "judge/language/language.hpp"
#include "judge/model/answer_files.hpp"
#include "judge/model/revision.hpp"

namespace judge {

struct WantedFiles {
  Strings solution_files, required;
  std::optional<AnswerFiles> answers;  ///< For an output-only problem, in place of `solution_files`.

  [[nodiscard]] Strings all() const;
  [[nodiscard]] bool is_answer(const std::string& path) const;
  /// Whether the file could be one of them. That is not so in a folder of clutter that the name does not have.
  [[nodiscard]] bool may_include(const std::string& path) const;
  /// The `solution_files` that are code. If none is, those that are no documents.
  [[nodiscard]] Strings sources(const Languages& languages) const;
  /// Whether the file is code, or could be one of `sources`. For an output-only problem, whether it is an answer.
  [[nodiscard]] bool is_work(const std::string& path, const Languages& languages) const;
};

/// Empty for a problem that takes only the program among a person's files.
std::optional<WantedFiles> wanted_files_of(const ProblemSummary& problem);

/// The folder in which `path` is the file `name`, in any letter case. The name may have folders, and be a pattern.
std::optional<std::string> folder_that_has(const std::string& name, const std::string& path);

/// Whether `path` could be meant as `name`: in any folder, and also as a second copy or with an editor's `.txt`.
bool could_be_called(const std::string& name, const std::string& path);

/// A source, a header or a script, also in a language that the judge does not know.
bool is_any_code(const std::string& path, const Languages& languages);

/// A file that tells a build tool what to do.
bool is_part_of_build(const std::string& path);

/// A text or a picture for people to read.
bool is_document(const std::string& path);

}  // namespace judge
