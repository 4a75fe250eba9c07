// Marks by staff, in sequence with all else that moves a score.

#include "tests/end_to_end/term_site.hpp"

namespace judge::test {
namespace {

/// `a` has 125 points: 50 for each test, 20 for `design` and 5 for `style`.
class Marks : public TermSite {
 protected:
  Marks() { set_parts(kBothParts); }

  void set_parts(const std::string& keys) const {
    site.add({{"a/problem.yaml", "limits: {time: 100s, memory: 256MB}\n" + keys}});
  }
  /// Each of the problem's points is worth two of the assignment's.
  void set_homework(const std::string& keys = "") const { set(keys, "hw", "{a: 250}"); }

  [[nodiscard]] Json shown(const std::string& id) const { return site.json({"show", id, "--history"}); }
  [[nodiscard]] std::string score(const std::string& id) const { return row_of(shown(id), {"score", "max_score"}); }
  [[nodiscard]] Strings marks(const std::string& id) const { return rows_of(shown(id).at("marks"), {"name", "score"}); }
  [[nodiscard]] Strings listed(const std::string& filters) const {
    return rows_of(site.json(words_of("verdicts " + filters)).at("submissions"), {"id"});
  }
  [[nodiscard]] std::string refusal(const std::string& line) const { return site.refusal(words_of(line)); }

  /// The notes on Ann's grade. She is flagged just if one says that a mark is missing.
  [[nodiscard]] std::string anns_notes() const {
    const Json grade = site.json({"report", "hw"}).at("assignments").at(0).at("students").at(0);
    Strings notes;
    for (const Json& note : grade.at("notes").as_array()) notes.push_back(text_of(note));
    const Json* flagged = grade.as_object().if_contains("flagged");
    EXPECT_EQ(flagged && flagged->as_bool(), has(join(notes, "; "), "not marked yet"));
    return join(notes, "; ");
  }

