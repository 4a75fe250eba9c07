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
  uint64_t files = 0, network = 0, scopes = 0;
};

uint64_t file_rights_of(int abi) {
  uint64_t rights = LANDLOCK_ACCESS_FS_REFER - 1;  // ABI 1 has all the bits below that one.
  if (abi >= 2) rights |= LANDLOCK_ACCESS_FS_REFER;
  if (abi >= 3) rights |= kTruncate;
  if (abi >= 5) rights |= kDeviceIoctl;
  return rights;
}

}  // namespace

Permit Permit::at(const Path& path, Access access) {
  return {.target = Fd::open(path, O_PATH), .is_folder = std::filesystem::is_directory(path), .access = access};
}

Ruleset::Ruleset(int abi) : handled_{file_rights_of(abi)} {
  Attributes attributes{.files = handled_};
  if (abi >= 4) attributes.network = kTcpBindAndConnect;
  if (abi >= 6) attributes.scopes = kAbstractSocketsAndSignals;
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
  const landlock_path_beneath_attr rule{.allowed_access = rights & handled_, .parent_fd = permit.target.get()};
  return static_cast<int>(::syscall(SYS_landlock_add_rule, rules_.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0));
}

int Ruleset::enforce() const noexcept {
  return static_cast<int>(::syscall(SYS_landlock_restrict_self, rules_.get(), 0));
}

}  // namespace sandbox
