#include "sandbox/launcher/landlock.hpp"

#include <linux/landlock.h>
#include <sys/syscall.h>

namespace sandbox {
namespace {

// Debian 12's headers stop at ABI 2.
constexpr uint64_t kTruncate = 1U << 14;
constexpr uint64_t kDeviceIoctl = 1U << 15;
constexpr uint64_t kTcpBindAndConnect = 3;
constexpr uint64_t kAbstractSocketsAndSignals = 3;

struct Attributes {
  uint64_t files, network, scopes;
};

uint64_t file_rights_of(int abi) {
  return (LANDLOCK_ACCESS_FS_REFER - 1) | (abi >= 2 ? LANDLOCK_ACCESS_FS_REFER : 0) | (abi >= 3 ? kTruncate : 0) |
         (abi >= 5 ? kDeviceIoctl : 0);
}

}  // namespace

Permit Permit::at(const Path& path, Access access) {
  return {Fd::open(path, O_PATH), std::filesystem::is_directory(path), access};
}

Ruleset::Ruleset(int abi) : handled_{file_rights_of(abi)} {
  const Attributes attributes{handled_, abi >= 4 ? kTcpBindAndConnect : 0, abi >= 6 ? kAbstractSocketsAndSignals : 0};
  rules_ = Fd{static_cast<int>(
      check(::syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0), "cannot use Landlock"))};
}

int Ruleset::allow(const Permit& permit) const noexcept {
  uint64_t rights = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE;
  if (permit.is_folder) rights |= LANDLOCK_ACCESS_FS_READ_DIR;
  if (permit.access != Access::Read) rights |= LANDLOCK_ACCESS_FS_WRITE_FILE | kTruncate;
  if (permit.access == Access::Own)
    rights |= LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
              LANDLOCK_ACCESS_FS_REMOVE_DIR | LANDLOCK_ACCESS_FS_REFER;
  const landlock_path_beneath_attr rule{rights & handled_, permit.target.get()};
  return static_cast<int>(::syscall(SYS_landlock_add_rule, rules_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0));
}

int Ruleset::enforce() const noexcept {
  return static_cast<int>(::syscall(SYS_landlock_restrict_self, rules_.get(), 0));
}

}  // namespace sandbox
