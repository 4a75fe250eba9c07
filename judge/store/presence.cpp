#include "judge/store/presence.hpp"

#include "judge/files/hash.hpp"

namespace judge::store {
namespace {

struct flock byte_at(RunnerId offset) {
  return {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = offset, .l_len = 1};
}

}  // namespace

Presence::Presence(const Path& file)
    : file_{Fd::open(file, O_RDWR | O_CREAT, 0600)}, id_{std::stoll(random_hex(7), nullptr, 16)} {
  struct flock lock = byte_at(id_);
  sandbox::check(::fcntl(file_.get(), F_OFD_SETLK, &lock), "cannot lock", file.native());
}

bool Presence::is_alive(RunnerId runner) const {
  struct flock lock = byte_at(runner);
  return runner == id_ || ::fcntl(file_.get(), F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

}  // namespace judge::store
