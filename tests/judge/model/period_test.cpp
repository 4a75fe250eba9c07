// Berlin's clocks go forward on 28 March 2027 at 02:00, and back on 31 October at 03:00.

#include "judge/model/period.hpp"

#include "judge/classroom/assignments/assignment_file.hpp"
#include "judge/model/zones.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

constexpr const char* kBerlin = "Europe/Berlin";

std::string berlin_after(const std::string& start, const std::string& period) {
  return format_time(later(*parse_time(start), *parse_period(period), kBerlin)).substr(0, 16);
}

TEST(Period, DaysKeepTheTimeOfDayAndHoursAreExact) {
  EXPECT_EQ(berlin_after("2027-10-29 23:59 +02:00", "4d"), "2027-11-02T22:59");
  EXPECT_EQ(berlin_after("2027-10-29 23:59 +02:00", "96h"), "2027-11-02T21:59");
  EXPECT_EQ(berlin_after("2027-10-29 23:59 +02:00", "1w 2h"), "2027-11-06T00:59");
  EXPECT_EQ(berlin_after("2027-03-27 12:00 +01:00", "1.5 days"), "2027-03-28T22:00");
}

TEST(Period, ATimeThatIsSkippedOrRepeatedGetsItsLaterMeaning) {
  EXPECT_EQ(berlin_after("2027-03-27 02:30 +01:00", "1d"), "2027-03-28T01:30");
  EXPECT_EQ(berlin_after("2027-10-30 02:30 +02:00", "1d"), "2027-10-31T01:30");
}

TEST(Period, ALateDayEndsAtTheHourOfTheDeadline) {
  const auto days = [](const char* due, const char* moment) {
    return periods_begun(*parse_time(due), *parse_time(moment), calendar_days(1), kBerlin);
  };
  EXPECT_EQ(days("2027-10-30 23:59 +02:00", "2027-10-30 23:59 +02:00"), 0);
  EXPECT_EQ(days("2027-10-30 23:59 +02:00", "2027-10-31 23:59 +01:00"), 1);
  EXPECT_EQ(days("2027-10-30 23:59 +02:00", "2027-10-31 23:59:01 +01:00"), 2);
  EXPECT_EQ(days("2027-03-27 23:59 +01:00", "2027-03-28 23:59:01 +02:00"), 2);
  EXPECT_EQ(days("2027-03-27 23:59 +01:00", "2028-03-27 23:59 +02:00"), 366);
}

TEST(Zone, IsStoredUnderOneName) {
  for (const auto& [typed, name] : Tree{{" europe/berlin", kBerlin},
                                        {"ET", "America/New_York"},
                                        {"CEST", kBerlin},
                                        {"gmt", "UTC"},
                                        {"AoE", "-12:00"},
                                        {"+05:30", "+05:30"}})
    EXPECT_EQ(checked_zone(typed), name);
  EXPECT_THAT(refusal_of([] { checked_zone("Berlin"); }), testing::HasSubstr("did you mean `Europe/Berlin`"));
  EXPECT_THAT(refusal_of([] { checked_zone("../../etc/passwd"); }), testing::HasSubstr("no such zone"));
  EXPECT_THAT(refusal_of([] { checked_zone("+25:00"); }), testing::HasSubstr("no zone has that offset"));
  EXPECT_EQ(format_local_time(*parse_time("2027-07-01 10:00Z"), kBerlin), "2027-07-01 12:00 Europe/Berlin");
}

TEST(Zone, AnAssignmentHasItsOwnWhereItsFileDepartsFromTheCourses) {
  const auto in_paris = [](const std::string& keys) {
    const Assignment a = read_assignment(Yaml::parse("name: hw\nproblems: [a]\n" + keys, "hw.yaml"), "Europe/Paris");
    return a.zone + " " + format_time(a.opens.value_or(*a.due)).substr(11, 5);
  };
  EXPECT_EQ(in_paris("due: 2027-01-15 12:00"), " 11:00");
  EXPECT_EQ(in_paris("due: 2027-01-15 12:00 CET"), " 11:00");
  EXPECT_EQ(in_paris("due: 2027-01-15 12:00 +01:00"), " 11:00");
  EXPECT_EQ(in_paris("due: 2027-01-15 12:00 +09:00"), "+09:00 03:00");
  EXPECT_EQ(in_paris("due: 2027-01-15 12:00 EST"), "America/New_York 17:00");
  EXPECT_EQ(in_paris("zone: Asia/Tokyo\ndue: 2027-01-15 12:00"), "Asia/Tokyo 03:00");
  EXPECT_EQ(in_paris("opens: 2027-01-01 09:00\ndue: 2027-01-15 12:00 Asia/Tokyo"), "Asia/Tokyo 00:00");
}

}  // namespace
}  // namespace judge::test
