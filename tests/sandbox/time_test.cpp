// How time is measured and limited. Guests spin on their own CPU clocks, so no check depends on the host's speed.
#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

SUITE_BEHIND_WALLS(Time);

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

}  // namespace
}  // namespace sandbox::test
