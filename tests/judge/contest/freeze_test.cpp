// What a view and the event log let each audience know.
#include <gmock/gmock.h>

#include <boost/regex.hpp>

#include "judge/contest/event_log.hpp"
#include "judge/wire/binding.hpp"
#include "judge/wire/json.hpp"
#include "tests/judge/contest/contests.hpp"
#include "tests/support/property.hpp"

namespace judge::test::freeze_test {
namespace {

using contest::Audience;
using contest::EventLog;
using enum Verdict;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string feed_of(const EventLog& log, const Audience& audience, const std::optional<std::string>& token = {}) {
  EventLog::Cursor cursor = log.cursor_at(token, audience).value();
  return log.read(cursor, audience).text;
}

std::string field_of(const std::string& line, const char* key) {
  const boost::json::value value = wire::parse(line).at(key);
  return value.is_null() ? "" : std::string{value.as_string()};
}

Strings types_in(const std::string& feed) {
  Strings types;
  for (const std::string& line : lines_of(feed)) types.push_back(field_of(line, "type"));
  return types;
}

std::string last_token_in(const std::string& feed) { return field_of(lines_of(feed).back(), "token"); }

/// All that an audience is told while the runs come in one by one, but for the log's random name.
std::string all_told_to(const Audience& audience, const Contest& contest, const std::vector<ContestRun>& runs) {
  LiveContest live{contest};
  EventLog log;
  std::string told;
  for (auto end = runs.begin(); end != runs.end();) {
    live.set({runs.begin(), ++end});
    const contest::View view = live.view(audience);
    log.advance_to(view);
    told += to_json(view.standings()) + std::to_string(view.own_stamp());
    told += to_json(Standings{.rows = {view.own_row().value_or(Standings::Row{})}});
  }
  for (const contest::clics::Object& object : log.objects("judgements", audience)) told += object.json;
  return told + boost::regex_replace(feed_of(log, audience), boost::regex{R"("token":"\w+)"}, "");
}

}  // namespace

TEST(Freeze, NothingThatATeamOrThePublicIsToldDependsOnAnotherTeamsFrozenResults) {
  for_all([] {
    const Contest contest = small_contest(*rc::gen::element(ContestStyle::Icpc, ContestStyle::Ioi));
    const Audience audience{.team = *rc::gen::element<std::string>("", "x")};
    std::vector<ContestRun> runs = any_runs();
    runs.resize(std::min<size_t>(runs.size(), 6));
    std::vector<ContestRun> otherwise = runs;
    for (ContestRun& run : otherwise)
      if (run.team != audience.team && run.at >= kContestStart + std::chrono::minutes{80})
        run.result =
            run_at(0, "", "", *rc::gen::element<std::optional<Verdict>>(AC, CE, std::nullopt), {{"s", 1}}).result;
    RC_ASSERT(all_told_to(audience, contest, runs) == all_told_to(audience, contest, otherwise));
  });
}

TEST(Freeze, TheJuryAndTheTeamItselfKnowAResultAndTheThawTellsEveryone) {
  LiveContest live;
  live.set({run_at(79.99, "y", "a", WA), run_at(80, "x", "a", AC)});
  EXPECT_EQ(live.view({.jury = true}).standings().rows.front().solved, 1);
  EXPECT_EQ(live.view({.team = "x"}).standings().rows.front().solved, 0);
  EXPECT_EQ(live.view({.team = "x"}).own_row().value().solved, 1);
  EventLog log;
  log.advance_to(live.view());
  EXPECT_EQ(log.objects("judgements", {.team = "x"}).size(), 2U);
  EXPECT_EQ(log.objects("judgements", {.team = "y"}).size(), 1U);
  const std::string token = last_token_in(feed_of(log, {}));

  Contest thawed = small_contest();
  thawed.thawed_at = thawed.end();
  live.set(thawed);
  log.advance_to(live.view());
  EXPECT_THAT(types_in(feed_of(log, {}, token)), ElementsAre("state", "judgements", "awards", "awards"));

  live.set(small_contest());
  log.advance_to(live.view());
  EXPECT_FALSE(log.cursor_at(token, {}));
  EXPECT_EQ(std::ranges::count(types_in(feed_of(log, {})), "judgements"), 1);
}

TEST(EventLog, HasNoProblemBeforeTheStartAndEndsWithTheFinalState) {
  LiveContest live;
  live.contents.phase = ContestPhase::Upcoming;
  live.contents.is_past_freeze_start = false;
  EventLog log;
  log.advance_to(live.view());
  EXPECT_THAT(types_in(feed_of(log, {})), Not(Contains("problems")));
  EXPECT_THAT(feed_of(log, {}), Not(HasSubstr("first-to-solve")));

  Contest contest = small_contest();
  contest.thawed_at = contest.finalized_at = contest.end();
  live = LiveContest{contest};
  live.set({run_at(90, "x", "a", AC)});
  log.advance_to(live.view());
  EventLog::Cursor cursor = log.cursor_at({}, {}).value();
  const EventLog::Lines lines = log.read(cursor, {});
  EXPECT_TRUE(lines.is_over);
  EXPECT_THAT(types_in(lines.text), Contains("problems"));
  EXPECT_THAT(lines_of(lines.text).back(), HasSubstr(R"("end_of_updates":"20)"));
}

TEST(EventLog, ARejudgeIsOneMoreEventAndAWithdrawalStartsItOver) {
  LiveContest live;
  std::vector<ContestRun> runs{run_at(1, "x", "a", WA), run_at(2, "y", "a", std::nullopt)};
  live.set(runs);
  EventLog log;
  log.advance_to(live.view());
  const std::string token = last_token_in(feed_of(log, {}));
  runs.front().result.value().verdict = TLE;
  live.set(runs);
  log.advance_to(live.view());
  EXPECT_THAT(lines_of(feed_of(log, {}, token)), ElementsAre(HasSubstr(R"("judgement_type_id":"TLE")")));
  for (const std::string& wrong : {token + "0", token + "-1", std::string{"1"}}) EXPECT_FALSE(log.cursor_at(wrong, {}));

  EventLog::Cursor reader = log.cursor_at(token, {}).value();
  live.set({runs.front()});
  log.advance_to(live.view());
  EXPECT_TRUE(log.read(reader, {}).is_over);
  EXPECT_EQ(log.objects("submissions", {}).size(), 1U);
}

}  // namespace judge::test::freeze_test
