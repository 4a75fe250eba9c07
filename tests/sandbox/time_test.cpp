// How time is measured and limited. Guests spin on their own CPU clocks, so no check depends on the host's speed.
#include <sched.h>

#include <csignal>
#include <list>
#include <thread>

#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

SUITE_BEHIND_BARRIERS(Time);

// A guest's own clock starts a little before its exec, and goes on while it exits.
auto is_about(Micros time) { return AllOf(Ge(time - 10ms), Lt(time + 40ms)); }

TEST_P(Time, IsTheUserAndSystemTimeOfAllThreads) {
  EXPECT_THAT(run(solution({"spin", "60"})).cpu, is_about(60ms));
  EXPECT_THAT(run(solution({"spin-in-threads", "3", "20"})).cpu, is_about(60ms));
}

TEST_P(Time, IncludesAToolsChildrenWhetherOrNotItWaitsForThem) {
  EXPECT_THAT(run(tool({"spin-in-children", "3", "20"})).cpu, is_about(60ms));
  EXPECT_GE(run(tool({"spin-in-unreaped-child", "35"})).cpu, 35ms);
}

TEST_P(Time, SleepingCostsOnlyWallTime) {
  const Outcome outcome = run(solution({"sleep", "100"}));
  EXPECT_LT(outcome.cpu, 50ms);
  EXPECT_GE(outcome.wall, 100ms);
}

TEST_P(Time, AGuestPastItsCpuLimitIsKilled) {
  for (Request spinner : {solution({"spin", "10000"}), tool({"spin-in-children", "1000", "10"})}) {
    spinner.limits.cpu = 50ms;
    const Outcome outcome = run(spinner);
    EXPECT_THAT(outcome, IsKilledFor(Kill::Cpu));
    EXPECT_GT(outcome.cpu, 50ms);
  }
}

TEST_P(Time, AGuestThatOnlyWaitsIsKilledAtTheWallLimit) {
  Request sleeper = solution({"wait"});
  sleeper.limits.wall = 50ms;
  const Outcome outcome = run(sleeper);
  EXPECT_THAT(outcome, IsKilledFor(Kill::Wall));
  EXPECT_GT(outcome.wall, 50ms);
}

TEST_P(Time, AToolWhoseProcessesAllSleepIsKilledAtTheIdleLimit) {
  for (const char* act : {"wait", "wait-with-child", "wait-in-vforked-child"}) {
    Request sleeper = tool({act});
    sleeper.limits.idle = 100ms;
    const Outcome outcome = run(sleeper);
    EXPECT_THAT(outcome, IsKilledFor(Kill::Idle)) << act;
    EXPECT_GT(outcome.wall, 100ms);
  }
}

TEST_P(Time, AToolIsNotIdleWhileOneOfItsThreadsOrChildrenWorks) {
  for (Request worker : {tool({"spin-in-threads", "1", "300"}), tool({"spin-in-children", "1", "300"})}) {
    worker.limits.idle = 100ms;
    EXPECT_THAT(run(worker), Succeeds()) << worker.argv[1];
  }
}

TEST_P(Time, AToolIsNotIdleWhileTheHostKeepsItStopped) {
  Request worker = tool({"spin-in-threads", "1", "20000"});
  worker.limits.idle = 100ms;
  const Background running{sandbox(), worker};
  ::kill(await_guests(1).at(0), SIGSTOP);
  EXPECT_FALSE(running.ends_within(400ms));
}

TEST_P(Time, AToolCannotStopItself) {
  for (const Words& act : {Words{"stop-self"},
                           {"stop-own-thread"},
                           {"signal-by-child", std::to_string(SIGSTOP)},
                           {"signal-by-child", std::to_string(SIGKILL)}})
    EXPECT_THAT(run(tool(act)), FailsWith(EPERM)) << act[0];
  EXPECT_THAT(run(tool({"signal-by-child", std::to_string(SIGCHLD)})), Succeeds());
}

TEST_P(Time, TheKernelsOwnCpuLimitStandsBehindTheWatch) {
  Request reader = solution({"read", "/proc/self/limits"});
  reader.limits.cpu = 1500ms;
  EXPECT_THAT(run(reader).output, testing::ContainsRegex("Max cpu time +4 +4 "));
}

using Neighbours = WithSandbox;

TEST_F(Neighbours, ManyBusyThreadsDoNotPushAnotherGuestPastItsLimits) {
  const Background crowd{sandbox(), solution({"spin-in-threads", "32", "5000"})};
  ASSERT_THAT(await_guests(1), testing::SizeIs(1));
  Request modest = solution({"spin", "60"});
  modest.limits.cpu = 150ms;
  modest.limits.wall = 800ms;
  EXPECT_THAT(run(modest), Succeeds());
}

TEST_F(Neighbours, AToolThatWaitsForACoreIsNotIdle) {
  constexpr size_t kCrowd = 9;
  // Launchers and guests inherit the one core from this thread.
  std::jthread{[&] {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(static_cast<size_t>(::sched_getcpu()), &one);
    ASSERT_EQ(::sched_setaffinity(0, sizeof one, &one), 0);
    Sandbox crowded{{.launcher = stage() / "launcher", .launchers = kCrowd + 1}};
    const Folder shared = crowded.folder();
    shared.share(Fd::open(stage() / "guest", O_RDONLY), "guest");
    Request spinner = solution({"spin-in-threads", "1", "10000"});
    Request starved = tool({"spin-in-children", "10", "15"});
    spinner.folder = starved.folder = shared.path();
    starved.limits.idle = 300ms;

    std::list<Background> crowd;
    while (crowd.size() < kCrowd) crowd.emplace_back(crowded, spinner);
    ASSERT_THAT(await_guests(kCrowd), testing::SizeIs(kCrowd));
    EXPECT_THAT(crowded.run(starved, Input{}, Output{}), Succeeds());
  }}.join();
}

}  // namespace
}  // namespace sandbox::test
