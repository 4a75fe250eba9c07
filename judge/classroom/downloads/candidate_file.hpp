#pragma once

#include "judge/classroom/downloads/programs.hpp"
#include "judge/language/gather.hpp"

namespace judge {

/// A student's file, with what has been found out about it so far.
struct CandidateFile {
  const ReceivedFile* received;
  HandedFile handed;
  Strings problems;    ///< Those that it could be for.
  bool named = false;  ///< Its path or a mapping says so; it is not just that one problem is being graded.
  Strings fallback;    ///< If it is named after a problem that is not being graded: those graded that it could be for.
  Message reason;      ///< Why it is skipped, unless it is used.
  bool used = false;
  bool settled = false;  ///< It is clear what it is, even if it is skipped.

  [[nodiscard]] const ProjectFile& file() const { return handed.file; }
  [[nodiscard]] const Placement& placement() const { return *received->placement; }
  /// The file or archive that was uploaded.
  [[nodiscard]] std::string upload_name() const { return file().path.substr(0, file().path.find('/')); }
  /// The site gives a new name to a file that is sent again.
  [[nodiscard]] bool may_be_renamed() const { return !placement().upload.empty(); }
  /// In a known language, and no test.
  [[nodiscard]] bool is_source() const { return file().language && !looks_like_a_test(file()); }
  [[nodiscard]] bool is_program() const { return file().outline.has_main && is_source(); }

  /// The reason stands unless the file comes to be used.
  void settle(Message why_skipped) {
    reason = std::move(why_skipped);
    settled = true;
  }
};
using FileGroup = std::vector<CandidateFile*>;

}  // namespace judge
