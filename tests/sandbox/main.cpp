// Runs the suite on copies of its programs, since the build tree may be out of another user's reach. Started by root
// with --as-ordinary-user, it runs the suite as one.
#include <grp.h>
#include <gtest/gtest.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>
#include <iostream>
#include <numeric>

#include "sandbox/delegation.hpp"
#include "sandbox/scratch.hpp"
#include "sandbox/streams.hpp"
#include "tests/support/fixtures.hpp"

namespace sandbox::test {
namespace {

constexpr int kSkipped = 77;

Folder make_stage() {
  // Beside a workspace is a place where guests can run programs.
  const Workspace workspace;
  std::string name = workspace.path.parent_path() / "judge-test-XXXXXX";
  check(::mkdtemp(name.data()) ? ::chmod(name.c_str(), 0755) : -1, "cannot make", name);
  Folder made{name};
  const std::map<std::string, Path> programs{{"launcher", judge::test::built_installation().launcher()},
                                             {"fork-server.so", judge::test::built_installation().fork_library()},
                                             {"guest", GUEST_PROGRAM},
                                             {"sanitized", SANITIZED_PROGRAM}};
  for (const auto& [copy, original] : programs) copy_all(Fd::open(original, O_RDONLY), made.create(copy));
  return made;
}

bool become_ordinary_user(const Path& home) {
  constexpr uid_t kUser = 65533;
  // As many as a campus directory may hand out. They push the memory figures far down /proc/PID/status.
  std::vector<gid_t> groups(2000);
  std::iota(groups.begin(), groups.end(), 60000);
  return ::geteuid() == 0 && ::chown(home.c_str(), kUser, kUser) == 0 &&
         ::setgroups(groups.size(), groups.data()) == 0 && ::setgid(kUser) == 0 && ::setuid(kUser) == 0 &&
         ::prctl(PR_SET_DUMPABLE, 1) == 0;
}

int run_suite(const Path& home, bool as_ordinary_user) {
  if (as_ordinary_user && !become_ordinary_user(home)) {
    std::cout << "skipped: only the host's root can become another user\n";
    return kSkipped;
  }
  check(::setenv("TMPDIR", home.c_str(), 1), "cannot set TMPDIR");
  check(::chdir(home.c_str()), "cannot enter", home.native());
  check(::prctl(PR_SET_CHILD_SUBREAPER, 1), "cannot adopt orphans");
  check(::prctl(PR_SET_PDEATHSIG, SIGKILL), "cannot tie the suite to its parent");
  ::umask(022);
  return RUN_ALL_TESTS();
}

}  // namespace
}  // namespace sandbox::test

int main(int argc, char** argv) try {
  testing::InitGoogleMock(&argc, argv);
  const sandbox::Folder stage = sandbox::test::make_stage();
  sandbox::claim_delegation();
  // The suite runs in a child, so that this process keeps the right to remove the stage.
  if (sandbox::check(::fork(), "cannot fork") == 0)
    std::exit(sandbox::test::run_suite(stage.path(), argc > 1 && std::string_view{argv[1]} == "--as-ordinary-user"));
  int status = 0;
  sandbox::check(::wait(&status), "cannot wait for the suite");
  return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
