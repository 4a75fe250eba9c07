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

Plan make_plan(Random& random, int coins) {
  Plan plan;
  plan.others.resize(static_cast<std::size_t>(coins));
  std::iota(plan.others.begin(), plan.others.end(), 1);
  random.shuffle(plan.others);
  // The first and last coins catch loops that are off by one. Survivors are taken from the back.
  if (random.chance(30)) std::swap(*std::ranges::find(plan.others, random.chance(50) ? 1 : coins), plan.others.back());

  using Shape = std::pair<int, int>;
  constexpr std::array<Shape, 8> shapes{{{1, 0}, {1, 0}, {1, 0}, {1, 0}, {1, 1}, {2, 0}, {2, 1}, {2, 1}}};
  auto [many, few] = random.pick(shapes);
  many = std::min(many, coins / 2);
  for (int i = 0; i < many + few; ++i) {
    (i < many ? plan.survivors.heavy : plan.survivors.light).push_back(plan.others.back());
    plan.others.pop_back();
  }
  if (random.chance(50)) std::swap(plan.survivors.heavy, plan.survivors.light);

  plan.tip_percent = random.pick(std::array{0, 20, 50, 50, 80, 100});
  plan.full_pans = random.chance(30);
  return plan;
}

Weighing make_weighing(Random& random, const Plan& plan) {
  const bool tips = plan.others.size() < 2 || random.chance(plan.tip_percent);
  Weighing weighing = tips ? Weighing{plan.survivors.light, plan.survivors.heavy, '<'} : Weighing{};
  const std::size_t least = std::max({std::size_t{1}, weighing.left.size(), weighing.right.size()});
  const std::size_t most = (plan.others.size() + weighing.left.size() + weighing.right.size()) / 2;
  const std::size_t per_pan = plan.full_pans ? most : random.between(least, most);

  Coins spare = plan.others;
  random.shuffle(spare);
  for (Coins* pan : {&weighing.left, &weighing.right}) {
    for (; pan->size() < per_pan; spare.pop_back()) pan->push_back(spare.back());
    random.shuffle(*pan);
  }
  if (tips && random.chance(50)) return {weighing.right, weighing.left, '>'};
  return weighing;
}

}  // namespace

std::string generate(Random& random, int size) {
  const auto up_to = [&](int most) { return size == JUDGE_MAX_SIZE ? most : random.between(most / 2, most); };
  Log log;
  // One more coin a size at first, where the small counterexamples are; the cube then carries it to the bound.
  log.coins = up_to(std::min(max_coins, 3 + size + size * size * size / 1100));
  const int weighings = up_to(std::min(max_weighings, size + 1));
  const Plan plan = make_plan(random, log.coins);
  for (int i = 0; i < weighings; ++i) log.weighings.push_back(make_weighing(random, plan));
  return to_text(log);
}

}  // namespace false_coin
