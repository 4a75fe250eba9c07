// From the files of one student to a program for each problem.
#pragma once

#include <set>

#include "judge/classroom/downloads/intake.hpp"
#include "judge/classroom/downloads/layouts.hpp"

namespace judge {

/// A file that a student handed in.
struct ReceivedFile {
  /// What it can still be to a program, once a problem that takes a whole folder has it. It is then not skipped here.
  enum class Share : uint8_t { None, ByName, AsHelper };

  std::string path;  ///< In the class's folder or archive.
  const Placement* placement;
  const std::string* bytes;  ///< Null for a file that is not code, if it was not wanted or there was no room for it.
  std::optional<std::string> mapped_to;  ///< The problem that a mapping gives it.
  bool only_for_folders = false;         ///< For a program it has been skipped already, as hidden or too large.
  Share share = Share::None;
};

struct Work {
  std::vector<Entry> entries;  ///< Without the user.
  std::vector<Skipped> skipped;
  bool unclear = false;                      ///< Something was left that the teacher may want to settle.
  std::vector<UnclearFiles> unclear_files;   ///< What of that a mapping could settle. Without the student.
  bool left_out = false;                     ///< A mapping has left out all that could be code.
  std::set<std::string> secondary_attempts;  ///< Those with a program in a secondary language.
};

/// Every file ends up in an entry or among the skipped. It adds to `found`, which has the entries for the problems that
/// take a whole folder.
Work find_programs(const std::vector<ReceivedFile>& files, const IntakeOptions& options, Work found = {});

/// Which files a tool made. The teacher can map such a file to a problem all the same. But a mapping that matches a
/// whole folder does not mean the environment in it, so it overrules this only if it matches nothing else.
std::vector<bool> tool_files_among(const std::vector<ReceivedFile>& files);

/// Why a file is skipped whose problem is in doubt.
Message ask_which_problem(const std::string& doubt);

inline constexpr const char* kNotCodeReason = "it is not source code in a known language";

}  // namespace judge
