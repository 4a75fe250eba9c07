#include "judge/model/bounded_cache.hpp"

#include <gmock/gmock.h>

#include <stdexcept>
#include <string>

namespace judge {
namespace {

TEST(BoundedCache, LoadsAgainOnlyWhatWasUnusedForLongest) {
  BoundedCache<char, char> cache{2};
  std::string loaded;
  for (const char key : std::string{"abacab"}) {
    const auto load = [&] {
      loaded += key;
      return key;
    };
    EXPECT_EQ(cache.get(key, load), key);
  }
  EXPECT_EQ(loaded, "abcb");
}

TEST(BoundedCache, KeepsNothingOfALoadThatFails) {
  BoundedCache<char, int> cache;
  EXPECT_THROW(cache.get('a', []() -> int { throw std::runtime_error{"gone"}; }), std::runtime_error);
  EXPECT_EQ(cache.get('a', [] { return 1; }), 1);
}

TEST(BoundedCache, CanBeUsedDuringALoadAndKeepsTheValueThatWasStoredFirst) {
  BoundedCache<char, int> cache;
  const auto overtaken_load = [&] {
    cache.get('a', [] { return 1; });
    return 2;
  };
  EXPECT_EQ(cache.get('a', overtaken_load), 1);
}

}  // namespace
}  // namespace judge
