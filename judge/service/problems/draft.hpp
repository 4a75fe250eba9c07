#pragma once

#include "judge/files/io.hpp"
#include "judge/model/message.hpp"
#include "sandbox/scratch.hpp"

namespace judge {

/// A problem's folder under a hidden name, where no watcher looks. Whatever is there goes with this object.
class ProblemDraft {
 public:
  /// To be put in place later, it must be made on that place's disk.
  ProblemDraft(const Path& parent, const std::string& id);

  /// It is named after the problem, and does not exist at first. The folder above it is for scratch.
  [[nodiscard]] const Path& folder() const { return folder_; }

  /// Trades places with whatever is there, if anything, in one step where the disk can. Doing it again undoes it.
  void trade_with(const Path& place) const;

  /// Names the problem's files by its id, and not by where the draft is.
  [[nodiscard]] Message in_authors_terms(const Message& message) const;

 private:
  sandbox::Folder above_;
  Path folder_;
};

/// Files are shared with the original where they can be, so they must be replaced and never written into.
void copy_by_links(const Path& original, const Path& copy);

/// Changes when anything below a folder is added, removed or written. Empty if there is no such folder.
std::string listing_of_folder(const Path& folder);

}  // namespace judge
