// How memory is measured and limited, and the places where it could hide.
#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

SUITE_BEHIND_BARRIERS(Memory);

TEST_P(Memory, ThePeakIsWhatWasTouchedEvenIfItWasFreed) {
  // The kernel batches its count by core, so it can lag by a few dozen pages.
  for (const Permissions role : {kSolution, kTool})
    EXPECT_THAT(run(request(role, {"touch-and-free", "20"})).peak_memory, AllOf(Ge(20 * kMiB), Lt(23 * kMiB)));
}

TEST_P(Memory, WhatIsOnlyDeclaredIsFree) {
  const Outcome outcome = run(solution({"reserve", "512"}));
  EXPECT_THAT(outcome, Succeeds());
  EXPECT_LT(outcome.peak_memory, 6 * kMiB);
}

TEST_P(Memory, ThePeakOwesNothingToTheOwnerTheInputOrEarlierRuns) {
  const std::string ballast(32 * kMiB, 'x');
  start(GetParam().allowed);
  EXPECT_GE(run(solution({"touch-and-free", "20"})).peak_memory, 20 * kMiB);
  EXPECT_LT(run(solution({"exit", "0"}), Input{ballast}).peak_memory, 6 * kMiB);
}

TEST_P(Memory, AGuestPastTheLimitIsKilledWhereverTheMemoryIs) {
  for (Request hoarder : {solution({"hold", "24"}), tool({"hold", "24"}), solution({"hold-after-main-thread", "24"}),
                          solution({"hold-page-tables", "24"}), tool({"hold-in-children", "3", "8"})}) {
    hoarder.limits.memory = 16 * kMiB;
    hoarder.limits.wall = 10s;
    const Outcome outcome = run(hoarder);
    EXPECT_THAT(outcome, IsKilledFor(Kill::Memory)) << hoarder.argv[1];
    EXPECT_GT(outcome.peak_memory, hoarder.limits.memory) << hoarder.argv[1];
  }
}

TEST_P(Memory, TheStackMayTakeAllOfTheLimit) { EXPECT_THAT(run(solution({"recurse", "56"})), Succeeds()); }

TEST_P(Memory, RecursionWithLargeFramesEndsPastTheLimit) {
  Request endless = solution({"recurse", "200"});
  endless.limits.memory = 16 * kMiB;
  const Outcome outcome = run(endless);
  EXPECT_THAT(outcome, Not(Succeeds()));
  EXPECT_THAT(outcome.peak_memory, AllOf(testing::Gt(16 * kMiB), Lt(24 * kMiB)));
}

TEST_P(Memory, WaysToHoldMemoryThatIsNotResidentAreDenied) {
  for (const char* act : {"map-shared", "memfd", "shmget", "fallocate", "grow-pipe"}) expect_denied_only_inside({act});
  expect_denied_only_inside({"list", "/dev/shm"});
  expect_denied_only_inside({"append", "/dev/zero"});
}

TEST_P(Memory, ASolutionHasFewDescriptorsToFillWithPipes) {
  EXPECT_THAT(run(solution({"open-pipes", std::to_string((kMaxDescriptors - 3) / 2)})), Succeeds());
  EXPECT_THAT(run(solution({"open-pipes", std::to_string(kMaxDescriptors / 2)})), FailsWith(EMFILE));
}

TEST_P(Memory, ThreadsCannotEachHaveDescriptorsOfTheirOwn) {
  for (const char* act : {"thread-with-own-descriptors", "unshare-descriptors"}) expect_denied_only_inside({act});
}

TEST_P(Memory, GuestsAreTheKernelsFirstChoiceAndTheLauncherIsNot) {
  const Background running{sandbox(), solution({"wait"})};
  const pid_t guest = await_guests(1).at(0);
  EXPECT_EQ(proc_file(guest, "oom_score_adj"), "1000\n");
  EXPECT_EQ(proc_file(parent_of(guest), "oom_score_adj"), proc_file(::getpid(), "oom_score_adj"));
}

}  // namespace
}  // namespace sandbox::test
