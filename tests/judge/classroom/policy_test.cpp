#include "judge/classroom/grades/policy.hpp"

#include "judge/classroom/assignments/assignment_file.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

using namespace std::chrono_literals;

Assignment assignment_with(const std::string& more) {
  return read_assignment(Yaml::parse("name: hw\nproblems: {a: 60, b: 40}\n" + more, "hw.yaml"), "UTC");
}

class Policy : public testing::Test {
 protected:
  /// `after` is from the due time. A negative score is a JE.
  void hand_in(const std::string& problem, double score, std::optional<Millis> after, bool marked_late = false) {
    Submission submission{.id = std::ssize(work.submissions) + 1, .problem = problem, .late = marked_late};
    if (after) submission.submitted_at = *homework.due + *after;
    submission.judgement = {score < 0 ? Verdict::JE : Verdict::WA, score < 0 ? std::nullopt : std::optional{score},
                            100};
    work.submissions.push_back({submission});
  }

  std::optional<double> total() { return shown_score(grade_of(homework, work).total); }

  Assignment homework = assignment_with("due: 2027-01-15 23:59 +01:00\ncloses: 2027-01-30\nlate_penalty: 10% per day");
  Coursework work;
};

TEST_F(Policy, EachDayThatHasBegunCostsItsShareDownToZero) {
  for (const auto& [after, points] :
       std::map<Millis, double>{{0ms, 60}, {1ms, 54}, {24h, 54}, {24h + 1ms, 48}, {300h, 0}}) {
    work = {};
    hand_in("a", 100, after);
    EXPECT_EQ(total(), points) << after.count();
  }
}

TEST_F(Policy, TheBestIsTheBestAfterItsPenaltyAndWorkAfterClosingNeverCounts) {
  hand_in("a", 95, -1h);
  hand_in("a", 100, 1h);
  hand_in("a", 0, 1000h);
  EXPECT_EQ(total(), 57);
  homework.count = Pick::Latest;
  EXPECT_EQ(total(), 54);
}

TEST_F(Policy, ASitesLateMarkCountsOnlyWhereTheTimeIsUnknownAndThereIsNoExtension) {
  hand_in("a", 100, {}, true);
  hand_in("b", 100, -1h, true);
  EXPECT_EQ(total(), 94);
  work.decisions = {parse_extension("1d", "")};
  EXPECT_EQ(total(), 100);
}

TEST_F(Policy, AFailureOfTheJudgeLeavesABlankUnlessItCannotMatter) {
  hand_in("a", 95, -1h);
  hand_in("a", -1, 1h);
  EXPECT_EQ(total(), 57);
  hand_in("a", -1, 0h);
  EXPECT_EQ(total(), std::nullopt);
  work = {.reservations = {.unclear = true}};
  EXPECT_EQ(total(), std::nullopt);
}

TEST_F(Policy, TheLastStandingDecisionCountsAndOneOnTheWholeOutranksTheRest) {
  using enum DecisionKind;
  hand_in("a", 50, 0h);
  const auto after = [&](const Decision& decision) {
    work.decisions.push_back(decision);
    return total();
  };
  EXPECT_EQ(after({.kind = Excuse, .problem = "b"}), 50);
  EXPECT_EQ(after({.kind = Score, .problem = "b", .score = 5}), 35);
  EXPECT_EQ(after({.kind = Keep, .problem = "a", .score = 54, .submission = 1, .share = 0.9}), 59);
  EXPECT_EQ(after({.kind = Score, .problem = "b", .score = 4}), 58);
  EXPECT_EQ(after({.kind = Score, .problem = "b", .score = 5}), 59);
  EXPECT_EQ(after({.kind = Score, .problem = "a", .score = 29}), 34);
  EXPECT_EQ(after({.kind = Void, .problem = "a"}), 5);
  EXPECT_EQ(after({.kind = Void, .undone_at = Time{}}), 5);
  EXPECT_EQ(after({.kind = Score, .score = 80}), 80);
  EXPECT_EQ(after({.kind = Score, .problem = "a", .score = 1}), 80);
  EXPECT_EQ(after({.kind = Excuse}), std::nullopt);
}

TEST_F(Policy, AnExcuseFromAllThatHasPointsIsNoZero) {
  homework.parts.back().points = 0;
  work.decisions = {{.kind = DecisionKind::Excuse, .problem = "a"}};
  EXPECT_TRUE(grade_of(homework, work).excused);
  EXPECT_EQ(total(), std::nullopt);
}

