// The Landlock barrier: all that the kernel can restrict is forbidden, except the files that are allowed here.
#pragma once

#include <cstdint>

#include "sandbox/fd.hpp"

namespace sandbox {

enum class Access : uint8_t {
  Read,   ///< Read, list and run.
  Write,  ///< Also change what is in existing files.
  Own,    ///< Also create and remove files and folders.
};

struct Permit {
  Fd target;
  bool is_folder = false;
  Access access = Access::Read;

  static Permit at(const Path& path, Access access);
};

class Ruleset {
 public:
  explicit Ruleset(int abi);

  // These return -1 with errno set on failure, and are safe between fork and exec.
  [[nodiscard]] int allow(const Permit& permit) const noexcept;
  [[nodiscard]] int enforce() const noexcept;

  [[nodiscard]] int descriptor() const { return rules_.get(); }

 private:
  uint64_t handled_;
  Fd rules_;
};

}  // namespace sandbox
