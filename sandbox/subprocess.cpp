// The only file that sees Boost.Process. It uses the vfork launcher, because the default one forks, which copies the
// daemon's page tables and then allocates while locks of other threads are frozen in the copy.
//
// Until its exec, the child runs in this process's memory. The launcher does not guard against all that follows from
// that, and the comments below say what is made up for, and in which release.
#include "sandbox/subprocess.hpp"

#include <sys/wait.h>

#include <csignal>

// The headers of Boost.Process 1.81 use these without including them.
#include <boost/optional.hpp>
#include <boost/type_traits/decay.hpp>
#include <boost/type_traits/is_convertible.hpp>
// clang-format off: the launcher needs the others first.
#include <boost/asio/io_context.hpp>
#include <boost/process/v2/process.hpp>
#include <boost/process/v2/start_dir.hpp>
#include <boost/process/v2/stdio.hpp>
#include <boost/process/v2/posix/vfork_launcher.hpp>
// clang-format on

#include "sandbox/argv.hpp"

namespace sandbox {
namespace {

namespace process = boost::process::v2;

constexpr int kFirstOtherDescriptor = STDERR_FILENO + 1;

/// Blocks this thread's signals while it lives. The child inherits that, so none of our handlers can run in it.
class BlockedSignals {
 public:
  BlockedSignals() {
    sigset_t all;
    ::sigfillset(&all);
    ::pthread_sigmask(SIG_SETMASK, &all, &before_);
  }
  BlockedSignals(const BlockedSignals&) = delete;
  BlockedSignals& operator=(const BlockedSignals&) = delete;
  ~BlockedSignals() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

/// The launcher calls these in the child. They take any arguments, since it looks for `on_exec_error` with other ones
/// than it passes.
struct ChildSetup {
  static boost::system::error_code on_exec_setup(const auto&...) {
    if (::setsid() < 0) return {errno, boost::system::system_category()};
    // The launcher closes them too, but does not notice if a container refuses it `close_range`.
    ::closefrom(kFirstOtherDescriptor);
    for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    return {};
  }

  /// Boost 1.81 would go on to `exit`, and so run the parent's destructors.
  void on_exec_error(const auto&...) {
    error = errno;
    ::_exit(EXIT_FAILURE);
  }

  volatile int error = 0;  ///< Written by the child, which the compiler cannot know.
};

/// If our own standard streams are closed, a descriptor can have one of their numbers. The child's `dup2` would then
/// overwrite it before its turn, or leave it marked close-on-exec.
Fd copy_above_standard_streams(int descriptor) {
  return Fd{check(::fcntl(descriptor, F_DUPFD_CLOEXEC, kFirstOtherDescriptor), "cannot copy a descriptor")};
}

/// Boost 1.81 and 1.83 leave a zombie after a failed exec. All releases leave the child running if they cannot open a
/// descriptor for it.
void discard_child(pid_t child) {
  if (child <= 0 || ::waitpid(child, nullptr, WNOHANG) != 0) return;
  ::kill(child, SIGKILL);
  TEMP_FAILURE_RETRY(::waitpid(child, nullptr, 0));
}

}  // namespace

pid_t start_subprocess(Subprocess subprocess) {
  const Fd input = copy_above_standard_streams(subprocess.input);
  const Fd output = copy_above_standard_streams(subprocess.output);
  const Fd errors = copy_above_standard_streams(subprocess.errors);
  const std::vector<char*> environment = pointers_to(subprocess.environment);
  process::posix::vfork_launcher launcher;
  launcher.env = environment.data();
  ChildSetup setup;

  boost::system::error_code error;
  try {
    // A new one each time: in the child, Boost 1.81 has a used context reopen descriptors that the parent still needs.
    boost::asio::io_context context;
    const BlockedSignals blocked;
    auto child = launcher(context.get_executor(), error, subprocess.program, subprocess.arguments,
                          process::process_stdio{.in = input.get(), .out = output.get(), .err = errors.get()},
                          process::process_start_dir{subprocess.folder}, setup);
    child.detach();  // Or its destructor would kill it.
  } catch (const boost::system::system_error& failure) {
    error = failure.code();
  }
  if (setup.error == 0 && !error) return launcher.pid;

  discard_child(launcher.pid);
  const int cause = setup.error != 0 ? setup.error : error.value();
  throw std::system_error{cause, std::generic_category(), "cannot start " + subprocess.program.string()};
}

}  // namespace sandbox
