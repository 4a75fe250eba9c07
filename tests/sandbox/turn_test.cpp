// Waiting for a launcher, running alone, and cancelling.
#include <thread>
#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

SUITE_BEHIND_BARRIERS(Cancelling);

TEST_P(Cancelling, EndsTheGuestWithItsChildrenAndTheNextRunWorks) {
  Background running{sandbox(), tool({"wait-with-child"})};
  ASSERT_THAT(await_guests(2), testing::SizeIs(2));
  running.cancel();
  EXPECT_THROW(running.get(), Cancelled);
  EXPECT_THAT(waiting_guests(), IsEmpty());
  EXPECT_THAT(run(solution({"sleep", "10"})), Succeeds());
}

TEST_P(Cancelling, EndsBothOfAPair) {
  std::stop_source stop;
  const std::jthread canceller{[&] {
    await_guests(2);
    stop.request_stop();
  }};
  EXPECT_THROW(sandbox().run_pair(solution({"wait"}), tool({"wait"}), {stop.get_token()}), Cancelled);
  EXPECT_THAT(waiting_guests(), IsEmpty());
}

TEST_P(Cancelling, ALongRunThatIsSetApartDoesNotStopOneThatRunsAlone) {
  const std::stop_source stop;
  sandbox().set_apart(stop.get_token(), 1);
  const std::jthread apart{
      [&] { EXPECT_THROW(sandbox().run(solution({"wait"}), Input{}, Output{}, {stop.get_token()}), Cancelled); }};
  EXPECT_THAT(await_guests(1), testing::SizeIs(1));
  EXPECT_THAT(sandbox().run(solution({"sleep", "10"}), Input{}, Output{}, {.alone = true}), Succeeds());
  EXPECT_THAT(waiting_guests(), testing::SizeIs(1));
  stop.request_stop();
}

using Turns = WithSandbox;

// Long enough for a run that is wrongly let in to show itself. A slow host cannot make these tests fail.
constexpr Micros kAWhile = 200ms;

TEST_F(Turns, ARunThatIsAlreadyCancelledStartsNothing) {
  std::stop_source stop;  // NOLINT(misc-const-correctness): only libstdc++ has a const `request_stop`
  stop.request_stop();
  EXPECT_THROW(sandbox().run(tool({"create", "trace", "1"}), Input{}, Output{}, {stop.get_token()}), Cancelled);
  EXPECT_FALSE(fs::exists(folder().path() / "trace"));
}

TEST_F(Turns, AsManyGuestsRunAtOnceAsThereAreLaunchers) {
  Background first{sandbox(), solution({"wait"})};
  const Background second{sandbox(), solution({"wait"})};
  ASSERT_THAT(await_guests(2), testing::SizeIs(2));
  Background third{sandbox(), solution({"exit", "0"})};
  EXPECT_FALSE(third.ends_within(kAWhile));
  first.cancel();
  EXPECT_THAT(third.get(), Succeeds());
}

TEST_F(Turns, ARunAloneWaitsForOthers) {
  Background other{sandbox(), solution({"wait"})};
  ASSERT_THAT(await_guests(1), testing::SizeIs(1));
  Background alone{sandbox(), solution({"exit", "0"}), true};
  EXPECT_FALSE(alone.ends_within(kAWhile));
  other.cancel();
  EXPECT_THAT(alone.get(), Succeeds());
}

TEST_F(Turns, ARunAloneKeepsOthersWaiting) {
  Background alone{sandbox(), solution({"wait"}), true};
  ASSERT_THAT(await_guests(1), testing::SizeIs(1));
  Background other{sandbox(), solution({"exit", "0"})};
  EXPECT_FALSE(other.ends_within(kAWhile));
  alone.cancel();
  EXPECT_THAT(other.get(), Succeeds());
}

TEST_F(Turns, ARunAloneKeepsThoseSetApartWaitingToo) {
  const std::stop_source stop;
  sandbox().set_apart(stop.get_token(), 1);
  Background alone{sandbox(), solution({"wait"}), true};
  ASSERT_THAT(await_guests(1), testing::SizeIs(1));
  auto apart = std::async(std::launch::async, [&] {
    return sandbox().run(solution({"exit", "0"}), Input{}, Output{}, {stop.get_token()});
  });
  EXPECT_EQ(apart.wait_for(kAWhile), std::future_status::timeout);
  alone.cancel();
  EXPECT_THAT(apart.get(), Succeeds());
}

TEST_F(Turns, ARunThatIsCancelledWhileItWaitsGivesUpItsPlace) {
  Background running{sandbox(), solution({"wait"})};
  ASSERT_THAT(await_guests(1), testing::SizeIs(1));
  Background queued{sandbox(), solution({"exit", "0"}), true};
  EXPECT_FALSE(queued.ends_within(kAWhile));
  Background behind{sandbox(), solution({"exit", "0"})};
  queued.cancel();
  EXPECT_TRUE(queued.ends_within(10s));
  EXPECT_TRUE(behind.ends_within(10s));
  running.cancel();
  EXPECT_THROW(queued.get(), Cancelled);
  EXPECT_THAT(behind.get(), Succeeds());
}

}  // namespace
}  // namespace sandbox::test
