// The cgroup behind the watch. These need one: `systemd-run --scope -p Delegate=yes build/tests/sandbox/sandbox_tests`.
#include <csignal>
#include <list>

#include "sandbox/cgroup.hpp"
#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

class Ceilings : public BehindBarriers {
 protected:
  void SetUp() override {
    BehindBarriers::SetUp();
    if (IsSkipped()) return;
    if (sandbox().branch().cgroup.empty()) GTEST_SKIP() << "no cgroup was delegated. " << sandbox().branch().obstacle;
  }

  /// The launcher is stopped from before the act until the guest has ended.
  Report run_unwatched(Request request) {
    request.argv.insert(request.argv.begin() + 1, "on-signal");
    Background running{sandbox(), request};
    const pid_t guest = await_guests(1).at(0);
    const pid_t launcher = parent_of(guest);
    ::kill(launcher, SIGSTOP);
    EXPECT_TRUE(eventually([&] { return proc_file(launcher, "status").find("State:\tT") != std::string::npos; }));
    ::kill(guest, SIGUSR1);
    EXPECT_TRUE(eventually([&] { return std::ranges::count(descendants(), guest) == 0; }));
    ::kill(launcher, SIGCONT);
    return running.get();
  }
};

INSTANTIATE_TEST_SUITE_P(, Ceilings, testing::ValuesIn(every_setting()), testing::PrintToStringParamName());

TEST_P(Ceilings, HoldMemoryWhenTheWatchDoesNotAndTheReportIsTheSame) {
  for (const Permissions role : {kSolution, kTool}) {
    const Report report = run_unwatched(request(role, {"touch-and-free", "512"}));
    EXPECT_THAT(report, IsKilledFor(Kill::Memory));
    EXPECT_THAT(report.peak_memory, AllOf(Ge(64 * kMiB), Lt(256 * kMiB)));
    EXPECT_THAT(run(request(role, {"touch-and-free", "56"})), Succeeds());
  }
}

TEST_P(Ceilings, AToolThatLosesOnlyAChildIsStillPastItsMemory) {
  EXPECT_EQ(run_unwatched(tool({"touch-in-child", "512"})).killed, Kill::Memory);
}

TEST_P(Ceilings, HoldThreadsWhenTheWatchDoesNot) {
  EXPECT_THAT(run_unwatched(tool({"start-children", std::to_string(kThreadCeiling)})).exit_code, EAGAIN);
}

TEST_P(Ceilings, OutputOfEarlierGuestsIsNotHeldAgainstTheNext) {
  Request printer = solution({"print", std::to_string(32 * kMiB)});
  printer.limits.file_size = 32 * kMiB;
  std::list<Output> unread;
  for (int i = 0; i < 10; ++i) EXPECT_THAT(sandbox().run(printer, Input{}, unread.emplace_back()), Succeeds());
  EXPECT_THAT(run(solution({"touch-and-free", "56"})), Succeeds());
}

TEST_P(Ceilings, AGuestCannotRaiseOrLeaveItsOwn) {
  const Path own = cgroups_below(sandbox().branch().cgroup).at(0);
  for (const Path& file : {own / "memory.max", claim_delegation().cgroup / "judge/cgroup.procs"}) {
    ASSERT_TRUE(fs::exists(file));
    for (const Permissions role : {kSolution, kTool})
      EXPECT_THAT(run(request(role, {"append", file})), testing::AnyOf(FailsWith(ENOENT), FailsWith(EACCES)));
  }
}

TEST_P(Ceilings, NoToolOutlivesBothOfTheLaunchersProcesses) {
  Background running{sandbox(), tool({"wait-with-child"})};
  const pid_t launcher = parent_of(await_guests(2).at(0));
  for (const pid_t process : {parent_of(launcher), launcher}) ::kill(process, SIGKILL);
  EXPECT_THROW(running.get(), std::runtime_error);
  EXPECT_THAT(waiting_guests(), IsEmpty());
}

TEST_P(Ceilings, AreFoundWhileInUseAndLeaveNothingBehind) {
  const Path delegated = claim_delegation().cgroup;
  const std::string name = "/" / delegated.lexically_relative("/sys/fs/cgroup");
  EXPECT_THAT(delegations_in_use(), testing::Contains(name));
  stop();
  EXPECT_THAT(delegations_in_use(), Not(testing::Contains(name)));
  EXPECT_THAT(cgroups_below(delegated), testing::ElementsAre(delegated / "judge"));
  EXPECT_THAT(read_kernel_file(delegated / "cgroup.subtree_control"), Not(HasSubstr("memory")));
}

}  // namespace
}  // namespace sandbox::test
