#include "judge/classroom/people/matching.hpp"

#include "judge/classroom/people/roster.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/property.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Student from_moodle(const std::string& name, const std::string& number) {
  return {name + " (" + number + ")", name, {"moodle:" + number}, true};
}

Student from_canvas(const std::string& name, const std::string& id) { return {id, name, {"canvas:" + id}}; }

std::vector<User> roster_in(const std::string& text) { return roster_of(read_class_list(text, "r.csv", "")); }

/// Each student's user, and then the doubts.
Strings matched(const std::vector<Student>& students, const std::vector<User>& roster, std::vector<User> known = {}) {
  append(known, roster);
  const Matching matching =
      match_students({.students = students, .roster = roster}, moodle_issuers_of("b", "hw"), known);
  Strings ids;
  for (const Student& student : students) ids.push_back(matching.users.at(student.id).id);
  for (const Doubt& doubt : matching.doubts) ids.push_back(doubt.user + "? " + join(doubt.candidates, " "));
  return ids;
}

Strings enrolled(const std::string& roster, const std::vector<User>& known) {
  const Enrolment enrolment = enrol(roster_in(roster), known);
  Strings ids;
  for (const User& user : enrolment.users) ids.push_back(user.id);
  for (const auto& [from, into] : enrolment.moves) ids.push_back(join({from, into}, " > "));
  for (const Doubt& doubt : enrolment.doubts) ids.push_back(doubt.user + "? " + join(doubt.candidates, " "));
  return ids;
}

}  // namespace

TEST(Matching, ANameMatchesOnlyIfItIsUniqueOnBothSides) {
  const std::vector<User> roster{{"s1", "Doe, Jane"}, {"s2", "Wei Li"}, {"s3", "Wei Li"}, {"s4", "Robert Roe"}};
  EXPECT_THAT(matched({from_moodle("Jane Doe", "1"), from_moodle("Wei Li", "2"), from_moodle("Bob Roe", "3")}, roster),
              ElementsAre("s1", "Wei Li", "Bob Roe", "Wei Li? s2 s3", "Bob Roe? s4"));
  EXPECT_THAT(matched({from_moodle("Wei Li", "2"), from_moodle("Wei Li", "3")}, {}),
              ElementsAre("Wei Li (2)", "Wei Li (3)"));
}

TEST(Matching, CaseAndWidthDoNotMatterAndAccentsOnlySuggest) {
  const std::vector<User> roster{
      {"s1", "Ольга Серова"}, {"s2", "Zoë Strauß"}, {"s3", "René Côté"}, {"s4", "山田 花子"}};
  EXPECT_THAT(matched({{"СЕРОВА ОЛЬГА"}, {"ＺＯË STRAUSS"}, {"Rene Cote"}, {"山田\u3000花子"}}, roster),
              ElementsAre("s1", "s2", "Rene Cote", "s4", "Rene Cote? s3"));
}

TEST(Matching, NextWeeksNumbersFindTheSameUsersAndNobodyElse) {
  const std::vector<User> known{{"s1", "Jane Doe", {"moodle:1"}}, {"s2", "Rick Roe", {"moodle:91"}}};
  EXPECT_THAT(matched({from_moodle("Jane Doe", "91")}, {}, known), ElementsAre("s1"));
}

TEST(Matching, ANamesakeWithAnotherNumberInTheSameAssignmentIsAnotherPerson) {
  const auto numbered = [](const std::string& name, const std::string& number) {
    return User{
        .id = name, .name = name, .identities = {{issuer::moodle_assignment("hw"), number}}, .provisional = true};
  };
  const std::vector<User> known{numbered("Al A", "1"), numbered("Bo B", "2"), numbered("Cy C", "3")};
  EXPECT_THAT(matched({from_moodle("Al A", "7")}, {}, known), ElementsAre("Al A (7)", "Al A (7)? Al A"));
  // Unless everyone's differs: then it is a second assignment in Moodle.
  EXPECT_THAT(matched({from_moodle("Al A", "7"), from_moodle("Bo B", "8"), from_moodle("Cy C", "9")}, {}, known),
              ElementsAre("Al A", "Bo B", "Cy C"));
}

