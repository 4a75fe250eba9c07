#pragma once
// Starting Python takes longer than most executions do. A script that needs neither files nor processes can be a copy
// of an interpreter that has started already. As in a course, that is only a first try (language/forking.hpp).

#include <mutex>

#include "judge/judge0/program.hpp"

namespace judge::judge0 {

/// By its imports and its words. A script that hides what it does finds its folder read-only, and gains nothing.
bool can_run_as_copy(const Execution& execution, const BuiltProgram& program, const Language& language);

/// A fork server serves one folder, so scripts take turns in a few that stay. Safe to use from any thread.
class ScriptFolders {
 public:
  /// Holds only that file, until the pointer is destroyed.
  std::shared_ptr<const sandbox::Folder> lend(sandbox::Sandbox& sandbox, const File& script);

 private:
  std::mutex mutex_;
  std::vector<sandbox::Folder> spare_;
};

}  // namespace judge::judge0
