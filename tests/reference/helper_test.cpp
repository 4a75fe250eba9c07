#include <gmock/gmock.h>

#include <judge/plugin.hpp>
#include <limits>
#include <set>
#include <vector>

namespace reference_test {
namespace {

using judge::plugin::Invalid;
using judge::plugin::Random;
using judge::plugin::Reader;

TEST(PluginRandom, IsSplitMix64) {
  Random random{0};
  EXPECT_EQ(random.next(), 0xe220a8397b1dcdafU);
  EXPECT_EQ(random.next(), 0x6e789e6aa1b965f4U);
}

TEST(PluginRandom, BetweenIncludesBothEndsAndNothingElse) {
  Random random{1};
  std::set<int> seen;
  for (int i = 0; i < 200; ++i) seen.insert(random.between(-2, 2));
  EXPECT_THAT(seen, testing::ElementsAre(-2, -1, 0, 1, 2));
}

TEST(PluginRandom, BetweenTakesTheWidestRange) {
  EXPECT_EQ(Random{0}.between<std::uint64_t>(0, std::numeric_limits<std::uint64_t>::max()), Random{0}.next());
}

TEST(PluginRandom, RefusesToChooseFromNothing) {
  EXPECT_THROW(Random{0}.between(1, 0), std::invalid_argument);
  EXPECT_THROW(Random{0}.pick(std::string{}), std::invalid_argument);
}

TEST(PluginRandom, ShuffleReachesEveryOrder) {
  Random random{1};
  std::set<std::string> orders;
  for (int i = 0; i < 100; ++i) {
    std::string letters = "abc";
    random.shuffle(letters);
    orders.insert(letters);
  }
  EXPECT_THAT(orders, testing::ElementsAre("abc", "acb", "bac", "bca", "cab", "cba"));
}

TEST(PluginReader, AStrictReaderTakesOnlyPlainNumbersInRange) {
  for (const int value : {-9, 0, 9}) {
    const std::string text = std::to_string(value);
    EXPECT_EQ(Reader(text, Reader::Layout::Strict).integer(-9, 9), value);
  }
  for (const char* text : {"", " 1", "10", "-10", "01", "-0", "-01", "+1", "-", "1x", "1.0", "99999999999999999999"})
    EXPECT_THROW(Reader(text, Reader::Layout::Strict).integer(-9, 9), Invalid) << text;
}

TEST(PluginReader, ALenientReaderForgivesLayoutButNotValues) {
  Reader in{"\r\n 007\t\tword 12 \n", Reader::Layout::Lenient};
  EXPECT_EQ(in.integer(), 7);
  in.newline();
  EXPECT_EQ(in.word(), "word");
  EXPECT_FALSE(in.at_end());
  EXPECT_THROW(in.integer(0, 9), Invalid);
}

TEST(PluginReader, AComplaintQuotesLittleAndNoControlCharacters) {
  const std::string text = "\n\n\x1b" + std::string(100, 'a');
  Reader in{text, Reader::Layout::Lenient};
  EXPECT_THAT([&] { in.integer(1, 5, "N"); },
              testing::ThrowsMessage<Invalid>("line 3: expected N from 1 to 5, found \"?aaaaaaaaaaaaaaaaaaaaaaa...\""));
}

TEST(PluginCandidates, PassesOnSmallerOnesUntilTheHostHasEnough) {
  using Texts = std::vector<std::string>;
  Texts taken;
  const auto take_two = [](void* context, const char* data, std::size_t length) -> int {
    static_cast<Texts*>(context)->emplace_back(data, length);
    return static_cast<Texts*>(context)->size() < 2;
  };
  const judge_host host{sizeof(judge_host), &taken, take_two, nullptr};
  judge::plugin::Candidates smaller{host, "bb"};
  for (const char* text : {"aaa", "bb", "bc", "ba", "z", "a"}) smaller.offer(text);
  EXPECT_THAT(taken, testing::ElementsAre("ba", "z"));
  EXPECT_TRUE(smaller.full());
}

}  // namespace
}  // namespace reference_test