TEST_F(Policy, GraceSoftensTheDeadlineEachLateDayAndTheClose) {
  homework.grace = 15min;
  homework.closes = *homework.due + 48h;
  for (const auto& [after, points] : std::map<Millis, double>{
           {15min, 60}, {15min + 1ms, 54}, {24h + 15min, 54}, {48h + 15min, 48}, {48h + 16min, 0}}) {
    work = {};
    hand_in("a", 100, after);
    EXPECT_EQ(total(), points) << after.count();
  }
}

TEST_F(Policy, SlipDaysAreSpentOnlyWhereTheyHelp) {
  work.slip_days = 3;
  hand_in("a", 100, -1h);
  hand_in("a", 100, 49h);
  EXPECT_EQ(grade_of(homework, work).slip_days, 0);
  hand_in("b", 100, 25h);
  EXPECT_EQ(total(), 100);
  EXPECT_EQ(grade_of(homework, work).slip_days, 2);
  work.slip_days = 1;
  EXPECT_EQ(total(), 96);
  homework.late_period.reset();
  EXPECT_EQ(grade_of(homework, work).slip_days, 0);
}

TEST_F(Policy, ImportedWorkBeyondTheLimitIsLeftOutAndACopyOrAFailureOfTheJudgeUsesNoAttempt) {
  homework.attempts = 2;
  for (const auto& [score, content] :
       {std::pair{10, "first"}, {10, "first"}, {-1, "lost"}, {50, "second"}, {100, "third"}}) {
    hand_in("a", score, std::chrono::minutes{std::ssize(work.submissions) - 10});
    work.submissions.back().batch = "week";
    work.contents[work.submissions.back().id] = content;
  }
  homework.count = Pick::Latest;
  EXPECT_EQ(total(), 30);
  work.decisions = {{.kind = DecisionKind::Attempts, .attempts = 1}};
  EXPECT_EQ(total(), 60);
}

TEST_F(Policy, LaterDecisionsApplyOnTopOfATotalThatTheFirstReleaseKept) {
  using enum DecisionKind;
  hand_in("a", 50, 0h);
  hand_in("b", 50, 0h);
  work.published = {{.submission = 1, .share = 1}, {.submission = 2, .share = 0.5}};
  const auto after = [&](Decision decision) {
    decision.id = 2;
    work.decisions = {{.id = 1, .kind = Keep, .score = 80}, decision};
    return total();
  };
  EXPECT_EQ(after({.kind = Void, .undone_at = Time{}}), 80);
  EXPECT_EQ(after({.kind = Score, .problem = "b", .score = 30}), 90);
  EXPECT_EQ(after({.kind = Score, .problem = "b", .score = 19}), 79);
  EXPECT_EQ(after({.kind = Void, .problem = "a"}), 20);
  EXPECT_EQ(after({.kind = Keep, .problem = "a", .score = 60, .submission = 1, .share = 1}), 80);
  EXPECT_EQ(after({.kind = Score, .problem = "a", .score = 45}), 65);
  EXPECT_EQ(after({.kind = Score, .problem = "a", .score = 45, .from_schema_1 = true}), 80);
  work.published.clear();
  EXPECT_EQ(after({.kind = Add, .score = -1}), 79);
}

TEST(AssignmentFile, AMistakeIsNamedWithItsLine) {
  const Tree mistakes{{"due: 2027-02-30 10:00", "no such day"},
                      {"close: 2027-02-03", "did you mean `closes`"},
                      {"closes: 2027-01-01\ndue: 2027-01-02", "`closes` is before `due`"},
                      {"late_penalty: 10 a day", "10% per day"},
                      {"late_penalty: 110%", "0% to 100%"},
                      {"late_penalty: 5% per 0 days", "longer than nothing"},
                      {"grace: 15", "with its unit"},
                      {"attempts: 0", "1 to 10000"},
                      {"slip_days: two", "whole number"},
                      {"weight: 12,5", "write 12.5"},
                      {"zone: Mars/Olympus", "no such zone"},
                      {"count: first", "best or latest"},
                      {"exam: true", "`opens` and `closes`"}};
  for (const auto& mistake : mistakes)
    EXPECT_THAT(refusal_of([&] { assignment_with(mistake.first); }),
                testing::AllOf(testing::StartsWith("hw.yaml:3"), testing::HasSubstr(mistake.second)));
  for (const char* penalty : {"10% per day", "2.5% per 6 hours", "50%"})
    EXPECT_EQ(late_penalty_text(assignment_with(std::string{"late_penalty: "} + penalty)), penalty);
}

}  // namespace
}  // namespace judge::test
