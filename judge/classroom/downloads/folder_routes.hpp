// Which of a student's files go to each problem that takes a whole folder.
#pragma once

#include "judge/classroom/downloads/programs.hpp"

namespace judge {

/// A file of one attempt.
struct RoutedFile {
  const ReceivedFile* received;
  std::string path;  ///< Within the student's work.
};

/// Files are known by their positions.
struct FolderRoutes {
  std::map<std::string, std::vector<size_t>> files;  ///< By problem. One file may go to several.
  /// Those that are a problem's own, and whose names must not make them the program for another.
  std::set<size_t> reserved;
  std::map<size_t, Strings> in_doubt;  ///< Those that could be for any of several problems.
  /// Programs that go along with a problem's files, although nothing shows that they are part of them.
  std::vector<size_t> strays;
};

/// With one problem chosen, all files go to it. Otherwise a file goes by a mapping, by its folder, by the problems'
/// `solution_files` or by its name. One that none of these places goes along with the nearest that they do.
FolderRoutes route_to_folders(const std::vector<RoutedFile>& files, const IntakeOptions& options);

}  // namespace judge
