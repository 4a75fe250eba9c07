// Two guests, each one's output piped to the other's input.
#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

SUITE_BEHIND_BARRIERS(Pairs);

TEST_P(Pairs, TalkToEachOther) {
  const auto [asker, answerer] = sandbox().run_pair(tool({"ask", "fine"}), solution({"answer"}));
  EXPECT_THAT(asker, Succeeds());
  EXPECT_THAT(answerer, Succeeds());
  EXPECT_EQ(asker.errors, "fine indeed");
}

TEST_P(Pairs, TheOneThatEndedFirstIsReportedInEitherPlace) {
  const auto [early, late] = sandbox().run_pair(solution({"exit", "0"}), tool({"cat"}));
  EXPECT_TRUE(early.ended_first);
  EXPECT_FALSE(late.ended_first);
  const auto [later, earlier] = sandbox().run_pair(solution({"cat"}), tool({"exit", "0"}));
  EXPECT_TRUE(earlier.ended_first);
  EXPECT_FALSE(later.ended_first);
}

TEST_P(Pairs, WritingToAPartnerThatHasEndedNeitherKillsNorBlocks) {
  const Request writer = solution({"print-after-input-ends", std::to_string(4 * kMiB)});
  EXPECT_THAT(sandbox().run_pair(writer, tool({"exit", "0"}))[0], Succeeds());
}

TEST_P(Pairs, OnlyTheApprovingExitLetsThePartnerGoOn) {
  Request judge = tool({"exit", "42"});
  EXPECT_THAT(sandbox().run_pair(judge, solution({"wait"}))[1], IsKilledFor(Kill::Partner));
  judge.approving_exit = 42;
  EXPECT_THAT(sandbox().run_pair(judge, solution({"cat"}))[1], Succeeds());
}

TEST_P(Pairs, EachIsHeldToItsOwnLimits) {
  Request small = tool({"cat"});
  small.limits.memory = 8 * kMiB;
  Request large = solution({"hold", "40"});
  large.limits.memory = 32 * kMiB;
  const auto [bystander, hoarder] = sandbox().run_pair(small, large);
  EXPECT_THAT(hoarder, IsKilledFor(Kill::Memory));
  EXPECT_LT(bystander.peak_memory, small.limits.memory);
}

TEST_P(Pairs, ReadingBackItsOwnOutputDoesNotFreeAGuestFromItsLimits) {
  Request taker = solution({"take-back-output"});
  taker.limits.wall = 200ms;
  EXPECT_THAT(sandbox().run_pair(taker, tool({"exit", "0"}))[0], IsKilledFor(Kill::Wall));
}

TEST_P(Pairs, NeitherCanLookAtTheOtherThroughProc) {
  for (const auto& [looker, other] : {std::pair{kSolution, kTool}, {kTool, kSolution}}) {
    const Report report = sandbox().run_pair(request(looker, {"inspect-partner"}), request(other, {"tell-pid"}))[0];
    EXPECT_THAT(report, Succeeds());
    EXPECT_EQ(report.errors, "");
  }

  const Unconfined other{{"wait"}};
  ASSERT_THAT(await_guests(1), testing::ElementsAre(other.pid()));
  const Output seen;
  const Fd pid = Input{std::to_string(other.pid())}.reader();
  EXPECT_EQ(Unconfined({"inspect-partner"}, stage(), pid.get(), -1, seen.file().get()).wait(), 0);
  EXPECT_THAT(read_all(seen.file()), AllOf(HasSubstr("cmdline environ"), HasSubstr("fd/0 cwd/guest")));
}

}  // namespace
}  // namespace sandbox::test
