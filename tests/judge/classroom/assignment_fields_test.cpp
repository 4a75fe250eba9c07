#include "judge/classroom/assignments/assignment_fields.hpp"

#include <gmock/gmock.h>

#include <random>

#include "judge/model/errors.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

TEST(AssignmentFields, AFormThatIsSavedAsItCameChangesNothing) {
  using std::chrono::hours, std::chrono::minutes;
  std::mt19937 random{19};
  const auto any_of = [&]<class T>(std::vector<T> values) { return values[random() % values.size()]; };
  // Berlin's clocks go back at 01:00 UTC on this day, so the hours around it are shown twice.
  const Time night = *parse_time("2027-10-30T23:00:00Z");
  const std::vector<Millis> odd_spans{Millis{0}, minutes{15}, Millis{59'999}, hours{24}, Millis{90'500}};

  for (int round = 0; round < 500; ++round) {
    Assignment assignment{
        .name = "hw: #1",
        .title = any_of(Strings{"", "null", "[a]"}),
        .parts = {{"b", any_of(std::vector{0.0, 100.0 / 3, 1e6})}, {"a", 0.00001}},
        .due = night + minutes{20 * (random() % 12)} + any_of(odd_spans),
        .zone = any_of(Strings{"Europe/Berlin", "UTC", "+05:30", "America/New_York"}),
        .late_percent = any_of(std::vector{0.0, 10.0, 100.0 / 3}),
        .late_period = any_of(std::vector<std::optional<Period>>{
            {}, calendar_days(1), calendar_days(7), Period{hours{24}}, Period{minutes{90}}, Period{hours{36}, 1}}),
        .grace = any_of(odd_spans),
        .slip_days = any_of(std::vector<std::optional<int64_t>>{{}, 0, 2}),
        .count = any_of(std::vector{Pick::Best, Pick::Latest}),
        .weight = any_of(std::vector<std::optional<double>>{{}, 0.0, 12.345}),
        .scoreboard = random() % 2 == 0};
    if (random() % 2 == 0) assignment.closes = *assignment.due + any_of(odd_spans);
    ASSERT_EQ(to_json(read_assignment(fields_of(assignment), "Asia/Tokyo")), to_json(assignment));
  }
}

TEST(AssignmentFields, AComplaintNamesTheFieldAndNoLine) {
  const auto complaint_about = [](const AssignmentFields& fields) -> std::string {
    try {
      return read_assignment(fields, "UTC").name;
    } catch (const InputError& error) {
      return error.what();
    }
  };
  using testing::StartsWith;
  EXPECT_THAT(complaint_about({{{"name", "hw"}}, {{"", "100"}}}), StartsWith("an assignment needs a problem"));
  EXPECT_THAT(complaint_about({{{"name", "hw"}}, {{"sum", " "}}}), StartsWith("sum has no points"));
  EXPECT_THAT(complaint_about({{{"name", "hw"}}, {{"sum", "1"}, {"sum", "2"}}}),
              StartsWith("`problems` has one problem twice"));
  EXPECT_THAT(complaint_about({{{"name", "hw"}, {"grace", "5"}}, {{"sum", "1"}}}),
              StartsWith("`grace` must be a time"));
}

}  // namespace
}  // namespace judge
