#pragma once

#include <memory>

#include "judge/files/spool.hpp"
#include "judge/model/submission.hpp"

namespace judge {

/// Keeps a class's sources out of memory, once there is more than a little of them.
class SourceSpool {
 public:
  /// Then it gives the entry `spooled_files` in place of its `files`. Those outlive this object.
  void take_files_of(Entry& entry);

 private:
  std::shared_ptr<Spool> spool_ = std::make_shared<Spool>();
  Bytes left_in_memory_ = 256 * kKiB;
};

}  // namespace judge
