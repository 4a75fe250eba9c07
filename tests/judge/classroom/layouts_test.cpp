// Who handed in what, and that nothing in one hand-in changes that for the others.
#include <fmt/core.h>

#include "judge/classroom/downloads/intake.hpp"
#include "judge/classroom/downloads/typed_code.hpp"
#include "tests/support/archives.hpp"

namespace judge::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class Layouts : public testing::Test {
 protected:
  /// "user: text of the first file" for each entry.
  Strings programs(const Tree& files, const std::string& name = "class.zip") {
    const TempDir folder{name == "class" ? files : Tree{{name, packed(name, files)}}};
    batch = read_class(name == "class" ? folder.path() : folder / name, options);
    Strings rows;
    for (const Entry& entry : batch.entries) rows.push_back(entry.user + ": " + entry.files.front().bytes);
    return rows;
  }
  [[nodiscard]] HandIn state_of(const std::string& id) const {
    return std::ranges::find(batch.students, id, &Student::id)->state;
  }
  static Tree many(const std::string& pattern, int count, const std::string& bytes = "x") {
    Tree files;
    for (int i = 0; i < count; ++i) files[fmt::format(fmt::runtime(pattern), i)] = bytes;
    return files;
  }

  IntakeOptions options{.languages = shared_judgehost().languages(), .problems = {"sum"}, .chosen = {"sum"}};
  Batch batch;
};

TEST_F(Layouts, AttemptsAreOrderedByTheirMeaningAndNotTheirSpelling) {
  EXPECT_THAT(programs({{"u_o@example.edu_9_handin.py", "9"},
                        {"u_o@example.edu_10_handin.py", "10"},
                        {"m@example.edu_lab_1_handin.py", "1"}}),
              ElementsAre("m@example.edu: 1", "u_o@example.edu: 10"));
  EXPECT_THAT(programs({{"4711-880 - Uma Ott - Feb 9, 2027 1130 AM - a - b.py", "morning"},
                        {"4711-880 - Uma Ott - Feb 9, 2027 105 PM - a - b.py", "noon"},
                        {"4712-880 - N07 - Max Poe - Jan 31, 2027 11_59 PM/x.py", "january"},
                        {"4712-880 - N07 - Max Poe - Feb 1, 2027 12_01 AM/x.py", "february"},
                        {"index.html", ""}}),
              ElementsAre("4711: noon", "4712: february"));
  EXPECT_EQ(batch.students.back().name, "Max Poe");
  EXPECT_EQ(batch.entries.front().submitted_at, parse_time("2027-02-09 13:05"));
}

TEST_F(Layouts, CanvasQuizzesNameTheStudentAndNotTheQuestion) {
  EXPECT_THAT(programs({{"ott_uma31_question_5_70_a.py", "u"}, {"poe-max32_question_5_71_a.py", "m"}}),
              ElementsAre("31: u", "32: m"));
}

TEST_F(Layouts, BlackboardsReceiptGivesTheZoneAndItsCommentsGiveNothing) {
  programs({{"HW_uma_attempt_2027-02-09-09-00-00_a.py", "u"},
            {"HW_max_attempt_2027-02-09-09-00-00_a.py", "m"},
            {"HW_max_attempt_2027-02-09-09-00-00.txt",
             "Name: Max Poe (max)\nAssignment: HW\nDate Submitted: Tuesday, February 9, 2027 "
             "9:00:00 AM EST\n\nComments:\nName: Fake (uma)\n"}});
  EXPECT_EQ(batch.entries.front().submitted_at, parse_time("2027-02-09T14:00:00Z"));
  EXPECT_EQ(batch.students.back().name, "");
}

TEST_F(Layouts, ALaterAttemptWithoutCodeIsUnclear) {
  EXPECT_THAT(
      programs({{"HW_uma_attempt_2027-02-09-09-00-00_a.py", "u"}, {"HW_uma_attempt_2027-02-10-09-00-00_a.docx", ""}}),
      ElementsAre("uma: u"));
  EXPECT_EQ(state_of("uma"), HandIn::Unclear);
}

