// A command that is stopped in mid-run.
#include <cstring>

#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

class Interrupted : public testing::TestWithParam<int> {
 protected:
  /// Returns when ada is judged and zed's program runs.
  void await_mid_run(const Process& command) const {
    ASSERT_TRUE(eventually([&] {
      return contains(rows_of(site.json({"verdicts"}).at("submissions"), {"user", "verdict"}), "ada AC") &&
             !guests_of(command).empty();
    })) << command.err();
  }

  const Site site{sum_with_solutions(), {{"class/ada.c", kRightSum}, {"class/zed.c", kSleepingSum}}};
  const Strings grade_class{"grade", "class", "--problem", "sum", "--jobs", "2", "--json"};
};

TEST_P(Interrupted, GradeLeavesNoProcessAndNoScratchFile) {
  Process command = site.start(grade_class);
  ASSERT_NO_FATAL_FAILURE(await_mid_run(command));
  const std::vector<Descendant> started = descendants_of(command.pid());
  ASSERT_FALSE(fs::is_empty(site.temporary()));

  command.signal(GetParam());
  EXPECT_EQ(command.wait().signal, GetParam());
  for (const Descendant& process : started)
    EXPECT_TRUE(eventually([&] { return !process.is_alive(); })) << process.name;
  EXPECT_TRUE(eventually([&] { return fs::is_empty(site.temporary()); }));
}

TEST_P(Interrupted, GradeAgainFinishesTheBatchWithoutDuplicates) {
  Process first = site.start(grade_class);
  ASSERT_NO_FATAL_FAILURE(await_mid_run(first));
  first.signal(GetParam());
  first.wait();
  const Strings keys{"id", "user", "batch", "verdict", "judged_at"};
  const Strings kept = rows_of(site.json({"verdicts", "--user", "ada"}).at("submissions"), keys);
  EXPECT_THAT(rows_of(site.json({"verdicts", "--user", "zed"}).at("submissions"), {"verdict", "score"}),
              ElementsAre("null null"));

  Process second = site.start(grade_class);
  EXPECT_EQ(signal_guests_to_the_end(second, kWake).status, 0);
  EXPECT_THAT(rows_of(site.json({"verdicts"}).at("submissions"), keys),
              UnorderedElementsAre(kept.at(0), HasSubstr(" zed class AC ")));
}

INSTANTIATE_TEST_SUITE_P(By, Interrupted, testing::Values(SIGINT, SIGTERM, SIGKILL),
                         [](const auto& signal) { return std::string{"SIG"} + ::sigabbrev_np(signal.param); });

TEST(CtrlC, ReachingTheWholeProcessGroupCostsTheStudentNoVerdict) {
  const Site site{sum_with_solutions(), {{"sleeper.c", kSleepingSum}}};
  Process command = site.start({"submit", "sum", "sleeper.c"});
  ASSERT_TRUE(eventually([&] { return lines_of(command.out()).size() == 2 && !guests_of(command).empty(); }));
  ASSERT_EQ(::killpg(command.pid(), SIGINT), 0);
  const Outcome outcome = command.wait();
  EXPECT_EQ(outcome.signal, SIGINT);
  EXPECT_THAT(outcome.err, HasSubstr("interrupted"));
  EXPECT_TRUE(fs::is_empty(site.temporary()));
  EXPECT_THAT(rows_of(site.json({"verdicts"}).at("submissions"), {"verdict"}), ElementsAre("null"));
}

}  // namespace
}  // namespace judge::test
