#include <gmock/gmock.h>

#include <algorithm>
#include <judge/plugin.hpp>
#include <numeric>
#include <set>
#include <sstream>

#include "tests/reference/bundled_problem.hpp"

namespace reference_test {
namespace {

/// A log parsed without the plugin's help, and solved another way: by putting weights on a scale.
struct CoinLog {
  struct Weighing {
    std::vector<int> coins;
    char sign = '=';
  };

  int coins = 0;
  std::vector<Weighing> weighings;

  explicit CoinLog(const std::string& text) {
    std::istringstream in{text};
    std::size_t count = 0;
    in >> coins >> count;
    weighings.resize(count);
    for (Weighing& weighing : weighings) {
      in >> count;
      weighing.coins.resize(2 * count);
      for (int& coin : weighing.coins) in >> coin;
      in >> weighing.sign;
    }
  }

  static bool explains(const Weighing& weighing, int false_coin, int false_weight) {
    int difference = 0;
    for (std::size_t i = 0; i < weighing.coins.size(); ++i)
      difference += (weighing.coins[i] == false_coin ? false_weight : 10) * (2 * i < weighing.coins.size() ? 1 : -1);
    if (difference == 0) return weighing.sign == '=';
    return weighing.sign == (difference < 0 ? '<' : '>');
  }

  std::set<int> fitting(int false_weight) const {
    std::set<int> found;
    for (int coin = 1; coin <= coins; ++coin)
      if (std::ranges::all_of(weighings, [&](const Weighing& one) { return explains(one, coin, false_weight); }))
        found.insert(coin);
    return found;
  }

  std::set<int> suspects() const {
    std::set<int> found = fitting(9);
    found.merge(fitting(11));
    return found;
  }

