// From the files of one student to a program for each problem.
#pragma once

#include "judge/classroom/downloads/intake.hpp"
#include "judge/classroom/downloads/layouts.hpp"

namespace judge {

/// A file that a student handed in.
struct ReceivedFile {
  std::string path;  ///< In the class's folder or archive.
  const Placement* placement;
  const std::string* bytes;  ///< Null for a file that is not code, if it was not wanted or there was no room for it.
  std::optional<std::string> mapped_to;  ///< The problem that a mapping gives it.
};

struct Work {
  std::vector<Entry> entries;  ///< Without the user.
  std::vector<Skipped> skipped;
  bool unclear = false;  ///< Something was left that the teacher may want to settle.
};

/// Every file ends up in an entry or among the skipped.
Work find_programs(const std::vector<ReceivedFile>& files, const IntakeOptions& options);

}  // namespace judge