TEST(Matching, ACanvasNumberIsNotTakenForAStrangersStudentNumber) {
  EXPECT_THAT(matched({from_canvas("doejane", "12"), from_canvas("roerick", "34")},
                      {{"12", "Someone Else"}, {"s1", "Jane Doe"}, {"s2", "R. Roe", {"34"}}}),
              ElementsAre("s1", "s2"));
  EXPECT_THAT(matched({from_canvas("poemax", "12")}, roster_in("Student ID,Name\n12,Ida Poe\n")),
              ElementsAre("12 (2)", "12 (2)? 12"));
}

TEST(Matching, ALabelMayHoldANumberAndAName) {
  const auto roster =
      roster_in("学号,姓名\n2031001,周杰\n2031002,吴敏\n2031003,郑凯\n7,Uma Ott\n8,Max Poe\n2031006,孙丽\n");
  EXPECT_THAT(
      matched({{"2031001周杰"}, {"lab2-2031002"}, {"Ott, Uma (7)"}, {"lab 8"}, {"2031003_孙丽"}}, roster),
      ElementsAre("2031001", "2031002", "7", "lab 8", "2031003_孙丽", "lab 8? ", "2031003_孙丽? 2031003 2031006"));
}

TEST(Matching, ANumberWithItsNameOutranksTheSameNumberWithAnother) {
  EXPECT_THAT(matched({{"2031001_Ann"}, {"2031001_Uma Ott"}}, roster_in("id,name\n2031001,Uma Ott\n")),
              ElementsAre("2031001_Ann", "2031001", "2031001_Ann? 2031001"));
}

TEST(Matching, TwoLabelsAreOneUsersOnlyForDifferentProblems) {
  const auto roster = roster_in("id,name\n2031001,Uma Ott\n");
  const auto owners = [&](const std::string& second_problem) {
    const Batch batch{.entries = {{"2031001_a", "p"}, {"2031001_b", second_problem}},
                      .students = {{"2031001_a"}, {"2031001_b"}},
                      .roster = roster};
    return match_students(batch, {}, roster).users.at("2031001_b").id;
  };
  EXPECT_EQ(owners("q"), "2031001");
  EXPECT_EQ(owners("p"), "2031001_b");
}

TEST(Matching, OneWhoHasWorkForAnotherProblemIsStillACandidate) {
  const auto roster = roster_in("id,name\ns1,Uma Ott\ns2,Max Poe\n");
  const Batch batch{.entries = {{"s1", "p"}, {"Uma Ot", "q"}}, .students = {{"s1"}, {"Uma Ot"}}, .roster = roster};
  EXPECT_THAT(match_students(batch, {}, roster).doubts.at(0).candidates, ElementsAre("s1"));
}

TEST(Matching, ASpreadsheetsNumbersMatchUnlessThatMakesTwoOne) {
  EXPECT_THAT(matched({{"00417"}, {"5120"}, {"1234567"}, {"012"}, {"12"}},
                      roster_in("id;name\n417;A\n5120,00;B\n1.234.567;C\n12;D\n012;E\n")),
              ElementsAre("417", "5120", "1.234.567", "012", "12"));
}

TEST(Matching, NobodyIsEverGivenAnothersWork) {
  for_all([] {
    const Strings names{"Uma Ott", "Ott Uma", "Max Poe", "Li", "Wei Li", "Will Liam", "Åsa Berg"};
    const auto size = *rc::gen::inRange<size_t>(1, 9);
    // Student numbers and Canvas's come from one small range, so that they often coincide.
    const auto numbers = *rc::gen::unique<std::vector<int>>(size, rc::gen::resize(100, rc::gen::inRange(1, 40)));
    const auto canvas_ids = *rc::gen::unique<std::vector<int>>(size, rc::gen::resize(100, rc::gen::inRange(1, 40)));
    const bool lists_canvas_ids = *rc::gen::arbitrary<bool>();
    std::string text = "Student,ID,SIS User ID,Section\n";
    std::vector<Student> students;
    Strings truth;
    for (size_t i = 0; i < size; ++i) {
      const std::string name = *rc::gen::elementOf(names);
      const std::string canvas_id = std::to_string(canvas_ids[i]);
      text += join({name, lists_canvas_ids ? canvas_id : "", std::to_string(numbers[i]), "A\n"}, ",");
      if (!*rc::gen::arbitrary<bool>()) continue;
      students.push_back(from_canvas(folded(name), canvas_id));
      truth.push_back(std::to_string(numbers[i]));
    }
    const std::vector<User> roster = roster_in(text);
    const Matching matching = match_students({.students = students, .roster = roster}, {}, roster);
    for (size_t i = 0; i < students.size(); ++i) {
      const User& user = matching.users.at(students[i].id);
      const bool asked = std::ranges::count(matching.doubts, user.id, &Doubt::user) == 1;
      const bool right = user.provisional ? asked && !lists_canvas_ids : user.id == truth[i];
      RC_ASSERT(right);
    }
  });
}

