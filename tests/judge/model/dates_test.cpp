#include "judge/model/dates.hpp"

#include "judge/classroom/assignments/assignment_file.hpp"
#include "judge/model/filter_text.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

/// As typed in Berlin on 1 January 2027, and shown in UTC.
std::string typed_in_berlin(const std::string& text, DayAlone day_alone = DayAlone::Start) try {
  const Time today = std::chrono::sys_days{std::chrono::year{2027} / 1 / 1};
  return format_time(read_time(text, {.day_alone = day_alone, .zone = "Europe/Berlin", .today = today}));
} catch (const InputError& error) {
  return error.what();
}

Assignment typed_assignment(const std::string& lines) {
  return read_assignment(Yaml::parse_typed("name: hw\n" + lines + "\n", "hw.yaml"), "");
}

}  // namespace

TEST(Dates, AZoneWithLettersBeyondAsciiIsUnknownAndNoEndlessLoop) {
  for (const char* zone : {"Österreich/Wien", "é/a", "Europe/Zürich", "\xE4/x"})
    EXPECT_THAT(typed_in_berlin(std::string{"2027-01-15 12:00 "} + zone), testing::HasSubstr("no such zone")) << zone;
}

TEST(Dates, ADayIsTheSameInEverySpellingAndADeadlineIsItsLastMoment) {
  for (const char* text : {"2027-01-15",
                           "2027/01/15",
                           "2027-1-15",
                           "2027.01.15",
                           "20270115",
                           "15.01.2027",
                           "15. 1. 2027",
                           "1/15/2027",
                           "15-01-2027",
                           "15/1/27",
                           "1/15/27",
                           "15-Jan-27",
                           "15 Jan 27",
                           "Jan 15, 27",
                           "Jan 15 '27",
                           "Jan 15 \u201927",
                           "2027 Jan 15",
                           "15 Jan 2027",
                           "15JAN2027",
                           "Jan. 15th, 2027",
                           "2027-Jan-15",
                           "Friday the 15th of January, 2027",
                           "Fri 2027-01-15",
                           "2027-01-15 (Fri)",
                           "2027年1月15日",
                           "２０２７／１／１５",
                           "2027년 1월 15일 금요일",
                           "2027年1月15日(金)",
                           "Freitag, 15. Januar 2027",
                           "15 janv. 2027",
                           "15 января 2027 г.",
                           "sexta-feira, 15 de janeiro de 2027",
                           "2027\u201101\u201115",
                           " 2027-01-15 +01:00 ",
                           "2027-01-15 CET"}) {
    EXPECT_EQ(typed_in_berlin(text), "2027-01-14T23:00:00.000Z") << text;
    EXPECT_EQ(typed_in_berlin(text, DayAlone::LastMoment), "2027-01-15T22:59:59.999Z") << text;
  }
}

TEST(Dates, ATimeOfDayIsTheSameInEverySpellingAndZone) {
  for (const char* text : {"2027-01-15 23:59",
                           "2027-01-15T22:59:00Z",
                           "20270115T225900Z",
                           "15.01.2027, 23.59 Uhr",
                           "Jan 15, 2027 at 11:59pm",
                           "15 Jan 2027 11.59 p.m.",
                           "11:59\u202FPM 15-01-2027",
                           "15 janvier 2027 à 23h59",
                           "2027年1月15日 下午11时59分",
                           "2027年1月15日星期五下午11:59",
                           "15 Jan 2027 - 23:59",
                           "2027-01-15 22:59 UTC",
                           "2027-01-15 23:59 UTC+1",
                           "Fri Jan 15 2027 23:59:00 GMT+0100",
                           "2027-01-16 04:29 GMT +5:30",
                           "2027-01-15 17:59 utc\u22125",
                           "2027-01-15 17:59-05",
                           "Fri Jan 15 17:59:00 EST 2027",
                           "Friday, January 15, 2027 2:59:00 PM PST",
                           "Friday, 15 January 2027 22:59:00 o'clock GMT",
                           "2027-01-15 17:59 (ET)",
                           "2027-01-16 07:59 asia/tokyo",
                           "2027-01-15 17:59 America/Port-au-Prince",
                           "2027-01-15T23:59+01:00[Europe/Berlin]",
                           "2027-01-15 10:59 AoE",
                           "2027-01-15 14:59:00.000456000 -08:00",
                           "2027-01-15 22:59:00.000000000 Z"})
    EXPECT_EQ(typed_in_berlin(text, DayAlone::LastMoment), "2027-01-15T22:59:00.000Z") << text;
}

