// The ICPC contest package, and the older forms of it that DOMjudge and PC² write. docs/contests.md lists the files.
#pragma once

#include <map>

#include "judge/files/io.hpp"
#include "judge/model/contest.hpp"

namespace judge::contest {

struct Package {
  struct ProblemFiles {
    Path path;  ///< A folder or an archive; empty if the package has neither.
    std::optional<Millis> time_limit;
  };

  ContestImport contents;                   ///< Its start is zero if it has none. It has not been checked.
  std::vector<ProblemFiles> problem_files;  ///< In the order of the contest's problems.
  Messages warnings;
};

/// `path` is its folder, a folder around that, or its contest.yaml. It reads nothing outside the folder. A start time
/// without a zone is in `zone`. Throws an InputError.
Package read_package(const Path& path, const std::string& zone);

}  // namespace judge::contest
