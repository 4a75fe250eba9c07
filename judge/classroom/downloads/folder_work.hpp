// From the files of one student to their entries, where some of the problems take a whole folder.
#pragma once

#include "judge/classroom/downloads/programs.hpp"

namespace judge {

struct FolderWork {
  Work work;
  std::set<std::string> attempts;  ///< Those that have work for such a problem.
  std::set<std::string> taken;     ///< The paths of the files that went to one, whether they were kept or not.
};

/// The other problems get their programs from `find_programs`. Every file ends up in an entry or among the skipped,
/// except one that is `only_for_folders` and is not taken.
FolderWork find_folders_and_programs(const std::vector<ReceivedFile>& files, const IntakeOptions& options);

}  // namespace judge
