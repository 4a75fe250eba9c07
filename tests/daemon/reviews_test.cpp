// Comments on code, requests for a regrade, and the record of changes, with commands that use a daemon.

#include "tests/daemon/daemon.hpp"

namespace judge::test {
namespace {

class Reviews : public Daemon {
 protected:
  Outcome by(const std::string& key, const Strings& words) { return site.run(words, served.as(key)); }
  /// It must succeed.
  std::string staff_do(const std::string& line) {
    Strings words = words_of(line);
    append(words, {"--server", served.url});
    const Outcome outcome = by(served.staff, words);
    EXPECT_EQ(outcome.status, 0) << line << ": " << outcome.err;
    return outcome.out;
  }
  std::string what_ada_sees() { return served.ask("GET /api/v1/submissions/1?history&source", ada).body; }
  /// Oldest first.
  Strings record(const std::string& query) {
    Strings entries =
        rows_of(served.ask("GET /api/v1/record?" + query, served.staff).json().at("entries"), {"by", "what"});
    std::ranges::reverse(entries);
    return entries;
  }
  void set_homework(const std::string& more = "") {
    site.add({{"hw.yaml", "name: hw\nproblems: [sum]\n" + more}});
    staff_do("assignment add hw.yaml --replace");
  }
};

TEST_F(Reviews, ACommentIsHiddenUntilTheGradesAreReleasedOrPublished) {
  set_homework();
  judged(ada, kRightSum);
  staff_do("comment add 1 1 tidy");
  staff_do("report hw --out draft --draft");
  EXPECT_THAT(what_ada_sees(), Not(HasSubstr("tidy")));
  staff_do("report hw --out final");
  EXPECT_THAT(by(ada, {"show", "1"}).out, HasSubstr("a.c, line 1  (comment 1 by staff)\n  tidy"));
  EXPECT_THAT(read_file(site / "final/feedback/ada.txt", kMiB), HasSubstr("a.c, line 1:\n    tidy"));
}

TEST_F(Reviews, PublishingDoesNotReleaseAnExamNorDoesAnEarlierReleaseOfItAsHomework) {
  set_homework();
  judged(ada, kRightSum);
  staff_do("comment add 1 a.c:1 tidy");
  staff_do("release hw");
  EXPECT_THAT(what_ada_sees(), HasSubstr("tidy"));
  set_homework("exam: true\nopens: 2020-01-01\ncloses: " + format_time(now()) + "\n");
  staff_do("report hw --out final");
  EXPECT_THAT(what_ada_sees(), Not(HasSubstr("tidy")));
  staff_do("release hw");
  EXPECT_THAT(what_ada_sees(), HasSubstr("tidy"));
}

TEST_F(Reviews, RemovingABatchOrItsAssignmentReleasesNoComment) {
  set_homework();
  site.add({{"week/ada.c", kRightSum}});
  staff_do("grade week --assignment hw");
  staff_do("comment add 1 1 tidy");
  staff_do("batch remove week");
  EXPECT_THAT(what_ada_sees(), Not(HasSubstr("tidy")));
  staff_do("grade week --assignment hw");
  staff_do("assignment remove hw");
  EXPECT_THAT(what_ada_sees(), Not(HasSubstr("tidy")));
  set_homework();
  EXPECT_THAT(staff_do("report hw --json"), HasSubstr("tidy"));
  staff_do("release hw");
  EXPECT_THAT(what_ada_sees(), HasSubstr("tidy"));
}

TEST_F(Reviews, AnAssistantGetsDraftsOfTheGradesAndIsToldSo) {
  set_homework();
  staff_do("assignment copy hw again --shift 0");
  const std::string alan{trim(staff_do("user add alan --role assistant"))};
  EXPECT_THAT(by(alan, {"report", "hw", "--out", "final"}).err, HasSubstr("ask for a draft (--draft)"));
  EXPECT_EQ(by(alan, {"report", "hw", "again", "--out", "draft", "--draft"}).status, 0);
}

TEST_F(Reviews, ARosterThatComesWithADownloadIsOnTheRecordToo) {
  site.add({{"week/ada.c", kRightSum}, {"roster.csv", "id,name,section\nada,Ada Ames,A\n"}});
  staff_do("grade week --problem sum --roster roster.csv");
  EXPECT_THAT(record("user=ada"), Contains("staff set the section to A"));
}

TEST_F(Reviews, ACommentFollowsTheSameFilesAndNoOthers) {
  judged(ada, kRightSum);
  staff_do("comment add 1 1 tidy");
  staff_do("comment add 1 1 tidy");
  ASSERT_EQ(served.ask("POST /api/v1/submissions", ada, submission_body("sum", kRightSum, "renamed.c")).status, 202U);
  EXPECT_THAT(rows_of(served.ask("GET /api/v1/submissions/2", ada).json().at("comments"), {"file", "line", "text"}),
              ElementsAre("renamed.c 1 tidy"));
  EXPECT_THAT(keys_of(judged(ada, kOverflowingSum)), Not(Contains("comments")));
  EXPECT_THAT(keys_of(judged(served.add_student("bob"), kRightSum)), Not(Contains("comments")));

  EXPECT_THAT(by(served.staff, {"comment", "add", "1", "999", "x"}).err, HasSubstr("a.c has no line 999"));
  EXPECT_THAT(by(served.staff, {"comment", "add", "1", "b.c:1", "x"}).err, HasSubstr("did you mean `a.c`"));
  EXPECT_THAT(by(served.staff, {"comment", "add", "1", "1", " "}).err, HasSubstr("the comment is empty"));
  staff_do("comment edit 1 neat");
  EXPECT_THAT(what_ada_sees(), HasSubstr("neat"));
  staff_do("comment remove 1");
  EXPECT_THAT(what_ada_sees(), Not(HasSubstr("neat")));
}

TEST_F(Reviews, ARequestIsItsAuthorsAloneAndIsAnsweredOnce) {
  judged(ada, kRightSum);
  const std::string bob = served.add_student("bob");
  EXPECT_THAT(by(bob, {"regrade", "ask", "1", "mine"}).err, HasSubstr("there is no submission 1"));
  for (int again = 0; again < 2; ++again) EXPECT_EQ(by(ada, {"regrade", "ask", "1", "unfair"}).status, 0);
  EXPECT_THAT(by(ada, {"regrade", "ask", "1", "still"}).err, HasSubstr("has an open request already"));
  EXPECT_THAT(by(bob, {"regrade", "list", "--all"}).out, IsEmpty());
  EXPECT_THAT(staff_do("regrade list"), HasSubstr("Regrade request 1: sum by ada"));

  staff_do("regrade answer 1 fair");
  EXPECT_THAT(by(served.staff, {"regrade", "answer", "1", "other"}).err,
              HasSubstr("staff has answered that request already"));
  EXPECT_THAT(staff_do("regrade list"), IsEmpty());
  EXPECT_THAT(by(ada, {"show", "1"}).out, HasSubstr("Answered by staff:\n    fair"));

  // It could hold notes for the exam.
  set_homework("exam: true\nopens: " + format_time(now()) + "\ncloses: 2099-01-01\n");
  EXPECT_THAT(by(ada, {"regrade", "list", "--all"}).out, IsEmpty());
}

TEST_F(Reviews, TheRecordSaysWhoMovedAGradeByEveryWay) {
  give_sum_a_manual_part();
  set_homework();
  judged(ada, kRightSum);
  const std::string alan{trim(staff_do("user add alan --role assistant"))};
  EXPECT_EQ(by(alan, {"mark", "1", "design", "25"}).status, 0);
  EXPECT_THAT(by(alan, {"adjust", "hw", "ada", "--score", "1", "--reason", "x"}).err,
              HasSubstr("an assistant may read and mark"));
  staff_do("adjust hw ada --score 50 --reason appeal");
  staff_do("adjust hw ada --undo");
  site.add({{"hw.yaml", "name: hw\nproblems: {sum: 10}\n"}});
  staff_do("assignment add hw.yaml --replace");
  site.add({{"sum/problem.yaml", "limits: {time: 100s, memory: 64MB}\n"}});
  staff_do("rejudge --dry-run");
  staff_do("rejudge");
  staff_do("assignment remove hw --dry-run");
  staff_do("assignment remove hw");
  EXPECT_THAT(
      record("kind=grade&user=ada"),
      ElementsAre("alan set the mark for design in submission 1 to 25",
                  "staff decided: score 50 (appeal); the grade went from 100 to 50",
                  "staff undid: score 50 (appeal); the grade went from 50 to 100",
                  "staff moved the grade from 100 to 10 by editing hw", "staff rejudged submission 1 from 125 to 100",
                  "staff moved the grade from 10 to none by removing hw"));
  EXPECT_THAT(staff_do("record --by alan"), HasSubstr("set the mark for design"));
}

TEST_F(Reviews, TheRecordHasDeadlinesAndAccountsButNoPreviewAndNoKey) {
  set_homework("due: 2099-01-01 12:00 UTC\n");
  staff_do("assignment copy hw resit --shift 1w");
  staff_do("extend resit ada 2d");
  EXPECT_THAT(record("kind=deadline&subject=resit"),
              ElementsAre("staff set the deadline to 2099-01-08 12:00 UTC", "staff decided: 2 days more"));

  site.add({{"roster.csv", "id,name,section\nada,Ada Ames,A\nbob,Bob Best,B\n"}});
  EXPECT_THAT(staff_do("user import roster.csv --dry-run"), HasSubstr("new; gets a key"));
  EXPECT_THAT(staff_do("user list"), Not(HasSubstr("bob")));
  staff_do("user import roster.csv");
  staff_do("user set ada --no-section --role assistant");
  staff_do("user reset ada");
  EXPECT_THAT(record("kind=account&user=ada"),
              ElementsAre(HasSubstr("made the account, as student"), "staff set the name to Ada Ames",
                          "staff set the section to A", "staff removed the section, which was A",
                          "staff changed the role from student to assistant", "staff reset the key"));

  const Json first = served.ask("GET /api/v1/record?user=ada&kind=account&limit=5", served.staff).json();
  EXPECT_THAT(record("user=ada&kind=account&before=" + text_of(first.at("next"))),
              ElementsAre(HasSubstr("made the account")));
}

TEST_F(Reviews, ACopyOfAnExamThatIsOverWarnsThatItHidesEarlierWork) {
  set_homework("exam: true\nopens: 2020-01-01\ncloses: 2020-01-02\n");
  staff_do("release hw");
  EXPECT_THAT(by(served.staff, {"assignment", "copy", "hw", "again", "--shift", "0"}).err,
              HasSubstr("again is an exam that is over"));
}

TEST_F(Reviews, AMergeIntoSomeoneWithoutGradesIsOnTheRecordAsTheLossOfAGrade) {
  set_homework();
  judged(ada, kRightSum);
  staff_do("user remove ada");
  staff_do("user merge ada staff");
  EXPECT_THAT(record("kind=grade"), ElementsAre("staff moved the grade from 100 to none by merging ada"));
}

TEST_F(Reviews, StaffCannotLockThemselvesOutThroughTheDaemon) {
  EXPECT_EQ(served.ask("DELETE /api/v1/users/staff/key", served.staff).status, 409U);
  EXPECT_EQ(served.ask("POST /api/v1/users/staff", served.staff, R"({"role": "assistant"})").status, 409U);
  EXPECT_EQ(served.ask("POST /api/v1/users/ada", served.staff, R"({"role": "stranger"})").status, 400U);
  staff_do("user set ada --role staff");
  staff_do("user remove staff");
  EXPECT_EQ(served.ask("GET /api/v1/users", ada).status, 200U);
}

}  // namespace
}  // namespace judge::test
