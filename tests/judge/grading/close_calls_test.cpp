#include "judge/grading/close_calls.hpp"

#include "judge/grading/tasks/task_type.hpp"
#include "tests/support/problems.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;

/// Takes the given times in turn, against a limit of 100 ms. A negative one is that of a run that was starved.
class TimedTask final : public TaskType {
 public:
  explicit TimedTask(std::vector<int> times) : times_{std::move(times)} {}

  [[nodiscard]] const Layout& layout() const override { return layout_; }
  [[nodiscard]] Hash conditions() const override { return ""; }
  std::optional<std::string> compile() override { return {}; }

  [[nodiscard]] Run run(const judge::Test&, RunMode mode) const override {
    runs_alone += mode == RunMode::Alone ? 1 : 0;
    const int time = times_.at(runs++);
    const bool is_late = time < 0 || time > 100;
    return {.result = {.verdict = is_late ? Verdict::TLE : Verdict::AC, .time = Millis{std::abs(time)}},
            .time_limit = 100ms,
            .load_may_have_decided = is_late && time <= 200};
  }

  mutable size_t runs = 0, runs_alone = 0;

 private:
  std::vector<int> times_;
  Layout layout_;
};

TEST(CloseCalls, OnlyARunThatLoadCouldHaveDecidedIsInDoubt) {
  using sandbox::Kill;
  const sandbox::Limits limits{.cpu = 1s, .wall = 3s};
  const sandbox::Limits allowed{.cpu = with_room_for_load(limits.cpu)};
  const std::vector<std::pair<sandbox::Report, bool>> runs{
      {{.cpu = 1000ms}, false},
      {{.cpu = 1001ms}, true},
      {{.killed = Kill::Memory, .cpu = 1200ms}, true},
      {{.cpu = 2000ms}, true},
      {{.killed = Kill::Cpu, .cpu = 2001ms}, false},
      {{.killed = Kill::Cpu, .cpu = 2001ms, .wall = 2100ms}, false},
      {{.killed = Kill::Cpu, .cpu = 2001ms, .wall = 2900ms}, true},
      {{.cpu = 1000ms, .wall = 2900ms}, false},
      {{.killed = Kill::Wall, .wall = 3002ms}, false},
      {{.killed = Kill::Wall, .wall = 9s}, true}};
  for (const auto& [run, doubtful] : runs)
    EXPECT_EQ(load_may_have_decided(run, limits, allowed), doubtful) << run.cpu.count() << " " << run.wall.count();
}

TEST(CloseCalls, ALateTestIsRunAloneUntilItIsInTimeOrClearlyTooSlow) {
  struct Case {
    std::vector<int> times;
    Verdict verdict;
    int counted;
    bool is_close;
  };
  const std::vector<Case> cases{{{79}, Verdict::AC, 79, false},
                                {{100}, Verdict::AC, 100, true},
                                {{201}, Verdict::TLE, 201, false},
                                {{140, 70}, Verdict::AC, 70, false},
                                {{130, 131}, Verdict::TLE, 130, true},
                                {{180, 179}, Verdict::TLE, 179, false},
                                {{190, 130, 131}, Verdict::TLE, 130, true},
                                {{110, 110, 99}, Verdict::AC, 99, true},
                                {{150, 120, 201, 95}, Verdict::AC, 95, true},
                                {{105, 104, 103, 104, 105, 106}, Verdict::TLE, 103, true},
                                {{-20, 160, 161}, Verdict::TLE, 160, false},
                                {{-20, 60}, Verdict::AC, 60, false},
                                {{-20, 201}, Verdict::TLE, 201, false},
                                {{-20, -30}, Verdict::TLE, 30, false}};
  for (const Case& given : cases) {
    SCOPED_TRACE(testing::PrintToString(given.times));
    const TimedTask task{given.times};
    const TestResult result = task.result_of({}, {});
    EXPECT_EQ(task.runs, given.times.size());
    EXPECT_EQ(task.runs_alone, task.runs - 1);
    EXPECT_EQ(result.verdict, given.verdict);
    EXPECT_EQ(result.time.count(), given.counted);
    EXPECT_EQ(result.close_times.size(), given.is_close ? given.times.size() : 0);
  }
}

TEST(CloseCalls, ASolutionThatStaysLateHoldsUpTheMachineOnlyOnceForEachFurtherTest) {
  const TimedTask task{{130, 131, 130, 131, 105, 105}};
  for (int test = 0; test < 3; ++test) EXPECT_EQ(task.result_of({}).verdict, Verdict::TLE);
  EXPECT_EQ(task.runs, 6U);
}

TEST(CloseCalls, ALimitThatIsBrokenOnlyAfterTheTimeLimitDoesNotCount) {
  const auto revision =
      prepared({{"problem.yaml", "limits: {time: 300ms, memory: 16MB}"}, {"tests/1.in", ""}, {"tests/1.ans", ""}});
  const Judgement judgement = judged(revision, {{"a.c", R"(#include <time.h>
      volatile char pages[64 << 20];
      int main() { while (clock() < 400000) {} for (int at = 0; at < 64 << 20; at += 4096) pages[at] = 1; })"}});
  EXPECT_EQ(judgement.verdict, Verdict::TLE);
}

}  // namespace
}  // namespace judge::test
