// Once the other threads are stopped, any of them may hold a lock of the C library. From then on, and until a copy has
// started them again, this code only makes system calls.
#include "sandbox/fork_server/server.hpp"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <span>

#include "sandbox/fork_server/protocol.hpp"
#include "sandbox/fork_server/threads.hpp"
#include "sandbox/launcher/own_filter.hpp"

namespace sandbox::fork_server {
namespace {

constexpr int kStreams = 3;

/// A fork leaves out the page tables of a mapped file, unless a page of it has been written to. With them, a copy
/// starts with the resident size that the interpreter really has, and is spared their page faults.
void make_mappings_inheritable() {
  FILE* maps = std::fopen("/proc/self/maps", "re");
  if (!maps) give_up();
  char* line = nullptr;
  size_t room = 0;
  while (::getline(&line, &room, maps) > 0) {
    char* start = nullptr;
    char* end = nullptr;
    std::array<char, 5> mode{};
    if (!std::strchr(line, '/') || std::sscanf(line, "%p-%p %4s", &start, &end, mode.data()) != 3) continue;
    const std::string_view rights = mode.data();
    if (rights != "r--p" && rights != "r-xp") continue;
    const int protection = rights == "r-xp" ? PROT_READ | PROT_EXEC : PROT_READ;
    const auto size = static_cast<size_t>(end - start);
    if (::mprotect(start, size, protection | PROT_WRITE) < 0) continue;
    volatile char* first_byte = start;
    *first_byte = *first_byte;
    must(::mprotect(start, size, protection));
  }
  std::free(line);  // NOLINT(cppcoreguidelines-no-malloc): `getline` allocated it
  std::fclose(maps);
}

/// A copy shares the position and flags of an inherited file with the server, and so with later copies. Each therefore
/// opens the files anew, which only works for plain ones.
class OpenFiles {
 public:
  OpenFiles() {
    positions_.fill(-1);
    for (int file = kStreams; file < kForkSocket; ++file) {
      struct stat status{};
      if (::fstat(file, &status) < 0) continue;
      if (!S_ISREG(status.st_mode) || (::fcntl(file, F_GETFL) & O_ACCMODE) != O_RDONLY) give_up();
      positions_[static_cast<size_t>(file)] = ::lseek(file, 0, SEEK_CUR);
    }
  }

  void reopen() const {
    for (int file = kStreams; file < kForkSocket; ++file) {
      const off_t position = positions_[static_cast<size_t>(file)];
      if (position < 0) continue;
      std::array<char, 32> name{};
      std::snprintf(name.data(), name.size(), "/proc/self/fd/%d", file);
      const int own = ::open(name.data(), O_RDONLY);
      must(::lseek(own, position, SEEK_SET));
      must(::dup3(own, file, (::fcntl(file, F_GETFD) & FD_CLOEXEC) != 0 ? O_CLOEXEC : 0));
      ::close(own);
    }
  }

 private:
  std::array<off_t, kForkSocket> positions_{};
};

struct Received {
  ForkOrder order;
  std::array<int, kMostForkDescriptors> descriptors{-1, -1, -1, -1};

  [[nodiscard]] int ruleset() const { return descriptors[kStreams]; }

  void close_descriptors() const {
    for (const int descriptor : descriptors)
      if (descriptor >= 0) ::close(descriptor);
  }
};

Received receive_order() {
  Received received;
  iovec body{.iov_base = &received.order, .iov_len = sizeof received.order};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof received.descriptors)> control{};
  msghdr message{.msg_iov = &body, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
  if (TEMP_FAILURE_RETRY(::recvmsg(kForkSocket, &message, 0)) != sizeof received.order) give_up();
  const cmsghdr* header = CMSG_FIRSTHDR(&message);
  if (!header || (message.msg_flags & MSG_CTRUNC) != 0) give_up();
  std::memcpy(received.descriptors.data(), CMSG_DATA(header), header->cmsg_len - CMSG_LEN(0));
  return received;
}

void answer(pid_t pid) { must(::write(kForkSocket, &pid, sizeof pid)); }

/// In a domain of its own, which also keeps the server out of its reach.
void enforce_landlock(const Received& received) {
  if (received.ruleset() < 0) return;
  const landlock_path_beneath_attr proc{
      .allowed_access = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
      .parent_fd = ::open(received.order.sees_all_of_proc ? "/proc" : "/proc/self", O_PATH)};
  must(::syscall(SYS_landlock_add_rule, received.ruleset(), LANDLOCK_RULE_PATH_BENEATH, &proc, 0));
  ::close(proc.parent_fd);
  must(::syscall(SYS_landlock_restrict_self, received.ruleset(), 0));
}

/// The view, the resource limits and the lack of capabilities are the server's already.
void become_guest(Received& received, const OpenFiles& files, pid_t launcher) {
  answer(::getpid());
  ::close(kForkSocket);
  must(::setsid());
  must(::prctl(PR_SET_DUMPABLE, 1));
  for (int stream = 0; stream < kStreams; ++stream)
    must(::dup2(received.descriptors[static_cast<size_t>(stream)], stream));
  files.reopen();
  enforce_landlock(received);
  received.close_descriptors();
  must(::prctl(PR_SET_PDEATHSIG, SIGKILL));
  if (::getppid() != launcher) give_up();
  must(install_for_self({received.order.filter.data(), received.order.filter_size}));  // It forbids the steps above.
}

}  // namespace

void serve() {
  make_mappings_inheritable();
  stop_other_threads();
  const OpenFiles files;
  const pid_t launcher = ::getppid();
  must(::prctl(PR_SET_DUMPABLE, 0));  // Closes its folder in /proc to the copies.
  answer(0);
  while (true) {
    Received received = receive_order();
    const pid_t copy = fork_as_sibling();
    must(copy);
    if (copy == 0) {
      become_guest(received, files, launcher);
      restart_other_threads();
      return;
    }
    received.close_descriptors();
  }
}

}  // namespace sandbox::fork_server
