// A few dozen random weighings nearly always expose the false coin, which tests little. So the generator first picks
// the suspects that are to survive, and moves them together: all off the scale, or the heavy ones in the lower pan and
// the light ones in the upper. The other coins fill the pans at random.
#include "generate.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <numeric>
#include <utility>

#include "log.hpp"

namespace false_coin {
namespace {

using judge::plugin::Random;

struct Plan {
  Suspects survivors;
  Coins others;
  int tip_percent = 0;
  bool full_pans = false;
};

/// How many suspects are to survive of the one kind, heavy or light, and how many of the other.
struct SurvivorCounts {
  int many = 0;
  int few = 0;
};

/// The more often a case is listed, the more likely it is. Half of the logs leave a single suspect.
constexpr std::array<SurvivorCounts, 8> survivor_counts{{{.many = 1, .few = 0},
                                                         {.many = 1, .few = 0},
                                                         {.many = 1, .few = 0},
                                                         {.many = 1, .few = 0},
                                                         {.many = 1, .few = 1},
                                                         {.many = 2, .few = 0},
                                                         {.many = 2, .few = 1},
                                                         {.many = 2, .few = 1}}};

int take_last(Coins& coins) {
  const int coin = coins.back();
  coins.pop_back();
  return coin;
}

Plan make_plan(Random& random, int coins) {
  Plan plan;
  plan.others.resize(static_cast<std::size_t>(coins));
  std::iota(plan.others.begin(), plan.others.end(), 1);
  random.shuffle(plan.others);
  // The first and last coins catch loops that are off by one. Survivors are taken from the back.
  if (random.chance(30)) {
    const int first_or_last = random.chance(50) ? 1 : coins;
    std::swap(*std::ranges::find(plan.others, first_or_last), plan.others.back());
  }

  const SurvivorCounts counts = random.pick(survivor_counts);
  const int many = std::min(counts.many, coins / 2);
  for (int i = 0; i < many; ++i) plan.survivors.heavy.push_back(take_last(plan.others));
  for (int i = 0; i < counts.few; ++i) plan.survivors.light.push_back(take_last(plan.others));
  if (random.chance(50)) std::swap(plan.survivors.heavy, plan.survivors.light);

  plan.tip_percent = random.pick(std::array{0, 20, 50, 50, 80, 100});
  plan.full_pans = random.chance(30);
  return plan;
}

Weighing make_weighing(Random& random, const Plan& plan) {
  const bool tips = plan.others.size() < 2 || random.chance(plan.tip_percent);
  Weighing weighing{.sign = '='};
  if (tips) weighing = {.left = plan.survivors.light, .right = plan.survivors.heavy, .sign = '<'};
  const std::size_t least = std::max({std::size_t{1}, weighing.left.size(), weighing.right.size()});
  const std::size_t most = (plan.others.size() + weighing.left.size() + weighing.right.size()) / 2;
  const std::size_t per_pan = plan.full_pans ? most : random.between(least, most);

  Coins spare = plan.others;
  random.shuffle(spare);
  for (Coins* pan : {&weighing.left, &weighing.right}) {
    while (pan->size() < per_pan) pan->push_back(take_last(spare));
    random.shuffle(*pan);
  }
  if (tips && random.chance(50)) return {.left = weighing.right, .right = weighing.left, .sign = '>'};
  return weighing;
}

}  // namespace

std::string generate(Random& random, int size) {
  const auto up_to = [&](int most) { return size == JUDGE_MAX_SIZE ? most : random.between(most / 2, most); };
  Log log;
  // At first each size adds one coin, since small inputs make the best counterexamples. The cubic term then brings the
  // number to its bound at the largest size.
  log.coins = up_to(std::min(max_coins, 3 + size + size * size * size / 1100));
  const int weighings = up_to(std::min(max_weighings, size + 1));
  const Plan plan = make_plan(random, log.coins);
  for (int i = 0; i < weighings; ++i) log.weighings.push_back(make_weighing(random, plan));
  return to_text(log);
}

}  // namespace false_coin
