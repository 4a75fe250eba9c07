// Waiting for a launcher, running alone, and cancelling.
#include <sys/file.h>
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

/// Two sandboxes that take turns by one folder, as those of two processes do.
class TurnsOnTheMachine : public testing::Test {
 protected:
  struct Party {
    explicit Party(const Path& turns) : sandbox{options_for(turns)}, folder{sandbox.folder()} {
      folder.share(Fd::open(stage() / "guest", O_RDONLY), "guest");
    }

    static Options options_for(const Path& turns) {
      Options options = options_with();
      options.turns = turns;
      return options;
    }

    [[nodiscard]] Request request(const Words& argv) const {
      return {.argv = argv,
              .folder = folder.path(),
              .limits = {.cpu = 20s, .wall = 60s, .memory = 64 * kMiB, .file_size = kMiB}};
    }
    Background wait(bool alone) { return {sandbox, request({"./guest", "wait"}), alone}; }
    Background exit(bool alone) { return {sandbox, request({"./guest", "exit", "0"}), alone}; }

    Sandbox sandbox;
    Folder folder;
  };

  TempDir turns;
  Party first{turns.path()}, second{turns.path()};
};

TEST_F(TurnsOnTheMachine, ARunAloneAndAnyOtherWaitForEachOther) {
  for (const auto& [earlier_is_alone, later_is_alone] : {std::pair{true, false}, {false, true}, {true, true}}) {
    Background earlier = first.wait(earlier_is_alone);
    ASSERT_THAT(await_guests(1), testing::SizeIs(1));
    Background later = second.exit(later_is_alone);
    EXPECT_FALSE(later.ends_within(kAWhile));
    earlier.cancel();
    EXPECT_THAT(later.get(), Succeeds());
  }
}

TEST_F(TurnsOnTheMachine, OrdinaryRunsDoNotWaitAndOneThatWaitsCanBeCancelled) {
  const Background ordinary = first.wait(false);
  ASSERT_THAT(await_guests(1), testing::SizeIs(1));
  EXPECT_THAT(second.exit(false).get(), Succeeds());
  Background alone = second.wait(true);
  alone.cancel();
  EXPECT_THROW(alone.get(), Cancelled);
  EXPECT_THAT(waiting_guests(), testing::SizeIs(1));
}

TEST_F(TurnsOnTheMachine, NeitherALapsedClaimNorAnotherProgramsLockHoldsAnyoneUp) {
  MachineTurns suspended{turns.path()};
  const MachineTurns::Claim lapsed = suspended.run_alone(-kGraceForOtherSandboxes - 1ms, {});
  const Fd other = Fd::open(turns.path(), O_RDONLY);
  const struct flock whole{.l_type = F_RDLCK};
  ASSERT_EQ(::fcntl(other.get(), F_OFD_SETLK, &whole), 0);
  EXPECT_TRUE(first.exit(false).ends_within(60s));
  EXPECT_TRUE(first.exit(true).ends_within(60s));
}

}  // namespace
}  // namespace sandbox::test
