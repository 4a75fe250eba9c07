#pragma once

#include "judge/files/io.hpp"
#include "sandbox/scratch.hpp"

namespace judge {

/// Whether it names a file below a folder, and cannot lead out of it.
bool is_inner_name(const std::string& name);

/// Throws an InputError unless nothing is there, or an empty folder.
void require_new_or_empty(const Path& folder);

/// A folder that is filled under a hidden name, and then moved into place. Nothing of it is left unless `commit`
/// succeeds. Each failure is an InputError.
class NewFolder {
 public:
  /// It must be new or empty.
  explicit NewFolder(const Path& folder);

  /// Refuses a name that is not an inner one.
  void add(const std::string& name, std::string_view bytes) const;
  /// `target` is the name of a file that was added.
  void link(const std::string& name, const std::string& target) const;

  /// Where the files are until they are committed.
  [[nodiscard]] const Path& draft() const { return draft_.path(); }
  void commit() const;

 private:
  [[nodiscard]] Path place_of(const std::string& name) const;

  Path folder_;
  sandbox::Folder draft_;
};

}  // namespace judge
