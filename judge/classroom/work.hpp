// From the files of one student to a program for each problem.
#pragma once

#include "judge/classroom/exports.hpp"
#include "judge/classroom/intake.hpp"

namespace judge {

/// A file of code that a student handed in.
struct Piece {
  std::string path;  ///< In the class's folder or archive.
  const Placement* placement;
  const std::string* bytes;
  std::optional<std::string> mapped_to;
};

struct Work {
  std::vector<Entry> entries;  ///< Without the user.
  std::vector<Skipped> skipped;
  bool unclear = false;  ///< Something was left that the teacher may want to settle.
};

Work sort_out(const std::vector<Piece>& pieces, const IntakeOptions& options);

}  // namespace judge
