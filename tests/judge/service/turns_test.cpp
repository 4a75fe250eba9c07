#include "judge/service/queue/turns.hpp"

#include <gtest/gtest.h>

#include <map>

namespace judge::test {

using namespace std::chrono_literals;
using Side = Turns::Side;

TEST(Turns, OnOneSlotBothSidesGetAboutTheSameTimeWhateverTheirJobsTake) {
  for (const auto& [of_course, of_executions] : {std::pair{100ms, 9000ms}, {900ms, 5ms}, {50ms, 50ms}}) {
    Turns turns;
    std::map<Side, std::chrono::duration<double>> used;
    for (int job = 0; job < 20'000; ++job) {
      const Side side = turns.first();
      const auto took = side == Side::Course ? of_course : of_executions;
      turns.begin(side, /*out_of_turn=*/false);
      turns.end(side, took);
      used[side] += took;
    }
    EXPECT_NEAR(used[Side::Course] / used[Side::Executions], 1, 0.05);
  }
}

TEST(Turns, TheSideWithFewerSlotsGetsTheNext) {
  Turns turns;
  turns.begin(Side::Executions, /*out_of_turn=*/true);
  turns.begin(Side::Course, /*out_of_turn=*/false);
  turns.end(Side::Course, 1min);
  EXPECT_EQ(turns.first(), Side::Course);
  turns.begin(Side::Course, /*out_of_turn=*/false);
  turns.begin(Side::Course, /*out_of_turn=*/false);
  EXPECT_EQ(turns.first(), Side::Executions);
}

TEST(Turns, ALongSpellAloneCostsTheCourseOnlyASecond) {
  Turns turns;
  turns.begin(Side::Course, /*out_of_turn=*/false);
  turns.end(Side::Course, 1h);
  turns.begin(Side::Executions, /*out_of_turn=*/false);
  turns.end(Side::Executions, 1s);
  EXPECT_EQ(turns.first(), Side::Course);
}

}  // namespace judge::test
