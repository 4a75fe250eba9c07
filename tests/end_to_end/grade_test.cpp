#include <sys/stat.h>

#include <array>

#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

class Grade : public testing::Test {
 protected:
  void SetUp() override { site.add(sum_problem("", "offered/plus/")); }

  Json grade_sum(const Strings& more = {}) const {
    Strings arguments{"grade", "class", "--problem", "sum"};
    append(arguments, more);
    return site.json(arguments);
  }

  static Strings grades_in(const Json& list) { return rows_of(list.at("submissions"), {"user", "problem", "verdict"}); }

  const Site site{sum_with_solutions()};
};

TEST_F(Grade, TakesAFileOrAFolderForEachProblem) {
  site.add(
      {{"class/ada/sum.c", kRightSum}, {"class/ada/plus/main.c", kOverflowingSum}, {"class/bo/plus.c", kRightSum}});
  EXPECT_THAT(grades_in(site.json({"grade", "class", "--problems", "offered", "--problems", "sum"})),
              UnorderedElementsAre("ada sum AC", "ada plus WA", "bo plus AC"));
}

TEST_F(Grade, TakesAFileForEachStudentWithOneProblem) {
  site.add({{"class/ada.c", kRightSum}, {"class/李明.c", kOverflowingSum}});
  EXPECT_THAT(grades_in(grade_sum()), UnorderedElementsAre("ada sum AC", "李明 sum WA"));
}

