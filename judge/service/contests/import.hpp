// Importing a contest package. The contest is set first, which hides its problems from students, and they follow.
#pragma once

#include "judge/files/io.hpp"
#include "judge/service/backend.hpp"

namespace judge {

struct ContestImportRequest {
  Path path;                    ///< A folder or an archive.
  std::optional<File> archive;  ///< In place of the path.
  std::string name;             ///< In place of the package's id.
  std::string start;            ///< As it was typed; in place of the package's.
  std::string time, memory;     ///< With their units, for problems that have no limits.
  bool replace = false;
  bool with_jury = false;  ///< Its admins become staff of the course, and its judges assistants.
  Bytes largest_problem = 0;
  OnProgress on_progress = [](size_t, size_t) {};  ///< In problems.
};

struct ImportedContest {
  ShownContest contest;
  Messages failures;  ///< Of the problems that could not be added.
};

/// Throws an InputError, and changes nothing, if anything but a problem's own files is wrong.
ImportedContest import_contest(Backend& backend, const ContestImportRequest& request);

}  // namespace judge
