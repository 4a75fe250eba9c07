// However a run or its owner ends, no process and no scratch file is left.
#include <sys/wait.h>

#include <csignal>

#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

SUITE_BEHIND_BARRIERS(Cleanup);

bool nothing_is_left() { return descendants().empty() && workspaces().empty(); }

TEST_P(Cleanup, AToolsChildrenEndWithIt) {
  const std::vector<pid_t> before = descendants();
  EXPECT_THAT(run(tool({"leave-child"})), Succeeds());
  EXPECT_EQ(descendants(), before);
}

TEST_P(Cleanup, NothingIsLeftOnceTheSandboxIsDestroyed) {
  EXPECT_THAT(run(tool({"create", "file", "1"})), Succeeds());
  EXPECT_THAT(descendants(), Not(IsEmpty()));
  EXPECT_THAT(workspaces(), testing::SizeIs(1));
  stop();
  EXPECT_THAT(descendants(), IsEmpty());
  EXPECT_THAT(workspaces(), IsEmpty());
}

TEST_P(Cleanup, NothingOutlivesAKilledOwner) {
  stop();
  const pid_t owner = check(::fork(), "cannot fork");
  if (owner == 0) {
    [&]() noexcept {  // NOLINT(bugprone-exception-escape): the copy must end here, not go on with the suite
      start(GetParam().allowed);
      run(tool({"wait-with-child"}));
    }();
    ::_exit(1);
  }
  EXPECT_THAT(await_guests(2), testing::SizeIs(2));
  EXPECT_THAT(workspaces(), testing::SizeIs(1));
  ::kill(owner, SIGKILL);
  ::waitpid(owner, nullptr, 0);
  EXPECT_TRUE(eventually(nothing_is_left));
}

TEST_P(Cleanup, NoGuestOutlivesAKilledLauncherAndTheNextRunWorks) {
  Background running{sandbox(), tool({"wait-with-child"})};
  ::kill(parent_of(await_guests(2).at(0)), SIGKILL);
  EXPECT_THAT([&] { running.get(); }, testing::ThrowsMessage<std::runtime_error>(HasSubstr("launcher died")));
  EXPECT_THAT(waiting_guests(), IsEmpty());
  EXPECT_THAT(run(solution({"exit", "0"})), Succeeds());
  stop();
  EXPECT_TRUE(nothing_is_left());
}

TEST_P(Cleanup, ALauncherWhoseKeeperIsKilledStillEndsItsGuests) {
  Background running{sandbox(), tool({"wait-with-child"})};
  ::kill(parent_of(parent_of(await_guests(2).at(0))), SIGKILL);
  running.cancel();
  EXPECT_THROW(running.get(), Cancelled);
  EXPECT_THAT(waiting_guests(), IsEmpty());
  stop();
  EXPECT_TRUE(eventually(nothing_is_left));
}

TEST_P(Cleanup, NoSolutionOutlivesBothOfTheLaunchersProcesses) {
  Background running{sandbox(), solution({"wait"})};
  const pid_t launcher = parent_of(await_guests(1).at(0));
  for (const pid_t process : {parent_of(launcher), launcher}) ::kill(process, SIGKILL);
  EXPECT_THROW(running.get(), std::runtime_error);
  stop();
  EXPECT_TRUE(eventually(nothing_is_left));
}

TEST_P(Cleanup, NoToolOutlivesASigtermToBothOfTheLaunchersProcesses) {
  {
    const Background running{sandbox(), tool({"wait-with-child"})};
    const pid_t launcher = parent_of(await_guests(2).at(0));
    for (const pid_t process : {parent_of(launcher), launcher}) ::kill(process, SIGTERM);
  }
  stop();
  EXPECT_TRUE(eventually(nothing_is_left));
}

using Workspaces = WithSandbox;

TEST_F(Workspaces, AnAbandonedOneIsRemovedAtTheNextStartAndOneInUseIsNot) {
  const Path abandoned = stage() / "judge-scratch-abandoned";
  fs::create_directories(abandoned / "1");
  for (const Path& workspace : workspaces()) fs::last_write_time(workspace, fs::file_time_type::clock::now() - 1h);
  const Sandbox next{options_with()};
  EXPECT_FALSE(fs::exists(abandoned));
  EXPECT_TRUE(fs::exists(folder().path()));
}

}  // namespace
}  // namespace sandbox::test
