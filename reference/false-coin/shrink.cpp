#include "shrink.hpp"

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <set>
#include <string>

#include "log.hpp"

namespace false_coin {
namespace {

/// Passes on the logs that are valid and new.
class Sieve {
 public:
  explicit Sieve(judge::plugin::Candidates& candidates) : candidates_{&candidates} {}

  void offer(const Log& log) {
    if (log.weighings.empty() || suspects_in(log).empty()) return;
    if (const auto [text, is_new] = seen_.insert(to_text(log)); is_new) candidates_->offer(*text);
  }

  [[nodiscard]] bool full() const { return candidates_->full(); }

 private:
  judge::plugin::Candidates* candidates_;
  std::set<std::string> seen_;
};

int count_of(const auto& items) { return static_cast<int>(items.size()); }

Coins run_of_coins(int first, int count) {
  Coins coins(static_cast<std::size_t>(count));
  std::iota(coins.begin(), coins.end(), first);
  return coins;
}

/// A log of one or two weighings that leaves as many heavy and light suspects, counting no further than `cap`.
/// Cutting alone gets stuck where several weighings each clear one coin; most mistakes depend only on who is left.
Log retold(const Log& log, int cap) {
  const Suspects suspects = suspects_in(log);
  const int heavy = std::min(cap, count_of(suspects.heavy));
  const int light = std::min(cap, count_of(suspects.light));
  if (std::ranges::all_of(log.weighings, [](const Weighing& weighing) { return weighing.sign == '='; }))
    return {2 + heavy, {{{1}, {2}, '='}}};

  const int per_pan = std::max(heavy, light);
  const int fillers = per_pan - std::min(heavy, light);
  Log brief{2 * per_pan + fillers,
            {{run_of_coins(1, per_pan), run_of_coins(per_pan + 1, per_pan), heavy > light ? '>' : '<'}}};
  if (fillers > 0)
    brief.weighings.push_back(
        {run_of_coins(2 * per_pan - fillers + 1, fillers), run_of_coins(2 * per_pan + 1, fillers), '='});
  return brief;
}

/// Drops the weighings at the indexes [begin, end).
Log without_weighings(Log log, int begin, int end) {
  log.weighings.erase(log.weighings.begin() + begin, log.weighings.begin() + end);
  return log;
}

/// Drops the coins (begin, end] and closes the gap in the numbers. The fuller pan then gives up coins, cleared ones
/// first, and weighings that end up empty go.
Log without_coins(Log log, int begin, int end) {
  const Suspects suspects = suspects_in(log);
  const auto is_suspect = [&](int coin) {
    return std::ranges::binary_search(suspects.heavy, coin) || std::ranges::binary_search(suspects.light, coin);
  };
  for (Weighing& weighing : log.weighings) {
    for (Coins* pan : {&weighing.left, &weighing.right})
      std::erase_if(*pan, [&](int coin) { return coin > begin && coin <= end; });
    const std::size_t per_pan = std::min(weighing.left.size(), weighing.right.size());
    for (Coins* pan : {&weighing.left, &weighing.right}) {
      for (auto coin = pan->begin(); coin != pan->end() && pan->size() > per_pan;)
        coin = is_suspect(*coin) ? coin + 1 : pan->erase(coin);
      pan->resize(per_pan);
      for (int& coin : *pan) coin -= coin > end ? end - begin : 0;
    }
  }
  std::erase_if(log.weighings, [](const Weighing& weighing) { return weighing.left.empty(); });
  log.coins -= end - begin;
  return log;
}

/// Cuts halves, then quarters and so on. Weighings and coins take turns, so that neither uses up the host's allowance.
void offer_cuts(const Log& log, Sieve& sieve) {
  const auto cut_each_part = [&](int total, int parts, Log (*without)(Log, int, int)) {
    if (parts >= 2 * total) return;  // the round before was already down to single items
    parts = std::min(parts, total);
    for (int part = parts; part > 0 && !sieve.full(); --part)
      sieve.offer(without(log, total * (part - 1) / parts, total * part / parts));
  };
  for (int parts = 2; parts < 2 * max_coins; parts *= 2) {
    cut_each_part(count_of(log.weighings), parts, without_weighings);
    cut_each_part(log.coins, parts, without_coins);
  }
}

/// Takes one coin from each pan of one weighing.
void offer_emptier_pans(const Log& log, Sieve& sieve) {
  for (std::size_t index = 0; index < log.weighings.size(); ++index) {
    const int per_pan = count_of(log.weighings[index].left);
    for (int pair = 0; per_pan > 1 && pair < per_pan * per_pan && !sieve.full(); ++pair) {
      Log emptier = log;
      Weighing& weighing = emptier.weighings[index];
      weighing.left.erase(weighing.left.begin() + pair % per_pan);
      weighing.right.erase(weighing.right.begin() + (pair + pair / per_pan) % per_pan);
      sieve.offer(emptier);
    }
  }
}

Log with_sorted_pans(Log log) {
  for (Weighing& weighing : log.weighings) {
    std::ranges::sort(weighing.left);
    std::ranges::sort(weighing.right);
  }
  return log;
}

}  // namespace

void shrink(judge::plugin::Reader& in, judge::plugin::Candidates& smaller) {
  const Log log = read_log(in);
  if (suspects_in(log).empty()) return;
  Sieve sieve{smaller};
  for (const int cap : {1, 2, 3}) sieve.offer(retold(log, cap));
  offer_cuts(log, sieve);
  offer_emptier_pans(log, sieve);
  sieve.offer(with_sorted_pans(log));
}

}  // namespace false_coin