  static constexpr const char* kBothParts = "manual: [{name: design, points: 20}, {name: style, points: 5}]\n";
};

TEST_F(Marks, AreAddedToTheTestsPointsAndCanBeChangedAndTakenBack) {
  EXPECT_THAT(say("submit a half.py --user 1002"),
              AllOf(HasSubstr("design: not marked yet, up to 20"), HasSubstr("50/125")));
  EXPECT_THAT(squeezed_lines(say({"mark", "1", "design", "7,5", "--comment", "too long\nand flat"})),
              IsSupersetOf({"a by Ann Ash (1002) 57.5/125 (submission 1)", "too long", "and flat",
                            "style: not marked yet, up to 5"}));
  EXPECT_THAT(listed("--unmarked"), ElementsAre("1"));
  EXPECT_EQ(text_of(site.json({"mark", "1", "style", "0"}).at("score")), "57.5");
  EXPECT_THAT(listed("--unmarked"), IsEmpty());

  say("mark 1 design 20");
  EXPECT_EQ(row_of(shown("1").at("marks").at(0), {"score", "max_score", "comment"}), "20 20 too long\nand flat");
  EXPECT_THAT(say("mark 1 design 20"), HasSubstr("this changes nothing"));
  say("mark 1 design --undo");
  EXPECT_THAT(say("mark 1 design --undo"), HasSubstr("this changes nothing"));
  EXPECT_THAT(keys_of(shown("1").at("marks").at(0)), ElementsAre("name", "score", "max_score"));
  EXPECT_THAT(rows_of(shown("1").at("history"), {"cause", "verdict", "score"}),
              ElementsAre("submit WA 50", "mark WA 57.5", "mark WA 57.5", "mark WA 70", "mark WA 50"));
  EXPECT_THAT(listed("--unmarked --user 1002"), ElementsAre("1"));
}

TEST_F(Marks, ChooseTheBestSubmissionAndLeaveItsFeedback) {
  site.add({{"broken.c", "void main() { oops }"}, {"crash.py", "print(3 // (int(input()[0]) % 3))\n"}});
  say("submit a half.py --user 1002");
  say("submit a crash.py --user 1002 --explain");
  const Json feedback = shown("2").at("feedback");
  EXPECT_THAT(listed("--best"), ElementsAre("1"));
  say("mark 2 style 1");
  EXPECT_THAT(listed("--best"), ElementsAre("2"));
  EXPECT_EQ(shown("2").at("feedback"), feedback);

  say("submit a broken.c --user 1003");
  say("mark 3 design 12");
  EXPECT_EQ(row_of(shown("3"), {"verdict", "score"}), "CE 12");
}

TEST_F(Marks, MistakesAreRefusedAndNothingIsStored) {
  say("submit a right.py --user 1002");
  say("submit b right.py --user 1002");
  EXPECT_THAT(refusal("mark 1 desing 5"), HasSubstr("did you mean `design`?"));
  EXPECT_THAT(refusal("mark 1 design 20.01"), HasSubstr("must be from 0 to 20"));
  EXPECT_THAT(refusal("mark 1 design -- -1"), HasSubstr("must be from 0 to 20"));
  EXPECT_THAT(refusal("mark 1 design +1"), HasSubstr("without `+`"));
  EXPECT_THAT(refusal("mark 1 design nan"), HasSubstr("a number of points"));
  EXPECT_THAT(refusal("mark 1 design"), HasSubstr("either POINTS"));
  EXPECT_THAT(refusal("mark 1 design 5 --undo"), HasSubstr("either POINTS"));
  EXPECT_THAT(refusal("mark 1 design --undo --comment why"), HasSubstr("leave out --comment"));
  EXPECT_THAT(refusal("mark 1 design 5 --comment " + std::string(4001, 'x')), HasSubstr("4000 bytes"));
  EXPECT_THAT(refusal("mark 9 design 5"), HasSubstr("there is no submission 9"));
  EXPECT_THAT(refusal("mark ann design 5"), HasSubstr("not a submission's number"));
  EXPECT_THAT(refusal("mark 2 design 5"), HasSubstr("under `manual`"));
  set_parts("manual: [{name: report, points: 5}]\n");
  EXPECT_THAT(refusal("mark 1 report 5"), HasSubstr("rejudge the submission"));
  EXPECT_EQ(shown("1").at("history").as_array().size(), 1U);
}

TEST_F(Marks, OutliveRejudgesAndEditsOfTheParts) {
  say("submit a right.py --user 1002");
  say("mark 1 design 16 --comment neat");
  EXPECT_THAT(site.json({"rejudge", "--force", "--dry-run"}).at("changes").as_array(), IsEmpty());
  site.add({{"a/tests/2.ans", "35\n"}});
  const Json change = site.json({"rejudge", "--dry-run"}).at("changes").at(0);
  EXPECT_EQ(text_of(change.at("before").at("score")) + " " + text_of(change.at("after").at("score")), "116 66");
  EXPECT_EQ(score("1"), "116 125");

  const auto rejudged_with = [&](const std::string& keys) {
    set_parts(keys);
    say("rejudge");
    return score("1");
  };
  EXPECT_EQ(rejudged_with(kBothParts), "66 125");
  EXPECT_EQ(rejudged_with("manual: [{name: design, points: 10}]\n"), "60 110");
  EXPECT_THAT(listed("--unmarked"), IsEmpty());
  EXPECT_EQ(rejudged_with(""), "50 100");
  EXPECT_EQ(rejudged_with(kBothParts), "66 125");
  EXPECT_EQ(shown("1").at("marks").at(0).at("comment"), "neat");
  EXPECT_THAT(listed("--unmarked"), ElementsAre("1"));
}

TEST_F(Marks, OutliveAFailureOfTheJudgeWhichCannotBeMarked) {
  say("submit a half.py --user 1002");
  say("mark 1 design 16");
  site.add({{"a/check.c", "#include <stdio.h>\nint main() { fputs(\"FAIL broken\", stderr); return 3; }"}});
  set_parts(std::string{kBothParts} + "checker: check.c\nprotocol: testlib\n");
  site.run({"rejudge"});
  ASSERT_EQ(row_of(shown("1"), {"verdict", "score"}), "JE null");
  EXPECT_THAT(refusal("mark 1 style 5"), HasSubstr("the judge failed; rejudge it"));
  EXPECT_THAT(listed("--unmarked"), IsEmpty());
  fs::remove(site / "a/check.c");
  set_parts(kBothParts);
  say("rejudge");
  EXPECT_EQ(score("1"), "66 125");
}

TEST_F(Marks, OneThatIsGivenWhileARejudgeRunsIsNeitherLostNorTakenForItsDoing) {
  site.add({{"a/tests/2.in", "4000000000 1\n"}, {"a/tests/2.ans", "4000000001\n"}, {"sleeper.c", kSleepingSum}});
  Process first = site.start(words_of("submit a sleeper.c --user 1002"));
  ASSERT_TRUE(eventually([&] { return !guests_of(first).empty(); }));
  EXPECT_THAT(refusal("mark 1 design 16"), HasSubstr("not judged yet"));
  signal_guests_to_the_end(first, kWake);

  Process rejudge = site.start(words_of("rejudge --force --json"));
  ASSERT_TRUE(eventually([&] { return !guests_of(rejudge).empty(); }));
  say("mark 1 design 16");
  EXPECT_THAT(signal_guests_to_the_end(rejudge, kWake).json().at("changes").as_array(), IsEmpty());
  EXPECT_THAT(rows_of(shown("1").at("history"), {"cause", "score"}),
              ElementsAre("submit 100", "mark 116", "rejudge 116"));
}

TEST_F(Marks, OutliveRegradingAndGoToTheSameFilesInASecondDownload) {
  set_homework();
  site.add({{"monday/1002/a.py", right}, {"monday/1003/a.py", half}});
  say("grade monday --problem a --assignment hw");
  say("mark 1 design 16 --comment neat");
  say("mark 2 design 4");
  site.add({{"a/tests/2.ans", "35\n"}});
  say("grade monday --problem a --assignment hw");
  EXPECT_EQ(score("1"), "66 125");

  site.add({{"friday/1002/a.py", right}, {"friday/1003/a.py", right}});
  say("grade friday --problem a --assignment hw");
  EXPECT_THAT(marks("3"), ElementsAre("design 16", "style null"));
  EXPECT_EQ(shown("3").at("marks").at(0).at("comment"), "neat");
  EXPECT_THAT(marks("4"), ElementsAre("design null", "style null"));  // Ann's files, but not Ann's work.

  // The best attempt counts, so a lower mark must reach both.
  EXPECT_THAT(say("mark 3 design 10"), HasSubstr("submission 1 has the same files"));
  EXPECT_EQ(ann(), "120");
  say("mark 1 design --undo");
  EXPECT_EQ(ann(), "100");
}

TEST_F(Marks, TheSameFilesInAnotherAssignmentInheritThemAndThenGoTheirOwnWay) {
  set_homework();
  say("submit a right.py --user 1002");
  say("mark 1 design 16");
  set("", "resit", "{a: 125}");
  say("submit a right.py --user 1002 --assignment resit");
  EXPECT_EQ(ann("resit"), "116");
  say("mark 2 design 3");
  EXPECT_EQ(ann("resit"), "103");
  EXPECT_EQ(ann(), "232");
}

TEST_F(Marks, TheLatePenaltyAppliesToThemAndEveryFileSaysWhoIsNotMarkedYet) {
  set_homework("due: 2020-01-10 12:00\nlate_penalty: 10% per day");
  say("submit a half.py --user 1002 --at 2020-01-11T13:00");
  const std::string note = "a: not marked yet: design, style (submission 1)";
  EXPECT_EQ(ann(), "80");
  EXPECT_THAT(say("report hw"), HasSubstr(note));
  site.add({{"book.csv", "Student,ID,SIS User ID,Section,hw (7)\n Points Possible,,,,250\n\"Ash, Ann\",5,1002,A,\n"}});
  EXPECT_THAT(say("report hw --out first --gradebook book.csv --column hw"),
              AllOf(HasSubstr("the work of Ann Ash (1002) is not fully marked yet"),
                    HasSubstr("Ann Ash is filled in, but: a: late, 20% off; " + note)));
  for (const char* name : {"first/grades.csv", "first/report.html", "first/feedback/1002.txt"})
    EXPECT_THAT(file(name), HasSubstr(note)) << name;

  say("mark 1 design 15 --comment neat");
  say("mark 1 style 2.5");
  EXPECT_EQ(ann(), "108");  // 80% of twice 67.5.
  EXPECT_THAT(say("report hw --out second"), Not(HasSubstr("marked")));
  EXPECT_THAT(file("second/feedback/1002.txt"),
              AllOf(HasSubstr("it earned 135 of 250 (with 35 from marks by staff), and 20% off"),
                    HasSubstr("  design: 15 of 20\n    neat\n  style: 2.5 of 5\n")));
}

TEST_F(Marks, AnotherAttemptIsFlaggedOnlyWhileItCouldStillCount) {
  set_homework();
  site.add({{"other.py", right + "# again\n"}});
  say("submit a half.py --user 1002");
  say("submit a right.py --user 1002");
  say("submit a other.py --user 1002");
  EXPECT_EQ(anns_notes(), "a: not marked yet: design, style (submission 2)");
  say("mark 2 design 18");
  say("mark 2 style 2");
  EXPECT_EQ(anns_notes(), "a: not marked yet, and could count instead: design, style (submission 3)");
  say("mark 3 design 15");  // At best a tie now.
  EXPECT_EQ(anns_notes(), "");
  set_homework("count: latest");
  EXPECT_EQ(anns_notes(), "a: not marked yet: style (submission 3)");
  say("mark 3 style 0");
  say("mark 2 design --undo");
  EXPECT_EQ(anns_notes(), "");
}

TEST_F(Marks, ALateAttemptIsFlaggedIfASlipDayCouldMakeItCount) {
  set_homework("due: 2020-01-10 12:00\nlate_penalty: 50% per day");
  site.add({{"other.py", right + "# again\n"}});
  say("submit a right.py --user 1002 --at 2020-01-10T11:00");
  say("submit a other.py --user 1002 --at 2020-01-10T13:00");
  say("mark 1 design 5");
  say("mark 1 style 5");
  EXPECT_EQ(anns_notes(), "");
  say("course set --slip-days 1");
  EXPECT_THAT(anns_notes(), HasSubstr("could count instead: design, style (submission 2)"));
  say("mark 2 design 20");
  EXPECT_EQ(ann(), "240");
}

TEST_F(Marks, WorkThatADecisionReplacesNeedsNone) {
  set_homework();
  say("submit a right.py --user 1002");
  for (const std::string decision : {"--problem a --score 9", "--score 9", "--excuse", "--problem a --void"}) {
    say(words_of("adjust hw 1002 --reason why " + decision));
    EXPECT_THAT(anns_notes(), Not(HasSubstr("not marked"))) << decision;
    say("adjust hw 1002 --undo");
  }
  say("adjust hw 1002 --problem a --score +1 --reason why");
  EXPECT_THAT(anns_notes(), HasSubstr("not marked yet"));
}

TEST_F(Marks, ComeOnTopOfAKeptMarkAndStillMoveTheGrade) {
  set_homework();
  say("submit a right.py --user 1002");
  say("mark 1 design 10");
  say("report hw --out first");
  site.add({{"a/tests/2.ans", "35\n"}});
  say("rejudge");
  EXPECT_EQ(ann(), "120");
  say("report hw --no-lower --out kept");
  EXPECT_EQ(ann(), "220");
  EXPECT_THAT(anns_notes(), HasSubstr("not marked yet: style (submission 1)"));
  say("mark 1 design 20");
  EXPECT_EQ(ann(), "240");
  say("mark 1 design 1");
  EXPECT_THAT(say("report hw --no-lower --out last"), HasSubstr("from 220 to 202; that comes of your own decisions"));
  EXPECT_EQ(ann(), "202");

  set_parts("");  // All of the tests' points were kept, and those are the whole problem now.
  say("rejudge");
  EXPECT_EQ(ann(), "250");
}

TEST_F(Marks, OneThatIsLoweredAfterPublishingIsNotKept) {
  set_homework();
  say("submit a half.py --user 1002");
  say("mark 1 design 20");
  say("report hw --out first");
  say("mark 1 design 5");
  say("report hw --no-lower --out second");
  EXPECT_EQ(ann(), "110");
}

TEST_F(Marks, ABatchWithoutAnAssignmentSaysWhoIsNotMarkedYet) {
  site.add({{"week/1002/a.py", right}, {"week/1003/a.py", half}});
  EXPECT_THAT(say("grade week --problem a --out first"),
              AllOf(HasSubstr("a: not marked yet: design, style (submission 2)"),
                    HasSubstr("the work of Ann Ash (1002), Bo Birch (1003) is not fully marked yet")));
  say("mark 1 design 20");
  say("mark 1 style 4");
  say("mark 2 style 1");
  say("report week --out second");
  EXPECT_THAT(lines_of(file("second/grades.csv")),
              IsSupersetOf({"Ann Ash,1002,124,124,", "Bo Birch,1003,51,51,a: not marked yet: design (submission 2)"}));
  EXPECT_THAT(listed("--batch week --unmarked"), ElementsAre("2"));

  site.add({{"more/1002/a.py", right + "# again\n"}});
  EXPECT_THAT(say("grade more --problem a --name week --attempt best"),
              HasSubstr("a: not marked yet, and could count instead: design, style (submission 3)"));
  say("mark 3 style 4");
  EXPECT_THAT(say("report week"), Not(HasSubstr("submission 3")));
}

TEST_F(Marks, ACommentStaysTextEverywhere) {
  site.add({{"week/1002/a.py", right}});
  say("grade week --problem a");
  const std::string printed = say({"mark", "1", "design", "5", "--comment", "=1+1, \"<b>x</b>\" \x1B[2J\xFF\nend"});
  const std::string csv = say("verdicts --csv");
  say("report week --out out");
  for (const std::string& text : {printed, say("show 1"), csv, file("out/report.html"), file("out/feedback/1002.txt")})
    EXPECT_THAT(text, AllOf(HasSubstr("=1+1"), Not(HasSubstr("\x1B")), Not(HasSubstr("\xFF"))));
  EXPECT_THAT(lines_of(csv), ElementsAre(HasSubstr(",marks"), HasSubstr(",\"design: 5 of 20 (=1+1, \"\"<b>")));
  EXPECT_THAT(file("out/report.html"), AllOf(HasSubstr("&lt;b&gt;x"), Not(HasSubstr("<b>x"))));
}

TEST_F(Marks, AreInABackupWhichIsNotReplacedByACourseWithoutThem) {
  say("submit a right.py --user 1002");
  say("backup early.db");
  say("mark 1 design 16");
  say("backup late.db");
  for (const std::string name : {"early", "late"}) {
    fs::create_directory(site / name);
    fs::copy(site / (name + ".db"), site / name / "judge.db");
  }
  EXPECT_THAT(refusal("backup late.db --data early"), HasSubstr("has more in it"));
  say("rejudge --force --data late");
  EXPECT_EQ(row_of(site.json(words_of("show 1 --data late")), {"cause", "score"}), "rejudge 116");
}

TEST_F(Marks, AreNotAskedOfAProblemsExampleSolutions) {
  site.add({{"a/submissions/AC/right.py", right}});
  EXPECT_EQ(site.json({"problem", "verify", "a"}).at("ok"), true);
}

}  // namespace
}  // namespace judge::test
