#include "log.hpp"

#include <cstddef>
#include <string_view>

namespace false_coin {
namespace {

Weighing read_weighing(judge::plugin::Reader& in, int coins) {
  Weighing weighing;
  const int per_pan = in.integer(1, coins / 2, "P");
  std::vector<bool> on_scale(static_cast<std::size_t>(coins) + 1);
  for (int i = 0; i < 2 * per_pan; ++i) {
    in.space();
    const int coin = in.integer(1, coins, "a coin");
    in.require(!on_scale[static_cast<std::size_t>(coin)], "a coin is on the scale twice");
    on_scale[static_cast<std::size_t>(coin)] = true;
    Coins& pan = i < per_pan ? weighing.left : weighing.right;
    pan.push_back(coin);
  }
  in.newline();
  const std::string_view sign = in.word("<, > or =");
  in.require(sign == "<" || sign == ">" || sign == "=", "the result must be <, > or =");
  in.newline();
  weighing.sign = sign.front();
  return weighing;
}

}  // namespace

Log read_log(judge::plugin::Reader& in) {
  Log log;
  log.coins = in.integer(2, max_coins, "N");
  in.space();
  const int weighings = in.integer(1, max_weighings, "K");
  in.newline();
  for (int i = 0; i < weighings; ++i) log.weighings.push_back(read_weighing(in, log.coins));
  return log;
}

std::string to_text(const Log& log) {
  std::string text = std::to_string(log.coins) + ' ' + std::to_string(log.weighings.size()) + '\n';
  for (const Weighing& weighing : log.weighings) {
    text += std::to_string(weighing.left.size());
    for (const Coins* pan : {&weighing.left, &weighing.right})
      for (const int coin : *pan) text.append(" ").append(std::to_string(coin));
    text += {'\n', weighing.sign, '\n'};
  }
  return text;
}

// A heavy coin is in the lower pan each time the scale tips, a light one in the upper, and neither is ever on a level
// scale. So it is enough to count where each coin has been.
Suspects suspects_in(const Log& log) {
  struct Tally {
    int low = 0;
    int high = 0;
    int level = 0;
  };
  std::vector<Tally> tallies(static_cast<std::size_t>(log.coins) + 1);
  const auto tally_of = [&](int coin) -> Tally& { return tallies[static_cast<std::size_t>(coin)]; };
  int tips = 0;
  for (const auto& [left, right, sign] : log.weighings) {
    if (sign == '=') {
      for (const int coin : left) ++tally_of(coin).level;
      for (const int coin : right) ++tally_of(coin).level;
      continue;
    }
    ++tips;
    const Coins& lower_pan = sign == '>' ? left : right;
    const Coins& upper_pan = sign == '>' ? right : left;
    for (const int coin : lower_pan) ++tally_of(coin).low;
    for (const int coin : upper_pan) ++tally_of(coin).high;
  }

  Suspects suspects;
  for (int coin = 1; coin <= log.coins; ++coin) {
    const Tally& tally = tally_of(coin);
    if (tally.level == 0 && tally.low == tips) suspects.heavy.push_back(coin);
    if (tally.level == 0 && tally.high == tips) suspects.light.push_back(coin);
  }
  return suspects;
}

}  // namespace false_coin
