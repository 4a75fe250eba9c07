#include "judge/classroom/matching.hpp"

#include "judge/classroom/gradebook.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Student from_moodle(const std::string& name, const std::string& number) {
  return {name + " (" + number + ")", name, {"moodle:" + number}, true};
}

Strings matched(const std::vector<Student>& students, const std::vector<User>& roster,
                const std::vector<User>& known = {}) {
  const Matching matching = match_students(students, roster, known);
  Strings ids;
  for (const Student& student : students) ids.push_back(matching.users.at(student.id).id);
  for (const Doubt& doubt : matching.doubts) ids.push_back(doubt.user + "? " + join(doubt.candidates, " "));
  return ids;
}

std::string filled(const std::string& bytes, const std::optional<std::string>& column, Strings* warnings = nullptr) {
  const Sheet sheet{.columns = {{"p", 200}},
                    .rows = {{.user = {"s1", "Jane Doe", {"canvas:12", "moodle:7"}}, .total = 175},
                             {.user = {"s2", "李明"}, .total = 200},
                             {.user = {"s3", "Rick Roe"}, .notes = {"p: JE"}},
                             {.user = {"s4", "Al Absent"}, .absent = true, .total = 0}}};
  const TempDir folder{{{"book.csv", bytes}}};
  const Gradebook::Filled result = Gradebook{folder / "book.csv", column}.fill(sheet);
  if (warnings) *warnings = result.warnings;
  return result.bytes;
}

}  // namespace

TEST(Matching, ANameMatchesOnlyIfItIsUniqueOnBothSides) {
  const std::vector<User> roster{{"s1", "Doe, Jane"}, {"s2", "Wei Li"}, {"s3", "Wei Li"}, {"s4", "Robert Roe"}};
  EXPECT_THAT(matched({from_moodle("Jane Doe", "1"), from_moodle("Wei Li", "2"), from_moodle("Bob Roe", "3")}, roster),
              ElementsAre("s1", "Wei Li", "Bob Roe", "Wei Li? s2 s3", "Bob Roe? s4"));
  EXPECT_THAT(matched({from_moodle("Wei Li", "2"), from_moodle("Wei Li", "3")}, {}),
              ElementsAre("Wei Li (2)", "Wei Li (3)"));
}

TEST(Matching, NextWeeksNumbersFindTheSameUsers) {
  EXPECT_THAT(matched({from_moodle("Jane Doe", "91")}, {}, {{"s1", "Jane Doe", {"moodle:1"}}}), ElementsAre("s1"));
}

TEST(Matching, ACanvasNumberIsNotTakenForAStrangersStudentNumber) {
  const std::vector<Student> students{{"12", "doejane", {"canvas:12"}}, {"34", "roerick", {"canvas:34"}}};
  EXPECT_THAT(matched(students, {{"12", "Someone Else"}, {"s1", "Jane Doe"}, {"s2", "R. Roe", {"34"}}}),
              ElementsAre("s1", "s2"));
}

TEST(Roster, DoubtfulRowsAreRefusedWithTheirLine) {
  for (const auto& [text, cause] : Tree{{"id,name\n1,A\n1,B\n", ":3: `1` stands for two"},
                                        {"id,name\n,A\n", ":2: `A` has no id"},
                                        {"id\n2.02E+11\n", "rounded"},
                                        {"x,y\n1,2\n", "no column"},
                                        {"id,name\n1,\"A\n", "quote is not closed"}}) {
    const TempDir folder{{{"r.csv", text}}};
    EXPECT_THAT(refusal_of([&] { read_roster(folder / "r.csv"); }), HasSubstr(cause));
  }
}

TEST(Gradebook, OnlyTheGradesChangeWhateverTheSeparatorAndEncoding) {
  const auto canvas = [](const char* jane, const char* ming) {
    return std::string{
               "Student;ID;Section;Quiz (1);HW 1 (2)\r\n    Points Possible;;;5;10,00\r\n\"Doe; J.\";12;\"a "
               "\"\"b\"\"\";1;"} +
           jane + "\r\n李明;99;;2" + ming + "\r\nRoe, Rick;5;;3;EX\r\nAbsent, Al;6;;4;\r\n";
  };
  for (const Encoding& way :
       std::vector<Encoding>{{"UTF-8", ""}, {"UTF-8", "\xEF\xBB\xBF"}, {"GBK", ""}, {"UTF-16LE", "\xFF\xFE"}}) {
    Strings warnings;
    EXPECT_EQ(filled(encode(canvas("3", ""), way), "HW 1", &warnings), encode(canvas("8,75", ";10"), way)) << way.name;
    EXPECT_THAT(warnings, ElementsAre("Rick Roe is left as it was: p: JE"));
  }
  EXPECT_THAT(refusal_of([&] { filled(canvas("", ""), "HW 2"); }), HasSubstr("Quiz (1), HW 1 (2)"));
}

TEST(Gradebook, MoodlesWorksheetIsFilledByParticipantNumber) {
  const std::string start = "Identifier,\"Full name\",Grade,\"Maximum Grade\"\n\"Participant 7\",\"Renamed Since\",";
  EXPECT_EQ(filled(start + ",20.00\n", {}), start + "17.5,20.00\n");
}

}  // namespace judge::test