  std::string answer() const {
    const std::set<int> found = suspects();
    return std::to_string(found.size() == 1 ? *found.begin() : 0) + "\n";
  }
};

/// Random pans and random results, so often inconsistent.
std::string arbitrary_log(judge::plugin::Random& random) {
  const int coins = random.between(2, 8);
  const int weighings = random.between(1, 4);
  std::vector<int> order(static_cast<std::size_t>(coins));
  std::iota(order.begin(), order.end(), 1);
  std::ostringstream text;
  text << coins << ' ' << weighings << '\n';
  for (int i = 0; i < weighings; ++i) {
    random.shuffle(order);
    const auto per_pan = random.between<std::size_t>(1, order.size() / 2);
    text << per_pan;
    for (std::size_t j = 0; j < 2 * per_pan; ++j) text << ' ' << order[j];
    text << '\n' << random.pick(std::string_view{"<=>"}) << '\n';
  }
  return text.str();
}

/// Whether it is a mistake to name the only heavy suspect, or the only light one, whatever the other kind holds.
bool lone_side_misleads(const std::string& input) {
  const CoinLog log{input};
  const std::size_t light = log.fitting(9).size();
  const std::size_t heavy = log.fitting(11).size();
  return std::min(light, heavy) == 1 && std::max(light, heavy) > 1;
}

struct FalseCoin : testing::Test {
  BundledProblem problem{"false-coin"};
};

TEST_F(FalseCoin, AgreesWithSimulatedWeighingOnArbitraryLogs) {
  judge::plugin::Random random{1};
  for (int round = 0; round < 5000; ++round) {
    const std::string input = arbitrary_log(random);
    const CoinLog log{input};
    ASSERT_EQ(problem.solve(input), log.answer()) << input;
    ASSERT_EQ(problem.complaint_about(input).empty(), !log.suspects().empty()) << input;
  }
}

TEST_F(FalseCoin, AgreesWithSimulatedWeighingOnItsTests) {
  for (const auto& [name, input] : problem.tests()) EXPECT_EQ(problem.solve(input), CoinLog{input}.answer()) << name;
}

TEST_F(FalseCoin, SolvesAnInputWithUntidySpacing) { EXPECT_EQ(problem.solve(" 3 1\r\n\r\n1  1 2 \r\n="), "3\n"); }

TEST_F(FalseCoin, AtMostSixtyTestsReachEveryBound) {
  const auto tests = problem.tests();
  EXPECT_LE(tests.size(), 60U);
  std::set<std::string> reached;
  for (const auto& [name, input] : tests) {
    const CoinLog log{input};
    const std::string n = "N=" + std::to_string(log.coins);
    reached.insert(n + " K=" + std::to_string(log.weighings.size()));
    reached.insert(n + " answer=" + problem.solve(input));
    for (const auto& weighing : log.weighings) reached.insert(n + " P=" + std::to_string(weighing.coins.size() / 2));
  }
  for (const char* bound : {"N=2 K=1", "N=2 K=100", "N=1000 K=1", "N=1000 K=100", "N=1000 P=1", "N=1000 P=500",
                            "N=999 P=499", "N=1000 answer=0\n", "N=1000 answer=1\n", "N=1000 answer=1000\n"})
    EXPECT_TRUE(reached.contains(bound)) << bound;
}

TEST_F(FalseCoin, RejectsEachKindOfBadInput) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "line 1: expected N, found the end of the input"},
      {"1 1\n1 1 1\n=\n", "N from 2 to 1000"},
      {"1001 1\n1 1 2\n=\n", "N from 2 to 1000"},
      {"3 0\n", "K from 1 to 100"},
      {"3 101\n", "K from 1 to 100"},
      {"3 1\n0\n=\n", "P from 1 to 1"},
      {"3 1\n2 1 2 3 1\n=\n", "P from 1 to 1"},
      {"3 1\n1 0 2\n=\n", "a coin from 1 to 3"},
      {"3 1\n1 1 4\n=\n", "a coin from 1 to 3"},
      {"3 1\n1 2 2\n=\n", "line 2: a coin is on the scale twice"},
      {"4 1\n2 1 1 2 3\n<\n", "line 2: a coin is on the scale twice"},
      {"3 1\n1 1\n=\n", "line 2: expected a space"},
      {"3 1\n1 1 2\n<=\n", "line 3: the result must be"},
      {"3 1\n1 1 2 \n=\n", "line 2: expected the end of the line, found a space"},
      {"3  1\n1 1 2\n=\n", "found a space"},
      {"3 1\r\n1 1 2\r\n=\r\n", "found a carriage return"},
      {"3 1\n1 1 2\n=", "line 3: expected the end of the line"},
      {"3 2\n1 1 2\n=\n", "line 4: expected P"},
      {"3 1\n1 1 2\n=\n\n", "line 4: expected the end of the input"},
      {"2 1\n1 1 2\n=\n", "no single false coin"},
      {"3 2\n1 1 2\n<\n1 1 2\n>\n", "no single false coin"},
  };
  for (const auto& [input, complaint] : cases)
    EXPECT_THAT(problem.complaint_about(input), testing::HasSubstr(complaint)) << input;
}

TEST_F(FalseCoin, GeneratesTheSameInputEverywhere) {
  EXPECT_EQ(problem.generate(1, 3), "5 4\n1 1 5\n=\n1 5 2\n=\n1 3 5\n=\n1 1 2\n=\n");
}

TEST_F(FalseCoin, SmallSizesSoonExposeASubtleMistake) {
  int exposed = 0;
  for (std::uint32_t size = 2; size <= 5; ++size)
    for (std::uint64_t seed = 1; seed <= 24; ++seed) exposed += lone_side_misleads(problem.generate(seed, size));
  EXPECT_GE(exposed, 4);
}

TEST_F(FalseCoin, ASubtleMistakeShrinksToFiveCoinsAndTwoWeighings) {
  int shrunk = 0;
  for (std::uint32_t size = 1; size <= 20; ++size) {
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
      const std::string input = problem.generate(seed, size);
      if (!lone_side_misleads(input)) continue;
      EXPECT_THAT(problem.shrink_greedily(input, lone_side_misleads), testing::StartsWith("5 2\n")) << input;
      ++shrunk;
    }
  }
  EXPECT_GT(shrunk, 40);
}

TEST_F(FalseCoin, ShrinkingDropsWeighingsCoinsAndPairs) {
  EXPECT_THAT(
      problem.shrink("6 2\n2 1 3 4 6\n<\n1 4 5\n=\n"),
      testing::IsSupersetOf({"6 1\n2 1 3 4 6\n<\n", "5 2\n2 1 2 3 5\n<\n1 3 4\n=\n", "6 2\n1 3 6\n<\n1 4 5\n=\n"}));
}

}  // namespace
}  // namespace reference_test
