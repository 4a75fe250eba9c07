#include "sandbox/process.hpp"

#include <sys/socket.h>
#include <sys/wait.h>

#include <array>

#include "sandbox/subprocess.hpp"

namespace sandbox {

Process::Process(const Path& program, std::vector<std::string> arguments, const Fd& kept) {
  std::array<int, 2> ends{};
  check(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "cannot make a socket pair");
  channel_.emplace(Fd{ends[0]});
  const Fd theirs{ends[1]};
  // It must not hold the owner's output open, or a pipeline would wait for it.
  const Fd null = Fd::open("/dev/null", O_WRONLY);
  pid_ = start_subprocess({.program = program,
                           .arguments = std::move(arguments),
                           .input = theirs.get(),
                           .output = kept ? kept.get() : null.get(),
                           .errors = null.get()});
}

Process::~Process() {
  channel_.reset();
  TEMP_FAILURE_RETRY(::waitpid(pid_, nullptr, 0));
}

}  // namespace sandbox
