// What a program inherits from `start_subprocess`, and what is left if it cannot start.
#include "sandbox/subprocess.hpp"

#include <sys/wait.h>

#include <csignal>
#include <thread>

#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

std::string output_of(Subprocess subprocess) {
  const Fd null = Fd::open("/dev/null", O_RDWR);
  const Output output;
  subprocess.input = null.get();
  subprocess.output = output.file().get();
  subprocess.errors = null.get();
  ::waitpid(start_subprocess(std::move(subprocess)), nullptr, 0);
  return read_all(output.file());
}

TEST(Subprocess, GetsOnlyItsOwnEnvironmentAndFolder) {
  EXPECT_EQ(output_of({.program = "/usr/bin/env"}), "");
  EXPECT_EQ(output_of({.program = "/usr/bin/env", .environment = {"A=1"}}), "A=1\n");
  EXPECT_EQ(output_of({.program = "/bin/pwd", .folder = "/proc"}), "/proc\n");
}

TEST(Subprocess, InheritsNoDescriptorButItsStreams) {
  const Fd inheritable{check(::fcntl(STDERR_FILENO, F_DUPFD, 100), "cannot copy a descriptor")};
  // The fourth is the folder that is being listed.
  EXPECT_EQ(output_of({.program = "/bin/ls", .arguments = {"/proc/self/fd"}}), "0\n1\n2\n3\n");
}

TEST(Subprocess, LeadsASession) {
  EXPECT_EQ(output_of({.program = "/bin/sh",
                       .arguments = {"-c", "read -r pid _ _ _ _ session _ </proc/$$/stat; echo $((pid == session))"}}),
            "1\n");
}

TEST(Subprocess, HasNoBlockedOrIgnoredSignalAndTheCallerKeepsItsOwn) {
  sigset_t blocked;
  ::sigemptyset(&blocked);
  ::sigaddset(&blocked, SIGUSR1);
  sigset_t usual_mask;
  ::pthread_sigmask(SIG_SETMASK, &blocked, &usual_mask);
  const auto usual_handler = std::signal(SIGUSR2, SIG_IGN);

  const std::string status = output_of({.program = "/bin/cat", .arguments = {"/proc/self/status"}});
  const auto mask_of = [&](const std::string& label) {
    constexpr uint64_t kLibcSignals = 3ULL << 31;  // 32 and 33, which no program can set.
    constexpr int kHexadecimal = 16;
    return std::stoull(status.substr(status.find(label) + label.size()), nullptr, kHexadecimal) & ~kLibcSignals;
  };

  EXPECT_EQ(std::signal(SIGUSR2, usual_handler), SIG_IGN);
  ::pthread_sigmask(SIG_SETMASK, &usual_mask, &blocked);
  EXPECT_TRUE(::sigismember(&blocked, SIGUSR1));
  EXPECT_FALSE(::sigismember(&blocked, SIGTERM));
  EXPECT_EQ(mask_of("SigBlk:"), 0U);
  EXPECT_EQ(mask_of("SigIgn:"), 0U);
}

TEST(Subprocess, AFailureNamesTheProgramAndTheCauseAndLeavesNoZombie) {
  const auto children = [] { return read_kernel_file("/proc/thread-self/children"); };
  const std::string before = children();
  EXPECT_THAT(
      [] { output_of({.program = "/absent"}); },
      testing::ThrowsMessage<std::system_error>(testing::StrEq("cannot start /absent: No such file or directory")));
  EXPECT_THAT([] { output_of({.program = "/bin/true", .folder = "/dev/null"}); },
              testing::ThrowsMessage<std::system_error>(testing::StrEq("cannot start /bin/true: Not a directory")));
  EXPECT_EQ(children(), before);
}

TEST(Subprocess, ManyThreadsMayStartThemAtOnce) {
  std::vector<std::jthread> threads(8);
  for (std::jthread& thread : threads)
    thread = std::jthread{[] {
      for (int i = 0; i < 20; ++i) {
        EXPECT_EQ(output_of({.program = "/bin/echo", .arguments = {"a b"}}), "a b\n");
        EXPECT_THROW(output_of({.program = "/absent"}), std::system_error);
      }
    }};
}

}  // namespace
}  // namespace sandbox::test
