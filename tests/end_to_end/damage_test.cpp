// Stored bytes that have changed or gone.
#include "tests/end_to_end/database.hpp"
#include "tests/end_to_end/served.hpp"

namespace judge::test {
namespace {

class Damaged : public testing::Test {
 protected:
  Damaged() { run({"grade", "class", "--problem", "sum"}); }

  /// With a cache that has none of the problem's files.
  Outcome run(const Strings& arguments) const {
    const TempDir cache;
    return site.run(arguments, {.environment = {{"JUDGE_CACHE", cache.path()}}});
  }
  [[nodiscard]] std::string verdict_of_ada() const {
    return rows_of(site.json({"verdicts", "--user", "ada"}).at("submissions"), {"verdict"}).at(0);
  }
  void damage_source() const { damage_stored(database, "sum(", "max("); }
  void damage_test() const { damage_stored(database, "4000000000", "4000000001"); }
  void damage_manifest() const { sql_in(database, "UPDATE revisions SET manifest = replace(manifest, '100000', '1')"); }

  const Site site{sum_with_solutions(),
                  {{"class/ada.py", "print(sum(map(int, input().split())))\n"}, {"class/bo.py", "print(0)\n"}}};
  const Path database = site.data() / "judge.db";
};

TEST_F(Damaged, ASourceKeepsItsVerdictAndHoldsUpNoReport) {
  damage_source();
  EXPECT_THAT(run({"rejudge", "--force"}).err, HasSubstr("submission 1 keeps its verdict"));
  EXPECT_EQ(verdict_of_ada(), "AC");
  for (const Strings& command : {Strings{"show", "1", "--source"}, {"similar"}, {"report", "class", "--out", "out"}}) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("ada.py in submission 1 is damaged"));
    EXPECT_THAT(outcome.out, Not(HasSubstr("max(")));
  }
}

TEST_F(Damaged, ASourceThatMustBeJudgedIsJEUntilItComesAgain) {
  damage_source();
  sql_in(database, "UPDATE submissions SET judgement = NULL, verdict = NULL, score = NULL WHERE id = 1");
  EXPECT_EQ(run({"rejudge", "--id", "1"}).status, 3);
  EXPECT_THAT(row_of(site.json({"show", "1"}), {"verdict", "message"}), MatchesRegex("JE .* is damaged; .*"));
  EXPECT_EQ(run({"grade", "class", "--problem", "sum"}).status, 0);
  EXPECT_EQ(verdict_of_ada(), "AC");
}

TEST_F(Damaged, AProblemIsMendedFromItsFolder) {
  damage_test();
  damage_manifest();
  EXPECT_EQ(run({"rejudge", "--force"}).status, 0);
  fs::remove_all(site / "sum");
  EXPECT_EQ(run({"rejudge", "--force"}).status, 0);
  EXPECT_EQ(verdict_of_ada(), "AC");
}

TEST_F(Damaged, AProblemWithoutAFolderCostsNoStudentAnything) {
  fs::remove_all(site / "sum");
  damage_test();
  EXPECT_THAT(run({"submit", "sum", "class/ada.py"}).out, AllOf(HasSubstr("JE"), HasSubstr("is damaged")));
  EXPECT_THAT(run({"rejudge", "--force"}).err, HasSubstr("`sum` is damaged"));
  damage_manifest();
  EXPECT_THAT(run({"rejudge", "--force"}).err, HasSubstr("is damaged"));
  EXPECT_EQ(verdict_of_ada(), "AC");
}

TEST_F(Damaged, ABackupMendsTheCourseFromTheLastOne) {
  ASSERT_EQ(run({"backup", "b.db"}).status, 0);
  fs::remove_all(site / "sum");
  damage_source();
  damage_test();
  damage_manifest();
  const Outcome without = run({"backup", "new.db"});
  EXPECT_EQ(without.status, 3);
  EXPECT_THAT(without.err, HasSubstr("the problem `sum`, submission 1;"));
  EXPECT_TRUE(fs::exists(site / "new.db"));

  EXPECT_THAT(run({"backup", "b.db"}).err, HasSubstr("are repaired"));
  const Outcome rejudged = run({"rejudge", "--force"});
  EXPECT_THAT(rejudged.out, HasSubstr("0 of 2 submissions changed")) << rejudged;
  EXPECT_EQ(run({"backup", "new.db"}).status, 0);
}

TEST(HalfACache, HealsUnderARunningDaemon) {
  const Site site{sum_with_solutions()};
  const TempDir cache;
  const Served served{site, {}, {"/usr/bin/env", "JUDGE_CACHE=" + cache.path().string()}};
  const auto verdict = [&](const std::string& comment) {
    const std::string body = submission_body("sum", kRightSum + ("// " + comment));
    return text_of(served.ask("POST /api/v1/submissions?wait=100", served.staff, body).json().at("verdict"));
  };
  EXPECT_EQ(verdict("whole"), "AC");
  for (const char* part : {"files", "notes"}) {
    fs::rename(cache / part, site.home() / part);
    EXPECT_EQ(verdict(part), "AC");
  }
}

TEST(OutFolder, UsedAgainLosesOnlyTheJudgesOwnOldFilesAndNamesTheRest) {
  const Site site{
      sum_with_solutions(),
      {{"one/ada.c", kRightSum}, {"one/bo.c", kRightSum}, {"two/cy.c", kRightSum}, {"two/di.c", kRightSum}}};
  EXPECT_THAT(site.run({"grade", "one", "--problem", "sum", "--out", "out"}).err, Not(HasSubstr("not of this report")));
  site.add({{"out/feedback/bo.txt", "See me."}, {"out/feedback/notes.txt", ""}, {"out/gradebook.csv", ""}});
  EXPECT_THAT(site.run({"grade", "two", "--problem", "sum", "--out", "out"}).err,
              AllOf(HasSubstr("Removed from out/feedback, as not of this report: ada.txt"),
                    HasSubstr("out also has feedback/bo.txt, feedback/notes.txt, gradebook.csv")));
  Strings names;
  for (const Path& file : entries_of(site / "out/feedback")) names.push_back(file.filename());
  EXPECT_THAT(names, ElementsAre("bo.txt", "cy.txt", "di.txt", "notes.txt"));
}

}  // namespace
}  // namespace judge::test
