// Deadlines and the course's policy. The commands run in New York, whose clocks went back on 1 November 2020.

#include "tests/end_to_end/term_site.hpp"

namespace judge::test {
namespace {

class LateWork : public TermSite {
 protected:
  std::string hand_in(const std::string& assignment, const std::string& time) const {
    return say({"submit", "a", "right.py", "--user", "1002", "--assignment", assignment, "--at", time});
  }
};

TEST_F(LateWork, TheCourseKeepsItsZoneWhereverItIsRead) {
  EXPECT_THAT(set("due: 2020-10-30 23:59\nlate_penalty: 10% per day"), HasSubstr("time zone is America/New_York"));
  const Launch in_tokyo{.environment = {{"TZ", "Asia/Tokyo"}}};
  EXPECT_THAT(site.run({"extend", "hw", "1003", "4d"}, in_tokyo).out,
              HasSubstr("Due 2020-11-03 23:59 America/New_York"));
  site.run({"submit", "a", "right.py", "--user", "1002", "--at", "2020-11-01 23:30"}, in_tokyo);
  EXPECT_EQ(ann(), "48");
  EXPECT_THAT(site.run({"verdicts", "--until", "2020-11-01"}, in_tokyo).out,
              HasSubstr("2020-11-01 23:30 America/New_York"));
  EXPECT_THAT(say("course set --zone utc"), ContainsRegex("Ann Ash \\(1002\\) +48 +to +42"));
}

TEST_F(LateWork, StaffSayWhenItReallyCame) {
  set("due: 2020-01-10 12:00\ncloses: 2020-01-20 12:00\nlate_penalty: 10% per day");
  EXPECT_THAT(say("submit a right.py --user 1002"), AllOf(HasSubstr("counts for no grade"), HasSubstr("--at")));
  EXPECT_THAT(site.refusal(words_of("submit a right.py --user 1002 --assignment hw")), HasSubstr("--at"));
  EXPECT_THAT(site.refusal(words_of("submit a right.py --user 1002 --at 2020-01-11")), HasSubstr("add the time"));
  EXPECT_THAT(site.refusal(words_of("submit a right.py --user 1002 --at 2099-01-11T10:00")),
              HasSubstr("still to come"));
  EXPECT_THAT(hand_in("hw", "2020-01-20 11:00"), HasSubstr("counts for nothing: it is so late"));
  EXPECT_THAT(hand_in("hw", "2020-01-11 13:00"), HasSubstr("counts for hw, with 48 of 60 after 20% off"));
}

TEST_F(LateWork, WithoutATimeItIsFlaggedUntilItGetsOne) {
  set("due: 2020-01-10 12:00\nlate_penalty: 10% per day", "hw", "[a]");
  site.add({{"mail/1002/a.py", right},
            {"mail/1003/a.py", half},
            {"canvas/ashann_101_9001_a.py", right},
            {"canvas/birchbo_102_9002_a.py", half}});
  EXPECT_THAT(say("grade mail --assignment hw"), HasSubstr("the work of Ann Ash (1002), Bo Birch (1003) has no time"));
  EXPECT_EQ(site.json({"report", "hw"}).at("assignments").at(0).at("students").at(0).at("flagged"), true);
  EXPECT_THAT(say("grade mail --assignment hw --at 2020-01-13T13:00"), Not(HasSubstr("has no time")));
  EXPECT_EQ(ann(), "60");
  say("grade mail --assignment hw --at 2020-01-10T11:00");
  EXPECT_EQ(ann(), "100");
  site.add({{"mail/1003/a.py", right}});
  say("grade mail --assignment hw --name mail --at 2020-01-10T13:00");
  EXPECT_EQ(ann(), "100");  // The second download only repeats hers.

  set("due: 2020-01-10 12:00\nlate_penalty: 10% per day", "marked", "[a]");
  EXPECT_THAT(say("grade canvas --assignment marked"), Not(HasSubstr("has no time")));
}

TEST_F(LateWork, AStatedTimeIsNotAboutWorkThatCameBefore) {
  set("due: 2020-01-10 12:00\nlate_penalty: 10% per day\ncount: latest", "hw", "[a]");
  site.add(
      {{"first/1002/a.py", right}, {"first/1003/a.py", half}, {"later/1002/a.py", right}, {"later/1003/a.py", right}});
  say("grade first --assignment hw");
  EXPECT_THAT(say("grade later --assignment hw --at 2020-01-13T11:00"),
              AllOf(HasSubstr("not used for 1 submission"), ContainsRegex("Bo Birch.* 70")));
  EXPECT_EQ(ann(), "100");
  say("grade first --assignment hw --at 2020-01-11T11:00");
  EXPECT_EQ(ann(), "90");
  say("grade later --assignment hw --at 2020-01-14T11:00");
  EXPECT_EQ(ann(), "90");
  say("batch remove later");
  say("batch remove first");
  say("grade first --assignment hw");
  EXPECT_EQ(ann(), "100");
}

TEST_F(LateWork, AStatedTimeLeavesTheOneFromTheCourseSite) {
  set("due: 2020-01-10 12:00\nlate_penalty: 10% per day", "hw", "[a]");
  site.add({{"moodle/Ann Ash_7_assignsubmission_file/a.py", right},
            {"moodle/Bo Birch_8_assignsubmission_file/a.py", right},
            {"sheet.csv",
             "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (submission)\n"
             "Participant 7,Ann Ash,Submitted for grading,,100,\"Thursday, 9 January 2020, 10:00 AM\"\n"}});
  say("grade moodle --assignment hw --roster sheet.csv");
  EXPECT_THAT(say("grade moodle --assignment hw --at 2020-01-13T11:00"), ContainsRegex("Bo Birch.* 70"));
  EXPECT_EQ(ann(), "100");
}

TEST_F(LateWork, TheSameFilesWithAnEarlierTimeCorrectWhatStaffEntered) {
  set("due: 2020-01-10 12:00\nlate_penalty: 50%\ncount: latest\nattempts: 1", "hw", "[a]");
  EXPECT_THAT(say("submit a right.py --user 1002"), HasSubstr("again with that time (--at TIME)"));
  EXPECT_THAT(hand_in("hw", "2020-01-10 11:00"), AllOf(HasSubstr("(submission 1)"), HasSubstr("100 of 100")));
}

TEST_F(LateWork, ADecisionSaysWhenItMovesSlipDaysAwayFromAnotherGrade) {
  say("course set --slip-days 2");
  set("due: 2020-01-10 12:00\nlate_penalty: 50%", "hw1", "[a]");
  set("due: 2020-02-10 12:00\nlate_penalty: 40% per day", "hw2", "[a]");
  hand_in("hw2", "2020-02-12 11:00");
  hand_in("hw1", "2020-01-13 11:00");
  EXPECT_THAT(say("extend hw1 1002 1d"), HasSubstr("hw2 goes from 100 to 20"));
  EXPECT_THAT(say("extend hw1 1002 --undo"), HasSubstr("hw2 goes from 20 to 100"));
  EXPECT_THAT(hand_in("hw1", "2020-01-11 11:00"), HasSubstr("hw2 is short of slip days, and gets 60 and not 100"));
}

TEST_F(LateWork, AnExtensionCannotEndASittingBeforeItStarts) {
  set("opens: 2020-01-10 09:00\ncloses: 2020-01-10 11:00\nexam: true");
  say("extend hw 1002 2099-01-17T11:00 --from 2099-01-17T09:00");
  EXPECT_THAT(site.refusal(words_of("extend hw 1002 30min")), HasSubstr("their sitting starts at 2099-01-17 09:00"));
}

TEST_F(LateWork, HoursMoveTheCloseExactlyToo) {
  set("due: 2020-10-24 12:00\ncloses: 2020-10-27 12:00");
  EXPECT_THAT(say("extend hw 1002 168h"), HasSubstr("2020-11-03 11:00"));
}

TEST_F(LateWork, GoingBackToEarlierWorkMakesItTheLatestButGradingAnOldDownloadDoesNot) {
  set("count: latest", "hw", "[a]");
  for (const std::string& source : {right, half, right, half}) {
    site.add({{"class/1002/a.py", source}, {"class/1003/a.py", right}});
    say("grade class --assignment hw");
    EXPECT_EQ(ann(), source == right ? "100" : "50");
  }
  site.add({{"old/1002/a.py", right}, {"old/1003/a.py", right}});
  say("grade old --assignment hw");
  EXPECT_EQ(ann(), "50");
}

TEST_F(LateWork, SlipDaysGoToTheEarliestDeadlinesAndTheTermDropsTheLowest) {
  set("due: 2020-02-10 12:00\nlate_penalty: 10% per day\nweight: 25", "hw2", "[a]");
  set("due: 2020-01-10 12:00\nlate_penalty: 10% per day\nweight: 25\ngrace: 10min", "hw1", "[a]");
  EXPECT_THAT(set("", "hw3", "[a]"), HasSubstr("hw3 has none"));
  set("weight: 50", "hw3", "[a]");
  hand_in("hw1", "2020-01-12 12:05");
  hand_in("hw2", "2020-02-12 12:05");
  EXPECT_THAT(squeezed_lines(say("course set --slip-days 3")),
              IsSupersetOf({"hw1 Ann Ash (1002) 80 to 100", "hw2 Ann Ash (1002) 70 to 80"}));
  EXPECT_THAT(say("extend hw1 1002 2d"), HasSubstr("The grade is 100"));
  EXPECT_EQ(ann("hw1 hw2 hw3"), "50");
  say("course set --drop-lowest 1");
  EXPECT_EQ(ann("hw1 hw2 hw3"), "100");
  EXPECT_THAT(say("user show ann@example.edu"),
              AllOf(HasSubstr("3 of 3 slip days used"), ContainsRegex("hw3: 0 of 100 .*dropped"),
                    HasSubstr("Term: 100 of 100"), HasSubstr("0 slip days left")));
}

TEST_F(LateWork, AnImportGetsOnlyTheAttemptsThatAreLeft) {
  set("opens: 2020-01-01\nattempts: 1", "hw", "[a]");
  site.add({{"early/1002/a.py", right}, {"early/1003/a.py", right}});
  say("submit a half.py --user 1002");
  EXPECT_THAT(site.refusal(words_of("grade early --assignment hw --at 2019-01-08T10:00")),
              HasSubstr("before hw opens"));
  EXPECT_THAT(say("grade early --assignment hw --at 2020-01-08T10:00"), HasSubstr("beyond the limit"));
  EXPECT_EQ(ann(), "50");
  EXPECT_THAT(say("show 1"), HasSubstr("1 of 1 attempts used"));
}

TEST_F(LateWork, ACategoryIsTheSameInAnyCaseAndANearMissIsNamed) {
  set("", "hw1", "[a]");
  set("category: Homework", "hw2", "[b]");
  say("submit a right.py --user 1002");
  say("course set --drop-lowest HomeWork=1");
  EXPECT_EQ(ann("hw1 hw2"), "200");
  EXPECT_THAT(set("category: homeworks", "hw2", "[b]"), HasSubstr("`homeworks` is not `homework`"));
}

TEST_F(LateWork, AttemptsRunOutAndStaffCanGiveMore) {
  set("attempts: 2");
  EXPECT_THAT(say("submit a half.py --user 1002"), HasSubstr("1 of 2 attempts used"));
  say("submit a half.py --user 1002");
  EXPECT_THAT(site.refusal(words_of("submit a right.py --user 1002")), HasSubstr("has used the 2 attempts"));
  say("submit b half.py --user 1002");
  say("extend hw 1002 --attempts 1");
  say("submit a right.py --user 1002");
  EXPECT_EQ(ann(), "80");
  EXPECT_THAT(say("extend hw 1002 --attempts 1"), Not(HasSubstr("twice")));
  EXPECT_THAT(say("extend hw 1002 --attempts 1"), HasSubstr("does not count twice"));
}

}  // namespace
}  // namespace judge::test
