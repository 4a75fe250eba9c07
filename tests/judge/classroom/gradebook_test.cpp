#include "judge/classroom/sheets/gradebook.hpp"

#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Gradebook::Filled fill(const std::string& bytes, const std::optional<std::string>& column) {
  const Sheet sheet{.columns = {{"p", 200}},
                    .rows = {{.user = {.id = "s1",
                                       .name = "Jane Doe",
                                       .aliases = {"canvas:12", "moodle:7"},
                                       .identities = {{issuer::kCanvas, "12"}}},
                              .total = 175},
                             {.user = {"s2", "李明"}, .total = 200},
                             {.user = {"s3", "Rick Roe"}, .notes = {"p: JE"}},
                             {.user = {"s4", "Al Absent"}, .absent = true, .total = 0}},
                    .max_score = 200};
  return Gradebook{bytes, "book.csv", column}.fill(sheet);
}

std::string filled(const std::string& bytes, const std::optional<std::string>& column, Strings* warnings = nullptr) {
  const Gradebook::Filled result = fill(bytes, column);
  if (warnings) *warnings = texts_of(result.warnings);
  return result.bytes;
}

}  // namespace

TEST(Gradebook, OnlyTheGradesChangeWhateverTheSeparatorAndEncoding) {
  const auto canvas = [](const char* jane, const char* ming) {
    return std::string{
               "Student;ID;Section;Quiz (1);HW 1 (2)\r\n    Points Possible;;;5;10,00\r\n\"Doe; J.\";12;\"a "
               "\"\"b\"\"\";1;"} +
           jane + "\r\n李明;99;;2" + ming + "\r\nRoe, Rick;5;;3;EX\r\nAbsent, Al;6;;4;\r\n";
  };
  for (const Encoding& way :
       std::vector<Encoding>{{"UTF-8", ""}, {"UTF-8", "\xEF\xBB\xBF"}, {"GBK", ""}, {"UTF-16LE", "\xFF\xFE"}}) {
    const Gradebook::Filled result = fill(encode(canvas("3", ""), way), "HW 1");
    EXPECT_EQ(result.bytes, encode(canvas("8,75", ";10"), way)) << way.name;
    EXPECT_THAT(result.excused, ElementsAre("Rick Roe"));
  }
  EXPECT_THAT(texts_of(fill(replace_all(canvas("", ""), "EX", "4"), "HW 1").warnings),
              ElementsAre("Rick Roe is left as it was: p: JE"));
  EXPECT_THAT(refusal_of([&] { filled(canvas("", ""), "HW 2"); }), HasSubstr("Quiz (1), HW 1 (2)"));
}

TEST(Gradebook, MoodlesWorksheetIsFilledByParticipantNumber) {
  const std::string start = "Identifier,\"Full name\",Grade,\"Maximum Grade\"\n\"Participant 7\",\"Renamed Since\",";
  EXPECT_EQ(filled(start + ",20.00\n", {}), start + "17.5,20.00\n");
}

TEST(Gradebook, AnotherAssignmentsNumbersGiveNobodyTheWrongGrade) {
  const auto sheet = [](const std::string& ming, const std::string& jane) {
    return "Identifier,Full name,Grade,Maximum Grade\nParticipant 7,李明," + ming + ",20.00\nParticipant 8,Jane Doe," +
           jane + ",20.00\n";
  };
  Strings warnings;
  EXPECT_EQ(filled(sheet("", ""), {}, &warnings), sheet("20", ""));
  EXPECT_THAT(warnings, testing::Contains("Jane Doe (s1) has no row of their own in the gradebook"));
}

TEST(Gradebook, WhatTheSiteHasSettledStays) {
  Strings warnings;
  const std::string excused = "Student,ID,Section,HW\nPoints Possible,,,10\nJane Doe,12,,ex\n";
  EXPECT_EQ(filled(excused, "HW", &warnings), excused);
  EXPECT_THAT(warnings, testing::Contains(HasSubstr("excuses them")));
  const std::string locked =
      "Identifier,Full name,Grade,Maximum Grade,Grade can be changed\nParticipant 7,Jane Doe,3,20.00,Nein\n";
  EXPECT_EQ(filled(locked, {}, &warnings), locked);
  EXPECT_THAT(warnings, testing::Contains(HasSubstr("locked")));
}

TEST(Gradebook, AColumnThatTakesNoPointsIsNotScaledToNothing) {
  EXPECT_THAT(filled("Student,ID,Section,HW\nPoints Possible,,,0.00\nJane Doe,12,,\n", "HW"),
              testing::EndsWith(",175\n"));
  EXPECT_THAT(refusal_of([] { filled("Identifier,Grade,Scale\nParticipant 7,,\"No\nYes\"\n", {}); }),
              HasSubstr("scale (No, Yes)"));
  EXPECT_THAT(refusal_of([] {
                filled("Student,ID,Section,Final Score\nPoints Possible,,,(read only)\nA,1,,\n", "Final Score");
              }),
              HasSubstr("by itself"));
}

}  // namespace judge::test
