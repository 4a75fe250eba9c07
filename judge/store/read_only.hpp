// SQLite cannot share a database between connections without writing beside it, and cannot migrate one that it may not
// change. So a read-only course is read through a copy, which also stays the same if the owner goes on working.
#pragma once

#include <optional>

#include "judge/files/io.hpp"
#include "sandbox/scratch.hpp"

namespace judge::store {

/// Names the file or folder that this process cannot write, and why. Empty also if there is no database yet.
std::optional<std::string> obstacle_to_writing(const Path& database);

/// A snapshot of a database, at the current schema, in a temporary folder that is removed with this object.
class PrivateCopy {
 public:
  explicit PrivateCopy(const Path& database);

  [[nodiscard]] Path file() const { return workspace_.path / "course" / "judge.db"; }

 private:
  sandbox::Workspace workspace_;
};

}  // namespace judge::store