TEST_F(Grade, EndsWithATableOfStudentsByProblemsAndExitsWith0) {
  site.add({{"class/s10/sum.c", kRightSum}, {"class/s10/plus.c", kOverflowingSum}, {"class/s9/sum.c", "not C"}});
  const Outcome outcome = site.run({"grade", "class", "--problem", "sum", "--problem", "offered/plus"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(squeezed_lines(outcome.out),
              ElementsAre("student plus sum total", "s9 - CE 0 0", "s10 WA 66.67 AC 100 166.67"));
}

TEST_F(Grade, SuggestsACommandThatListsTheBatch) {
  site.add({{"class/ada.c", kRightSum}});
  EXPECT_THAT(site.run({"grade", "class", "--problem", "sum", "--name", "Ada's week", "--data", "my course"}).err,
              HasSubstr(R"(judge verdicts --batch 'Ada'\''s week' --data 'my course')"));
}

TEST_F(Grade, JsonHasTheKeysOfTheContract) {
  site.add({{"class/ada.c", kRightSum}, {"class/notes.txt", "hello"}});
  const Json batch = grade_sum({"--name", "week-1"});
  EXPECT_EQ(batch.at("batch"), "week-1");
  EXPECT_THAT(keys_of(batch.at("submissions").at(0)),
              IsSupersetOf({"id", "user", "problem", "language", "status", "verdict", "score", "max_score", "time_ms",
                            "memory_kb", "submitted_at", "received_at", "message", "tests"}));
  EXPECT_THAT(rows_of(batch.at("skipped"), {"path", "reason"}), ElementsAre(MatchesRegex("notes.txt .+")));
}

TEST_F(Grade, ABadFileNeitherStopsTheBatchNorGoesUnmentioned) {
  write_file(site.data() / "languages.yaml", kLostLanguage);
  site.add({{"class/ada/sum.c", kRightSum},
            {"class/binary/sum.c", std::string{"\177ELF\0\0\1", 7}},
            {"class/empty/sum.c", ""},
            {"class/essay/sum.docx", "words"},
            {"class/huge/sum.c", std::string(2 * kMiB, ' ')},
            {"class/lost/sum.lost", "anything"},
            {"class/stray/unrelated.c", kRightSum}});
  for (const char* student : {"link", "dangling", "pipe"}) fs::create_directory(site / "class" / student);
  fs::create_symlink(site / "right.c", site / "class/link/sum.c");
  fs::create_symlink("nowhere", site / "class/dangling/sum.c");
  ASSERT_EQ(::mkfifo((site / "class/pipe/sum.c").c_str(), 0600), 0);

  const Strings command{"grade", "class", "--problems", "sum"};
  const Json batch = site.json(command);
  EXPECT_THAT(grades_in(batch),
              AllOf(Contains("ada sum AC"), Not(Contains(StartsWith("lost "))), Not(Contains(StartsWith("link ")))));
  Strings mentioned = rows_of(batch.at("submissions"), {"user"});
  const Outcome table = site.run(command);
  EXPECT_EQ(table.status, 0);
  for (const std::string& path : rows_of(batch.at("skipped"), {"path"})) {
    mentioned.push_back(split(path, '/').front());
    EXPECT_THAT(table.out, HasSubstr(path));
  }
  EXPECT_THAT(mentioned, UnorderedElementsAre("ada", "binary", "empty", "essay", "huge", "lost", "stray", "link",
                                              "dangling", "pipe"));
}

TEST_F(Grade, RefusesAFolderWithNothingToGrade) {
  site.add({{"class/ada.c", kRightSum}});
  EXPECT_THAT(site.refusal({"grade", "class"}), AllOf(HasSubstr("ada.c"), HasSubstr("nothing to grade")));
  EXPECT_THAT(site.refusal({"grade", "absent"}), HasSubstr("absent"));
}

TEST_F(Grade, AgainAddsOnlyWhatHasChanged) {
  site.add({{"class/ada.c", kRightSum}, {"class/bo.c", kOverflowingSum}});
  const Json first = grade_sum({"--name", "week-1"});
  EXPECT_EQ(grade_sum({"--name", "week-1"}), first);
  site.add({{"class/bo.c", kRightSum}});
  grade_sum({"--name", "week-1"});
  EXPECT_THAT(grades_in(site.json({"verdicts"})), UnorderedElementsAre("ada sum AC", "bo sum WA", "bo sum AC"));
}

TEST_F(Grade, AgainFollowsACorrectedProblem) {
  site.add({{"class/ada.c", kRightSum}, {"sum/tests/2.ans", "8\n"}});
  EXPECT_THAT(grades_in(grade_sum()), ElementsAre("ada sum WA"));
  site.add({{"sum/tests/2.ans", "7\n"}});
  EXPECT_THAT(grades_in(grade_sum()), ElementsAre("ada sum AC"));
  EXPECT_THAT(rows_of(site.json({"show", "1", "--history"}).at("history"), {"verdict"}), ElementsAre("WA", "AC"));
}

TEST_F(Grade, RunsSeveralProgramsAtOnce) {
  site.add({{"class/ada.c", kSleepingSum}, {"class/bo.c", kSleepingSum}});
  Process command = site.start({"grade", "class", "--problem", "sum", "--jobs", "2", "--json"});
  EXPECT_TRUE(eventually([&] { return guests_of(command).size() == 2; }));
  EXPECT_THAT(grades_in(signal_guests_to_the_end(command, kWake).json()),
              UnorderedElementsAre("ada sum AC", "bo sum AC"));
}

TEST_F(Grade, NeverShowsTheJudgesFailureAsAZero) {
  site.add({{"class/ada.c", kSleepingSum}});
  Process command = site.start({"grade", "class", "--problem", "sum"});
  const Outcome outcome = signal_guests_to_the_end(command, SIGKILL);
  EXPECT_EQ(outcome.status, 3);
  EXPECT_THAT(squeezed_lines(outcome.out), Contains("ada JE ?"));
  EXPECT_THAT(outcome.err, HasSubstr("ada has no grade for sum"));
  EXPECT_THAT(site.run({"verdicts", "--csv"}).out, HasSubstr(",JE,,100,"));
}

TEST_F(Grade, SeveralCommandsShareANewDataFolder) {
  site.add({{"class/ada.c", kRightSum}, {"class/bo.c", kOverflowingSum}});
  const auto start_grade = [&] { return site.start({"grade", "class", "--problem", "sum", "--json"}); };
  std::array commands{start_grade(), start_grade(), site.start({"submit", "sum", "right.c", "--user", "cy"}),
                      site.start({"submit", "sum", "right.c", "--user", "di"}), site.start({"verdicts"})};
  for (Process& command : commands) EXPECT_EQ(command.wait().status, 0) << command.err();
  EXPECT_EQ(commands[0].out(), commands[1].out());
  EXPECT_THAT(grades_in(site.json({"verdicts"})),
              UnorderedElementsAre("ada sum AC", "bo sum WA", "cy sum AC", "di sum AC"));
}

}  // namespace
}  // namespace judge::test
