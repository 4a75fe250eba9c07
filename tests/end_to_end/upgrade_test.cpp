#include "tests/end_to_end/database.hpp"

namespace judge::test {
namespace {

class SchemaOne : public testing::Test {
 protected:
  SchemaOne() { write_schema_one(site.data() / "judge.db", site / "sum"); }

  Strings run_sql(const std::string& sql) const { return sql_in(site.data() / "judge.db", sql); }
  [[nodiscard]] Strings grades() const {
    return rows_of(site.json({"report", "hw1"}).at("assignments").at(0).at("students"), {"user", "total"});
  }

  const std::string right = "print(sum(map(int, input().split())))\n";
  const Site site{{{"sum/problem.yaml", "title: Sum\nlimits: {time: 100s, memory: 64MB}\n"},
                   {"sum/tests/1.in", "1 2\n"},
                   {"sum/tests/1.ans", "3\n"}}};
};

TEST_F(SchemaOne, OpensWithAllOfItsRecords) {
  EXPECT_THAT(rows_of(site.json({"verdicts"}).at("submissions"), {"user", "verdict", "stale"}),
              UnorderedElementsAre("s1 AC false", "s2 AC false", "Wei Li WA false", "70 WA false", "20417 AC false"));
  EXPECT_THAT(squeezed_lines(site.run({"user", "list"}).out),
              IsSupersetOf({"s1 Jane Doe student jane@example.edu moodle:1", "70 doejane none canvas:70",
                            "s2 Robert Roe none Bob Roe moodle:2 rob@example.edu", "Wei Li may be s3 or s4"}));
  EXPECT_THAT(run_sql("SELECT hash, user FROM sessions"), ElementsAre("open s1"));
  EXPECT_THAT(run_sql("SELECT user, total FROM exported WHERE total > 0"), ElementsAre("s1 19.0", "s2 20.0"));
  EXPECT_THAT(run_sql("PRAGMA foreign_key_check"), IsEmpty());
}

TEST_F(SchemaOne, ItsOpenDoubtHoldsBackOnlyTheCandidatesGrades) {
  EXPECT_THAT(grades(), UnorderedElementsAre("s1 19", "s2 20", "Wei Li 0", "s3 null", "s4 null"));
  ASSERT_EQ(site.run({"user", "merge", "Wei Li", "s4"}).status, 0);
  EXPECT_THAT(grades(), UnorderedElementsAre("s1 19", "s2 20", "s3 0", "s4 0"));
}

TEST_F(SchemaOne, TheMarksBehindItsExportsCanBeKept) {
  site.add({{"sum/tests/1.ans", "4\n"}});
  site.run({"rejudge", "--assignment", "hw1"});
  site.run({"adjust", "hw1", "s1", "--undo"});
  site.run({"report", "hw1", "--no-lower", "--out", "out"});
  EXPECT_THAT(grades(), IsSupersetOf({"s1 0", "s2 20"}));  // What was published of s1 was the teacher's 19.
}

TEST_F(SchemaOne, ItsKeptTotalsKeepTheirValues) {
  run_sql(
      "INSERT INTO decisions VALUES (2, 'hw1', 'Wei Li', 'keep', NULL, 12.5, NULL, NULL, 'published', 'tess', 1, NULL, "
      "NULL)");
  EXPECT_THAT(grades(), Contains("Wei Li 12.5"));
  site.run({"adjust", "hw1", "Wei Li", "--problem", "sum", "--score", "-1", "--reason", "style"});
  EXPECT_THAT(grades(), Contains("Wei Li 11.5"));
}

TEST_F(SchemaOne, ItsWorkCanBeMarkedAndThatComesOnTopOfWhatWasKept) {
  run_sql(
      "INSERT INTO decisions VALUES (2, 'hw1', 'Wei Li', 'keep', NULL, 12.5, NULL, NULL, 'published', 'tess', 1, NULL, "
      "NULL)");
  EXPECT_THAT(site.json({"verdicts", "--unmarked"}).at("submissions").as_array(), IsEmpty());
  site.add({{"sum/problem.yaml", "limits: {time: 100s, memory: 64MB}\nmanual: [{name: design, points: 25}]\n"},
            {"sum/tests/1.ans", "4\n"}});
  site.run({"rejudge", "--assignment", "hw1"});
  site.run({"report", "hw1", "--no-lower", "--out", "out"});
  EXPECT_THAT(grades(), IsSupersetOf({"s2 16", "Wei Li 12.5"}));  // The tests are 16 of the assignment's 20 points now.
  for (const char* user : {"s2", "Wei Li"}) {
    const Json unmarked = site.json({"verdicts", "--unmarked", "--user", user}).at("submissions").at(0);
    EXPECT_EQ(site.run({"mark", text_of(unmarked.at("id")), "design", "12.5"}).status, 0);
  }
  EXPECT_THAT(grades(), IsSupersetOf({"s2 18", "Wei Li 14.5"}));
  EXPECT_THAT(run_sql("PRAGMA foreign_key_check"), IsEmpty());
}

TEST_F(SchemaOne, ItsAliasesAndMergesMatchNextWeek) {
  site.add({{"week2/Bob Roe_1_assignsubmission_file/sum.py", right}, {"mail/W1@example.edu.py", right}});
  const auto graded = [&](const char* path) {
    return rows_of(site.json({"grade", path, "--problem", "sum"}).at("submissions"), {"user", "verdict"});
  };
  EXPECT_THAT(graded("week2"), ElementsAre("s2 AC"));  // Number 1 was s1's last week.
  EXPECT_THAT(graded("mail"), ElementsAre("s3 AC"));
}

TEST_F(SchemaOne, ItsDownloadsAreNotGradedTwice) {
  site.add({{"lab/kimmin_20417_901_sum.py", right},
            {"lab/doejane_70_902_sum.py", "print(0)\n"},
            {"lab/ottuma_9_903_sum.py", right}});
  EXPECT_EQ(site.json({"grade", "lab", "--problem", "sum"}).at("batch"), "lab");
  EXPECT_EQ(site.json({"verdicts", "--batch", "lab"}).at("submissions").as_array().size(), 3U);
}

TEST_F(SchemaOne, ItsCanvasUsersGoToTheRowsWithTheirCanvasIds) {
  site.add(
      {{"book.csv",
        "Student,ID,SIS User ID,Section\n\"Doe, Jane\",70,s1,A\n\"Kim, Min\",20417,s8,A\n\"Ott, Uma\",9,20417,A\n"}});
  ASSERT_EQ(site.run({"user", "import", "book.csv"}).status, 0);
  EXPECT_THAT(rows_of(site.json({"report", "lab"}).at("submissions"), {"user", "verdict"}),
              ElementsAre("s1 WA", "s8 AC"));
  EXPECT_THAT(squeezed_lines(site.run({"user", "list"}).out), Contains("20417 Ott, Uma student 9 A"));
}

}  // namespace
}  // namespace judge::test
