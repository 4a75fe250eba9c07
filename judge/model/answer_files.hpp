// A submission to an output-only problem is a file for each test. These are the rules for their names and sizes.
#pragma once

#include <map>

#include "judge/model/text.hpp"
#include "judge/model/units.hpp"

namespace judge {

/// What such a submission has in place of a language.
inline constexpr const char* kOutputOnlyLanguage = "output-only";

inline constexpr Bytes kMaxAnswersSize = 16 * kMiB;  ///< Of one submission's files together.
inline constexpr size_t kMaxAnswerFiles = 500;
inline constexpr Bytes kMaxPublicInputsSize = 128 * kMiB;  ///< Their zip is sent from memory.

/// The file that is wanted for each of these tests: `3.out` for `secret/3`. It has the test's folders in front as far
/// as they are needed to tell it from the others, as in `small-3.out`. Where even that fails, two names are equal but
/// for their letter case.
Strings answer_file_names(const Strings& tests);

/// `3.in` for `3.out`.
std::string input_name_for(const std::string& answer_file);

/// For a message: the first few and the last.
std::string some_answer_files(const Strings& names);

/// Tells which of the wanted files someone meant. For `3.out` that is also `3.ans`, `3.txt`, `3`, `03.out`,
/// `output_3.txt` or `answer3.txt`, in any letter case and folder. For `small-3.out` it is also `small/3.out`.
class AnswerFiles {
 public:
  /// `wanted` are from `answer_file_names`.
  explicit AnswerFiles(Strings wanted);

  [[nodiscard]] const Strings& wanted() const { return wanted_; }
  /// The position among them of the one that a file of this path is meant as.
  [[nodiscard]] std::optional<size_t> meant_by(const std::string& path) const;

 private:
  [[nodiscard]] std::optional<size_t> with_stem(const std::string& stem) const;

  Strings wanted_;
  size_t most_parts_ = 1;  ///< How many of a path's last parts can make up a name.
  std::map<std::string, size_t> by_stem_;
  std::map<std::string, std::optional<size_t>> by_bare_stem_;  ///< Empty where several have the same.
};

}  // namespace judge