TEST(Enrolment, ASecondRosterInAnotherFormatNamesTheSamePeople) {
  const auto first = roster_in("Student ID,Name,Email\n0041,Uma Ott,uma@example.edu\n0042,Max Poe,\n0043,Ivy Fox,\n");
  EXPECT_THAT(enrolled("Email,First name,Surname\nUMA@example.edu,U.,Ott\nmax@example.edu,Max,Poe\n", first),
              ElementsAre("0041", "0042"));
  EXPECT_THAT(enrolled("ID number,Name\n43,Ivy Fox\n44,Max Poe\n", first), ElementsAre("0043", "44"));
  EXPECT_THAT(enrolled("id,name\nx9,Ivy Fox\n", first), ElementsAre("x9", "x9? 0043"));
}

TEST(Enrolment, ProvisionalUsersMoveToTheirRowsEvenWhereIdsCross) {
  const auto canvas = [](const std::string& id, const std::string& name) {
    return User{.id = id, .name = name, .identities = {{issuer::kCanvas, id}}, .provisional = true};
  };
  EXPECT_THAT(enrolled("Student,ID,SIS User ID,Section\nUma Ott,1,2,A\nMax Poe,2,3,A\n",
                       {canvas("1", "ottuma"), canvas("2", "poemax"), canvas("3", "foxivy")}),
              ElementsAre("2", "3", "1 > 2", "2 > 3", "3 > 3 (2)", "3 (2)? "));
}

TEST(Roster, ColumnsAreFoundAsSitesHeadThem) {
  const auto first_row = [](const std::string& text) {
    const User user = roster_in(text).front();
    return join({user.id, user.name, join(user.aliases, " ")}, "|");
  };
  EXPECT_EQ(first_row("identifier,github_username,github_id,name\nk7,owl-3,991,\n"), "k7||owl-3");
  EXPECT_EQ(first_row("OrgDefinedId,Username,Last Name,First Name\n#0071,#uott,Ott,Uma\n"), "0071|Uma Ott|uott");
  EXPECT_EQ(first_row("sep=;\r\nKurs 1\r\nName;Vorname;Matrikelnummer\r\nOtt;Uma;=\"0071\"\r\n"), "0071|Uma Ott|");
  EXPECT_EQ(first_row("id,name,email\n1,A,home@example.edu\n2,B,home@example.edu\n"), "1|A|");
}

TEST(Roster, DoubtfulRowsAreRefusedWithTheirLine) {
  for (const auto& [text, cause] : Tree{{"id,name\n1,A\n1,B\n", ":3: `1` stands for two"},
                                        {"id,name\n,A\n", ":2: `A` has no id"},
                                        {"id\n2.02E+11\n", "rounded"},
                                        {"x,y\n1,2\n", "no column"},
                                        {"id,name,email\n1,A,a@example.edu\n2,B", ":3: the file ends in the middle"},
                                        {"id,name\n1,A\n2,B\n3,Ott, Uma\n", ":4: `Uma` stands under no heading"},
                                        {"id,name\n1,\"A\n2,B\n3,C\"\n", ":2: a quote here runs on"},
                                        {"id,name\n1,\"A\n", "quote is not closed"}})
    EXPECT_THAT(refusal_of([&] { roster_in(text); }), HasSubstr(cause));
}

}  // namespace judge::test