TEST(Dates, EdgesOfTheClockAndTheCalendar) {
  for (const auto& [text, utc] : std::map<std::string, std::string>{
           {"Wednesday, 23 December 2026, 12:59 AM", "2026-12-22T23:59:00.000Z"},
           {"2027-1-5 12pm", "2027-01-05T11:00:00.000Z"},
           {"2027-1-5 noon", "2027-01-05T11:00:00.000Z"},
           {"2027-12-31 24:00", "2027-12-31T23:00:00.000Z"},
           {"2027-07-01 9:00", "2027-07-01T07:00:00.000Z"},
           {"2027-01-15 09:00:00.123456000 -08:00", "2027-01-15T17:00:00.123Z"},
           {"2027-07-15 23:59 CEST", "2027-07-15T21:59:00.000Z"},
           {"2027-07-15 23:59 +01:00 CET", "2027-07-15T22:59:00.000Z"},
           {"2027-10-31 02:30 CEST", "2027-10-31T00:30:00.000Z"},
           {"2027-10-31 02:30 CET", "2027-10-31T01:30:00.000Z"},
           {"2027-01-15 17:00-05:00", "2027-01-15T22:00:00.000Z"},
           {"2027-01-15 09:00 -11:00", "2027-01-15T20:00:00.000Z"},
           {"2027-01-15T09:00-11:00", "2027-01-15T20:00:00.000Z"},
           {"2027-01-15 09:00:00-11:00", "2027-01-15T20:00:00.000Z"},
           {"2027-01-15 15:00 +14:00", "2027-01-15T01:00:00.000Z"},
           {"02/02/2027", "2027-02-01T23:00:00.000Z"},
           {"Monday 01/02/2027", "2027-01-31T23:00:00.000Z"},
           {"mar, 2 mar 2027", "2027-03-01T23:00:00.000Z"},
           {"2027-09-05 America/Santiago", "2027-09-05T04:00:00.000Z"}})  // That day has no midnight.
    EXPECT_EQ(typed_in_berlin(text), utc) << text;
}

TEST(Dates, WhatHasTwoMeaningsOrNoneIsRefusedWithTheReason) {
  for (const auto& [text, reason] : std::map<std::string, std::string>{
           {"01/02/2027", "2 January 2027 or 1 February 2027; write 2027-01-02 or 2027-02-01"},
           {"05.01.2027 9:00", "5 January 2027 or 1 May 2027"},
           {"26/1/27", "27 January 2026 or 26 January 2027"},
           {"15 listopada 2027", "15 October 2027 or 15 November 2027"},
           {"Monday, 15 Jan 2027", "is a Friday"},
           {"2027-03-28 02:30", "the clocks skip"},
           {"2027-10-31 02:30", "2027-10-31 02:30 +02:00 or 2027-10-31 02:30 +01:00"},
           {"2027-01-15 midnight", "00:00 or 24:00"},
           {"2027-01-15 09:00 CST", "America/Chicago, Asia/Shanghai"},
           {"2027-01-15 09:00 IST", "Asia/Kolkata"},
           {"2027-01-15 09:00 Europe/Berlim", "did you mean `Europe/Berlin`"},
           {"2027-01-15 09:00 +02:00 CET", "two zones"},
           {"2027-01-15 09:00 +25:00", "offset"},
           {"2027-01-15 09:00 +14:30", "offset"},
           {"2027-01-15 17:00 -13:00", "offset"},
           {"2027-01-15 17:00-19:00", "range"},
           {"2027-01-15 9:00\u20139:30", "range"},
           {"2027-07-15 23:59 CET", "2027-07-15 23:59 +02:00 (the clocks there) or 2027-07-15 23:59 +01:00"},
           {"2027-07-15 PST", "America/Los_Angeles"},
           {"2027-01-15 09:00 BST", "Europe/London"},
           {"2027-01-15 09:00 AEST", "Australia/Sydney"},
           {"Jan 15 23", "year in full"},
           {"15 Jan 23", "year in full"},
           {"2027年1月15日 上午12:30", "00:30 or 12:30"},
           {"2027年1月15日 午前12時", "00:00 or 12:00"},
           {"2027-01-15-09:00", "`-09:00`"},
           {"2027-01-15 09:00 XYZ", "`xyz`"},
           {"2027-01-15 13:00 am", "no such time"},
           {"2027-01-15 09:00 10:00", "`:`"},
           {"2027-02-29", "no such day"},
           {"2027-15-01", "no such day"},
           {"15/1/99", "year in full"},
           {"Jan 15", "a year, a month and a day"},
           {"", "a year, a month and a day"},
           {"46402", "`46402`"}})
    EXPECT_THAT(typed_in_berlin(text), testing::HasSubstr(reason)) << text;
}