TEST_F(Layouts, MoodlesCopiesForATeamAreOneWorkUnderTheMembersNames) {
  programs({{"B-2-Uma Ott-Berg_1_assignsubmission_file/a.py", "b"},
            {"B-2-Max Poe_2_assignsubmission_file/a.py", "b"},
            {"A-Ivy Fox_3_assignsubmission_file/a.py", "b"}});
  Strings names;
  for (const Student& student : batch.students) names.push_back(student.name);
  EXPECT_THAT(names, ElementsAre("Ivy Fox", "Max Poe", "Uma Ott-Berg"));
  EXPECT_EQ(batch.entries[1].paths, batch.entries[2].paths);
  EXPECT_NE(batch.entries[0].paths, batch.entries[1].paths);
}

TEST_F(Layouts, DownloadsInsideAFolderOrAnArchiveAreOpened) {
  const std::string first =
      packed("a.zip", {{"Uma Ott_1_assignsubmission_file/a.zip", packed("a.zip", {{"a.py", "u"}})}});
  const std::string second = packed("a.zip", {{"Max Poe_2_assignsubmission_file/a.py", "m"}});
  for (const char* name : {"class", "class.tar.gz"})
    EXPECT_THAT(programs({{"monday.zip", first}, {"friday.zip", second}}, name),
                ElementsAre("Max Poe (2): m", "Uma Ott (1): u"));
  EXPECT_THAT(programs({{"all.zip", packed("a.zip", {{"uma.py", "u"}, {"max.py", "m"}})}}),
              ElementsAre("max: m", "uma: u"));
}

TEST_F(Layouts, NoNamesInsideAHandInChangeTheLayout) {
  for (const char* pattern :
       {"N{0}_{0}_assignsubmission_file/a.py", "n_{0}_{0}_a.py", "a{0}_question_1_{0}_a.py", "submission_{0}/a.py",
        "h_n{0}_attempt_2027-02-09-09-00-00_a.py", "n{0}@example.edu_1_a.py", ".git/{0}"}) {
    Tree inner = many(pattern, 9);
    inner["submission_metadata.yml"] = "a: [";
    Tree folders{{"id-max/a.py", "m"}, {"id-uma/a.py", "u"}};
    Tree canvas{{"max_11_1_a.py", "m"}, {"uma_12_2_a.py", "u"}, {"eve_13_3_all.zip", packed("a.zip", inner)}};
    for (const auto& [path, bytes] : inner) {
      folders["id-eve/" + path] = bytes;
      canvas["eve_13_4_" + replace_all(path, "/", "_")] = bytes;
    }
    EXPECT_THAT(programs(folders), testing::IsSupersetOf({"id-max: m", "id-uma: u"})) << pattern;
    EXPECT_EQ(batch.students.size(), 3U) << pattern;
    EXPECT_THAT(programs(canvas), testing::IsSupersetOf({"11: m", "12: u"})) << pattern;
    EXPECT_EQ(batch.students.size(), 3U) << pattern;
  }
}

TEST_F(Layouts, NamesThatEveryoneWasToldToUseAreNoSites) {
  EXPECT_THAT(programs({{"max/lab_1_2_sum.py", "m"}, {"uma/lab_1_2_sum.py", "u"}}), ElementsAre("max: m", "uma: u"));
}

TEST_F(Layouts, AFolderAroundTheClassIsNoSitesHandIn) {
  for (const std::string folder : {"2026-27 - CS1 - Homework 1/", "lab_2027_01_15/"})
    EXPECT_THAT(programs({{folder + "max/a.py", "m"}, {folder + "uma/a.py", "u"}}), ElementsAre("max: m", "uma: u"));
  EXPECT_THAT(programs({{"lab_2027_01_15/max_11_1_a.py", "m"}, {"lab_2027_01_15/uma_12_2_a.py", "u"}}),
              ElementsAre("11: m", "12: u"));
  EXPECT_THAT(programs({{"uma/a.py", "import b"}, {"uma/b.py", "x = 1"}, {"max/report.pdf", ""}}),
              ElementsAre("uma: import b"));
}

TEST_F(Layouts, OneFileThatWasNotRenamedDoesNotMakeTheClassOneStudent) {
  EXPECT_THAT(programs({{"week/max.py", "input()"}, {"week/uma.py", "input(1)"}, {"week/main.py", "import max, uma"}}),
              testing::SizeIs(3));
  EXPECT_THAT(programs({{"uma/main.py", "import a, b"}, {"uma/a.py", "x = 1"}, {"uma/b.py", "y = 1"}}),
              testing::SizeIs(1));
}

