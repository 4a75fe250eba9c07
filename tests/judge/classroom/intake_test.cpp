#include "judge/classroom/downloads/intake.hpp"

#include "judge/files/encoding.hpp"
#include "tests/support/archives.hpp"

namespace judge::test {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class Intake : public testing::Test {
 protected:
  /// "user problem: files" for each entry. Also checks that every file is accounted for, once.
  Strings found(const Tree& files, const std::string& name = "class.zip") {
    const TempDir folder{{{name, packed(name, files)}}};
    batch = read_class(folder / name, options);
    Strings rows;
    Strings accounted;
    for (const Entry& entry : batch.entries) {
      rows.push_back(entry.user + " " + entry.problem + ": " + join(names_in(entry.files), " "));
      append(accounted, entry.paths);
    }
    reasons.clear();
    for (const Skipped& file : batch.skipped) {
      EXPECT_FALSE(contains(accounted, file.path) || file.reason.empty()) << file.path;
      accounted.push_back(file.path);
      reasons[file.path] = with_remedy(file.reason);
    }
    for (const auto& [path, bytes] : files)
      EXPECT_THAT(accounted, Contains(testing::StartsWith(replace_all(clean_name(path), "\\", "/"))));
    return rows;
  }

  const std::string main = "int main() {}";
  IntakeOptions options{
      .languages = shared_judgehost().languages(), .problems = {"false-coin", "tic-tac-toe"}, .chosen = {"false-coin"}};
  Batch batch;
  Tree reasons;
};

TEST_F(Intake, FindsTheProgramAmongWhatStudentsReallyHandIn) {
  EXPECT_THAT(found({{"week/ada/hw/src/main.cpp.txt", "#include \"util.h\"\n" + main},
                     {"week/ada/hw/src/util.h", "int f();"},
                     {"week/ada/hw/src/util.cpp", "int f() {}"},
                     {"week/ada/hw/build/CMakeFiles/CMakeCXXCompilerId.cpp", main + " "},
                     {"week/ada/hw/.vscode/x.py", ""},
                     {"__MACOSX/week/ada/._main.cpp", "junk"},
                     {"week/bin/FalseCoin.CPP", main},
                     {"week/bin/test.cpp", main + "\n"},
                     {"week/bin/tic_tac_toe.c", main},
                     {"week/cy.zip", packed("a.zip", {{"inner.tar.gz", packed("a.tar.gz", {{"p/Main.java", ""}})}})},
                     {encode("week\\张伟\\假币.c", {"GBK"}), main}}),
              ElementsAre("ada false-coin: main.cpp.txt util.cpp util.h", "bin false-coin: FalseCoin.CPP",
                          "cy false-coin: Main.java", "张伟 false-coin: 假币.c"));
  EXPECT_THAT(reasons["week/bin/tic_tac_toe.c"], HasSubstr("not being graded"));
}

TEST_F(Intake, DoesNotGuessAndAMapSettlesIt) {
  const Tree files{{"ada/one.c", main}, {"ada/two.py", "print(0)"}, {"bo/x.c", main}};
  EXPECT_THAT(found(files), ElementsAre("bo false-coin: x.c"));
  EXPECT_THAT(reasons["ada/one.c"], AllOf(HasSubstr("two.py"), HasSubstr("(map_files)")));
  EXPECT_EQ(batch.students.front().state, HandIn::Unclear);
  options.chosen.clear();
  EXPECT_THAT(found(files), ElementsAre());
  options.mappings = {{"ada/one.c", "false-coin"}, {"*.py", "tic-tac-toe"}, {"x.c", {}}};
  EXPECT_THAT(found(files), ElementsAre("ada false-coin: one.c", "ada tic-tac-toe: two.py"));
  options.mappings = {{"slip.c", {}}};
  EXPECT_THAT(refusal_of([&] { found(files); }), HasSubstr("matches no file"));
}

TEST_F(Intake, SharedHelpersGoWithEachProblemThatUsesThem) {
  options.chosen.clear();
  EXPECT_THAT(
      found({{"ada/hw1_false_coin_final.c", "#include \"io.h\"\n" + main},
             {"ada/tictactoe.py", "import board"},
             {"ada/io.h", "int f();"},
             {"ada/io.c", "int f() {}"},
             {"ada/board.py", "x = 1"}}),
      ElementsAre("ada false-coin: hw1_false_coin_final.c io.h io.c", "ada tic-tac-toe: tictactoe.py board.py"));
}

TEST_F(Intake, UndoesCanvassRenamingAndKeepsItsLateMark) {
  EXPECT_THAT(found({{"doejane_LATE_12_9_main.c", main},
                     {"doejane_LATE_12_10_main-1.c", "#include \"a.h\"\n" + main},
                     {"doejane_LATE_12_11_a-2.h", "// a"},
                     {"doejane_34_12_lab-1.c", main},
                     {"anon_x7Q_13_m.c", main},
                     {"roerick_56_text.html", ""}}),
              ElementsAre("12 false-coin: main.c a.h", "34 false-coin: lab-1.c", "anon_x7Q false-coin: m.c"));
  EXPECT_TRUE(batch.entries.front().late);
  EXPECT_THAT(reasons["doejane_LATE_12_9_main.c"], HasSubstr("later upload"));
}

TEST_F(Intake, TheLatestAttemptCountsUnlessToldOtherwise) {
  const Tree files{{"HW_1_j_doe_attempt_2027-01-10-09-00-00_a.c", main},
                   {"HW_1_j_doe_attempt_2027-01-11-09-00-00_b.c", main},
                   {"HW_1_j_doe_attempt_2027-01-11-09-00-00.txt", "Name: Jane Doe (j_doe)\r\nAssignment: HW_1\r\n"}};
  EXPECT_THAT(found(files), ElementsAre("j_doe false-coin: b.c"));
  EXPECT_EQ(batch.entries.front().submitted_at, parse_time("2027-01-11 09:00"));
  EXPECT_EQ(batch.students.front().name, "Jane Doe");
  options.attempt = Attempt::First;
  EXPECT_THAT(found(files), ElementsAre("j_doe false-coin: a.c"));
  options.attempt = Attempt::Best;
  EXPECT_EQ(found(files).size(), 2U);
}

TEST_F(Intake, OneStudentsOddNameDoesNotMakeItASitesExport) {
  EXPECT_THAT(found({{"ada/hw_1_2_final.c", main}, {"bo/x.c", main}}),
              ElementsAre("ada false-coin: hw_1_2_final.c", "bo false-coin: x.c"));
  EXPECT_THAT(found({{"false-coin/ada.c", main}, {"false-coin/bo.c", main}}),
              ElementsAre("ada false-coin: ada.c", "bo false-coin: bo.c"));
}

TEST_F(Intake, NothingReachesOutsideAndABadInnerArchiveStopsOnlyItself) {
  std::string deep = packed("a.zip", {{"a.c", main}});
  for (int level = 0; level < 3; ++level) deep = packed("a.zip", {{"a.zip", deep}});
  EXPECT_THAT(found({{"ada/a.c", "-> /etc/passwd"},
                     {"bo/../../b.c", main},
                     {"cy.zip", "not a zip"},
                     {"di.zip", deep},
                     {"ed.c", main}},
                    "class.tar.gz"),
              ElementsAre("ed false-coin: ed.c"));
  EXPECT_THAT(reasons, ElementsAre(testing::Pair("ada/a.c", HasSubstr("link")),
                                   testing::Pair("bo/../../b.c", HasSubstr("outside")),
                                   testing::Pair("cy.zip", HasSubstr("cannot be unpacked")),
                                   testing::Pair(testing::_, HasSubstr("inside more than 3"))));
}

}  // namespace judge::test