TEST(Dates, ASitesTimeIsNotLostToAChangeOfTheClocks) {
  EXPECT_EQ(parse_time("2027-10-31 02:30", {.zone = "Europe/Berlin"}), parse_time("2027-10-31T00:30Z"));
  EXPECT_EQ(parse_time("2027-03-28 02:30", {.zone = "Europe/Berlin"}), parse_time("2027-03-28T01:30Z"));
  EXPECT_FALSE(parse_time("01/02/2027"));
}

TEST(Dates, ASitesTimeMeansWhatItsConventionsSay) {
  for (const char* text : {"2027-07-15 01:30 CET", "2027年7月15日 上午12:30 UTC", "2027-07-15 00:00-00:30"})
    EXPECT_EQ(format_time(parse_time(text).value()), "2027-07-15T00:30:00.000Z") << text;
}

TEST(Dates, ExtensionsAndFiltersTakeThemToo) {
  EXPECT_EQ(format_time(*parse_extension("Jan 20, 2027 UTC", "").until), "2027-01-20T23:59:59.999Z");
  EXPECT_EQ(parse_extension("+1 day 12hrs", "").extra->length, std::chrono::hours{36});
  EXPECT_THAT(refusal_of([] { parse_extension("3/4/2027", ""); }), testing::HasSubstr("4 March 2027 or 3 April 2027"));
  const Filter filter =
      parse_filter({{"since", "2 days ago"}, {"until", "15.1.2027 Z"}}, *parse_time("2027-01-10Z"), "");
  EXPECT_EQ(format_time(*filter.since), "2027-01-08T00:00:00.000Z");
  EXPECT_EQ(format_time(*filter.until), "2027-01-16T00:00:00.000Z");
}

TEST(AssignmentFile, ValuesAreTakenAsPeopleTypeThem) {
  for (const char* penalty : {"10 % per day", "10%/day", "10% / Day", "10 percent a day", "10% daily", "10% per 24h",
                              "10% per day late", "10\u00A0% every 24 hours"})
    EXPECT_EQ(late_penalty_text(typed_assignment(std::string{"problems: a\nlate_penalty: "} + penalty)), "10% per day");
  const Assignment listed = typed_assignment("problems:\n- a: 60.5 points\n- b\nscoreboard: Yes\ncount: Latest");
  EXPECT_EQ(listed.parts, (std::vector<Assignment::Part>{{"a", 60.5}, {"b", 100}}));
  EXPECT_EQ(listed.scoreboard, true);
  EXPECT_EQ(listed.count, Pick::Latest);
}

TEST(AssignmentFile, UnclearValuesAreRefusedAtTheirLine) {
  for (const auto& [lines, reason] : std::map<std::string, std::string>{
           {"problems: {a: 60,5, b: 40}", "hw.yaml:2: `a` has a comma in `60,5`; write 60.5 or 605"},
           {"problems:\n  a: 60,5", "hw.yaml:3: `a` has a comma"},
           {"problems: {a, b}", "`a` has no points"},
           {"problems: a\nlate_penalty: 7,5% per day", "write 7.5"},
           {"problems: a\nlate_penalty: 10 per day", "like `10% per day`"},
           {"problems: a\ndue: 01/02/2027", "hw.yaml:3: `due` cannot be `01/02/2027`: it can be"}})
    EXPECT_THAT(refusal_of([&] { typed_assignment(lines); }), testing::HasSubstr(reason));
}

}  // namespace judge::test