TEST_F(Layouts, AHandInPastAnyLimitCostsOnlyItself) {
  options.limits = {.listing = {.files = 60, .names = kMiB, .unpacked = kGiB},
                    .hand_in = {.files = 30, .names = 8 * kKiB, .unpacked = kMiB},
                    .hand_in_code = kKiB};
  const std::string deep = replace_all(std::string(30, 'd'), "d", "d/");
  for (const auto& [cause, eves] : std::map<std::string, Tree>{
           {"too many files, so", many("eve/{}.txt", 40)},
           {"it has too many files", many("eve/sub/{}.py", 70)},
           {"names are too long", {{"eve/a.zip", packed("a.zip", many(deep + "{}.o", 10))}}},
           {"unpacks to more than 1 MB",
            {{"eve/a.tar.gz", packed("a.tar.gz", many("{}.bin", 3, std::string(kMiB / 2, 'x')))}}},
           {"more than 1 KB of source code",
            many("eve/{}.zip", 3, packed("a.zip", {{"a.py", std::string(400, '#')}}))}})
    for (const char* name : {"class", "class.zip"}) {
      Tree files = eves;
      files.insert({{"max/a.py", "m"}, {"uma/a.py", "u"}});
      EXPECT_THAT(programs(files, name), testing::IsSupersetOf({"max: m", "uma: u"})) << cause;
      EXPECT_THAT(batch.skipped,
                  Contains(testing::Field(&Skipped::reason, testing::Field(&Message::text, HasSubstr(cause)))));
      EXPECT_EQ(state_of("eve"), HandIn::Unclear) << cause;
    }
}

TEST_F(Layouts, ThousandsOfAToolsFilesCostNothing) {
  options.limits.hand_in.files = 30;
  Tree files = many("venv/lib/{}.py", 100);
  files["a.py"] = "u";
  EXPECT_THAT(programs({{"uma.zip", packed("a.zip", files)}, {"max.py", "m"}}), ElementsAre("max: m", "uma: u"));
  EXPECT_EQ(state_of("uma"), HandIn::Work);
}

TEST_F(Layouts, TheClassItselfHasLimitsToo) {
  const Tree three = many("s{}.py", 3, std::string(400, '#'));
  const auto refusal_with = [&](const ClassLimits& limits) {
    options.limits = limits;
    return refusal_of([&] { programs(three); });
  };
  EXPECT_THAT(refusal_with({.listing = {.files = 2, .names = kMiB, .unpacked = kGiB}}), HasSubstr("too many files"));
  EXPECT_THAT(refusal_with({.listing = {.files = 9, .names = kMiB, .unpacked = 1000}}),
              HasSubstr("unpacks to more than"));
  EXPECT_THAT(refusal_with({.kept = 1000}), HasSubstr("of source code"));
  const TempDir folder{{{"cut.zip", packed("a.zip", three).substr(0, 60)}}};
  EXPECT_THAT(refusal_of([&] { read_class(folder / "cut.zip", options); }), HasSubstr("cut.zip"));
}

TEST_F(Layouts, TypedTextIsTheProgramOnlyWhereThereIsNoOther) {
  EXPECT_THAT(programs({{"Uma Ott_1_assignsubmission_onlinetext/onlinetext.html", "<p>print(1)</p>"},
                        {"Max Poe_2_assignsubmission_onlinetext/onlinetext.html", "<p>print(2)</p>"},
                        {"Max Poe_2_assignsubmission_file/a.py", "m"},
                        {"Ivy Fox_3_assignsubmission_onlinetext/onlinetext.html", "<p>I could not print it.</p>"}}),
              ElementsAre("Max Poe (2): m", "Uma Ott (1): print(1)\n"));
  EXPECT_EQ(state_of("Ivy Fox (3)"), HandIn::Unclear);
}

TEST(TypedCode, KeepsLinesAndIndentationAndTellsTheLanguage) {
  EXPECT_EQ(typed_program("<h1>HW: Uma</h1><p>if 1 &lt; 2:<br>\n&nbsp;&nbsp;print(&quot;é&quot;)</p>\n<p>x = 1</p>"),
            (File{"typed.py", "if 1 < 2:\n  print(\"é\")\nx = 1\n"}));
  EXPECT_EQ(typed_program("<p>My answer:</p><pre>#include &lt;cstdio&gt;\n\nint main() {}</pre>"),
            (File{"typed.cpp", "#include <cstdio>\n\nint main() {}\n"}));
}

}  // namespace judge::test
