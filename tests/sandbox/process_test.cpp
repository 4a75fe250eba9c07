// What a guest may start, and how its end is reported.
#include <sys/resource.h>

#include <csignal>

#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

SUITE_BEHIND_BARRIERS(Processes);

TEST_P(Processes, TheExitCodeIsReported) { EXPECT_THAT(run(solution({"exit", "42"})), FailsWith(42)); }

TEST_P(Processes, AbortIsReportedAsSigabrt) {
  for (const Permissions role : {kSolution, kTool}) {
    const Outcome outcome = run(request(role, {"abort"}));
    EXPECT_EQ(outcome.signal, SIGABRT);
    EXPECT_EQ(outcome.killed, Kill::None);
  }
}

TEST_P(Processes, OnlyAToolStartsProcessesAndPrograms) {
  for (const char* act : {"fork", "exec"}) {
    EXPECT_THAT(run(solution({act})), FailsWith(EPERM)) << act;
    EXPECT_THAT(run(tool({act})), Succeeds()) << act;
  }
}

TEST_P(Processes, ASolutionGoesOnAfterSystemPause) {
  const Outcome outcome = run(solution({"system"}));
  EXPECT_THAT(outcome, Succeeds());
  EXPECT_EQ(outcome.output, "went on\n");
}

TEST_P(Processes, Clone3LooksAbsentSoThatThreadsStartWithoutIt) {
  EXPECT_THAT(run(solution({"clone3"})), FailsWith(ENOSYS));
  EXPECT_THAT(run(solution({"hold-threads", std::to_string(kMaxThreads - 1), "20"})), Succeeds());
}

TEST_P(Processes, AGuestWithTooManyThreadsIsKilled) {
  for (const Permissions role : {kSolution, kTool})
    for (const int more : {kMaxThreads, 190})
      EXPECT_THAT(run(request(role, {"hold-threads", std::to_string(more), "10000"})), IsKilledFor(Kill::Threads));
}

TEST_P(Processes, AGuestLeadsASessionThatNothingCanLeave) {
  expect_denied_only_inside({"leave-session"});
  const Background running{sandbox(), solution({"wait"})};
  const pid_t guest = await_guests(1).at(0);
  EXPECT_EQ(::getsid(guest), guest);
}

TEST_P(Processes, TheParentDeathSignalCannotBeCleared) { expect_denied_only_inside({"clear-death-signal"}); }

TEST_P(Processes, AGuestsLimitsStayAsTheyAreThoughItSeemsToSetThem) {
  rlimit inherited{};
  ASSERT_EQ(::getrlimit(RLIMIT_CORE, &inherited), 0);
  for (const Permissions role : {kSolution, kTool}) {
    Request changer = request(role, {"change-own-limits"});
    changer.limits.cpu = 20s;
    changer.limits.stack = kMiB;
    EXPECT_EQ(run(changer).output, std::string{inherited.rlim_max ? "core 1" : "core 0"} + ", cpu 22, stack 1048576");
  }
  expect_denied_only_inside({"swap-own-limit"});
}

TEST_P(Processes, AGuestCannotFakeASigkillFromTheHost) {
  for (const char* act : {"kill-self", "kill-own-thread", "kill-self-by-timer"}) {
    expect_denied({act});
    EXPECT_EQ(Unconfined{{act}}.wait(), -SIGKILL) << act;
  }
}

TEST_P(Processes, AFileOfTheGuestsThatIsNoProgramIsAFactAboutTheGuest) {
  write_all(folder().create("text"), "words");
  write_all(folder().create("script"), "#!/no/such/interpreter\n");
  for (const char* file : {"./text", "./script"}) {
    Request attempt = solution({});
    attempt.argv = {file};
    const Outcome outcome = run(attempt);
    EXPECT_THAT(outcome, FailsWith(126)) << file;
    EXPECT_THAT(outcome.errors, HasSubstr("not a program"));
  }
}

TEST_P(Processes, AProgramThatCannotStartIsAFailureOfTheSandboxAndTheNextRunWorks) {
  Request missing = solution({});
  missing.argv = {"./missing"};
  EXPECT_THAT([&] { run(missing); }, testing::ThrowsMessage<std::runtime_error>(HasSubstr("cannot run ./missing")));
  EXPECT_THAT(run(solution({"exit", "0"})), Succeeds());
}

}  // namespace
}  // namespace sandbox::test
