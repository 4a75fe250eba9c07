#include <sqlite3.h>

#include "tests/end_to_end/common.hpp"
#include "tests/end_to_end/served.hpp"
#include "tests/support/programs.hpp"

namespace judge::test {
namespace {

/// In each term, submission 1 is by s1. This term's is a copy of last term's.
class Against : public testing::Test {
 protected:
  Against() {
    hand_in(spring, "Jane Doe", "// from spring\n");
    hand_in(site, "Ada King", "");
  }

  void hand_in(const Site& course, const std::string& name, const std::string& comment) const {
    course.add({{"hw/s1.c", replace_all(copied, "\n", comment.empty() ? "\n" : comment)},
                {"roster.csv", "id,name\ns1," + name + "\n"}});
    course.run({"grade", "hw", "--problem", "sum", "--roster", "roster.csv"});
  }
  [[nodiscard]] Strings found_in(const Path& earlier, const Strings& more = {}) const {
    Strings arguments{"similar", "--against", earlier};
    append(arguments, more);
    const Json pairs = site.json(arguments).at("pairs");
    Strings rows;
    for (const Json& pair : pairs.as_array()) rows.push_back(text_of(pair.at("second").at("user")));
    return rows;
  }
  static Tree bytes_below(const Path& folder) {
    Tree all;
    for (const Path& file : files_below(folder)) all[file] = read_file(file, 64 * kMiB);
    return all;
  }

  const std::string copied = random_program(1);
  const Site spring{sum_with_solutions()}, site{sum_with_solutions()};
};

TEST_F(Against, ACourseIsComparedByItsOwnFilesAndNamesAndNeitherCourseChanges) {
  const Tree before = bytes_below(spring.data());
  const std::string people = site.run({"user", "list"}).out + site.run({"verdicts"}).out;
  EXPECT_THAT(site.run({"similar", "--against", spring.data()}).out,
              AllOf(HasSubstr("Ada King (s1, hw, 1)"), HasSubstr("Jane Doe (s1, hw, 1) in " + spring.data().string()),
                    HasSubstr("// from spring")));
  EXPECT_EQ(bytes_below(spring.data()), before);
  EXPECT_EQ(site.run({"user", "list"}).out + site.run({"verdicts"}).out, people);
}

TEST_F(Against, AReportSaysWhichBackupTheEarlierWorkIsFrom) {
  spring.run({"backup", site / "spring #1?.db"});
  fs::permissions(site / "spring #1?.db", fs::perms::owner_read);
  EXPECT_EQ(site.run({"report", "hw", "--out", "out", "--against", "spring #1?.db"}).status, 0);
  EXPECT_THAT(read_file(site / "out/report.html", kMiB),
              AllOf(HasSubstr("Ada King and Jane Doe (hw, in spring #1?.db)"), HasSubstr("from spring")));
}

TEST_F(Against, ACourseInUseIsReadWholeAndSoIsWhatACrashLeaves) {
  Served served{spring, {"--jobs", "1"}};
  ASSERT_LT(served.ask("POST /api/v1/submissions?wait=100", served.staff, submission_body("sum", copied)).status, 300U);
  const Json second = site.json({"similar", "--against", spring.data()}).at("pairs");
  EXPECT_EQ(std::ranges::count_if(second.as_array(),
                                  [](const Json& pair) { return pair.at("second").as_object().contains("staff"); }),
            1);

  served.process().signal(SIGKILL);
  served.process().wait();
  for (int round = 0; round < 2; ++round) {
    const Tree before = bytes_below(spring.data());
    EXPECT_EQ(found_in(spring.data()).size(), 2U);
    EXPECT_EQ(bytes_below(spring.data()), before);
    fs::remove(spring.data() / "judge.db-shm");
  }
}

TEST_F(Against, ACourseOfRelease1IsNotMigrated) {
  fs::create_directory(site / "old");
  sqlite3* database = nullptr;
  ::sqlite3_open((site / "old/judge.db").c_str(), &database);
  const std::string sql =
      read_file(Path{JUDGE_SOURCE_DIR} / "tests/end_to_end/schema-1.sql", kMiB) + "PRAGMA journal_mode = WAL";
  ASSERT_EQ(::sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK);
  ::sqlite3_close(database);
  const Tree before = bytes_below(site / "old");
  EXPECT_THAT(site.run({"similar", "--against", "old"}).err, HasSubstr("Compared with 5 submissions in old."));
  EXPECT_EQ(bytes_below(site / "old"), before);
}

TEST_F(Against, AProblemWithAnotherIdIsMissedAloudUntilItIsNamed) {
  site.add(sum_problem("", "add/"));
  site.run({"submit", "add", "hw/s1.c"});
  EXPECT_THAT(site.run({"similar", "--problem", "add", "--against", spring.data()}).err,
              AllOf(HasSubstr("has nothing for add; its work is for sum"), HasSubstr("--renamed OLD=NEW")));
  EXPECT_THAT(found_in(spring.data(), {"--problem", "add", "--renamed", "sum=add"}), ElementsAre("s1"));
}

TEST_F(Against, ABatchWinsAndNobodyHasCopiedFromTheirOwnBackup) {
  fs::remove_all(site / "hw");
  spring.run({"backup", site / "hw"});
  EXPECT_THAT(found_in("hw"), IsEmpty());
  EXPECT_THAT(found_in("./hw"), ElementsAre("s1"));
  site.run({"backup", "own.db"});
  EXPECT_THAT(found_in("own.db"), IsEmpty());
  EXPECT_THAT(found_in(site.data()), IsEmpty());
}

TEST_F(Against, WhatIsNoCourseIsRefusedWithTheRemedy) {
  site.add({{"empty.db", ""}});
  for (const char* name : {"sum", "right.c", "empty.db"})
    EXPECT_THAT(site.refusal({"similar", "--against", name}), HasSubstr("a backup (`judge backup`)")) << name;
  EXPECT_THAT(site.refusal({"similar", "--against", "hx"}), AllOf(HasSubstr("no batch `hx`"), HasSubstr("backup")));
  EXPECT_FALSE(fs::exists(site / "sum/judge.db"));
}

}  // namespace
}  // namespace judge::test
