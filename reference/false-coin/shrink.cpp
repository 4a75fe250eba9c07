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
class LogFilter {
 public:
  explicit LogFilter(judge::plugin::Candidates& candidates) : candidates_{&candidates} {}

  void offer(const Log& log) {
    if (log.weighings.empty() || suspects_in(log).empty()) return;
    const auto [text, is_new] = seen_.insert(to_text(log));
    if (is_new) candidates_->offer(*text);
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
Log with_same_suspects(const Log& log, int cap) {
  const Suspects suspects = suspects_in(log);
  const int heavy = std::min(cap, count_of(suspects.heavy));
  const int light = std::min(cap, count_of(suspects.light));
  if (std::ranges::all_of(log.weighings, [](const Weighing& weighing) { return weighing.sign == '='; }))
    return {.coins = 2 + heavy, .weighings = {{.left = {1}, .right = {2}, .sign = '='}}};

  // The more numerous kind of suspects goes in the left pan. Fillers make up the number in the right one, and a second
  // weighing clears them.
  const int per_pan = std::max(heavy, light);
  const int fillers = per_pan - std::min(heavy, light);
  const int on_scale = 2 * per_pan;
  Log brief{.coins = on_scale + fillers};
  brief.weighings.push_back({.left = run_of_coins(1, per_pan),
                             .right = run_of_coins(per_pan + 1, per_pan),
                             .sign = heavy > light ? '>' : '<'});
  if (fillers > 0)
    brief.weighings.push_back({.left = run_of_coins(on_scale - fillers + 1, fillers),
                               .right = run_of_coins(on_scale + 1, fillers),
                               .sign = '='});
  return brief;
}

/// Drops the weighings at the indexes [begin, end).
Log without_weighings(Log log, int begin, int end) {
  log.weighings.erase(log.weighings.begin() + begin, log.weighings.begin() + end);
  return log;
}

/// Takes coins off until `size` are left, cleared ones first.
void reduce_pan(Coins& pan, std::size_t size, const Suspects& suspects) {
  const auto is_suspect = [&](int coin) {
    return std::ranges::binary_search(suspects.heavy, coin) || std::ranges::binary_search(suspects.light, coin);
  };
  auto coin = pan.begin();
  while (coin != pan.end() && pan.size() > size) {
    if (is_suspect(*coin))
      ++coin;
    else
      coin = pan.erase(coin);
  }
  pan.resize(size);
}

/// Drops the coins (begin, end] and closes the gap in the numbers. The fuller pan then gives up coins, and weighings
/// that end up empty go.
Log without_coins(Log log, int begin, int end) {
  const Suspects suspects = suspects_in(log);
  for (Weighing& weighing : log.weighings) {
    for (Coins* pan : {&weighing.left, &weighing.right})
      std::erase_if(*pan, [&](int coin) { return coin > begin && coin <= end; });
    const std::size_t per_pan = std::min(weighing.left.size(), weighing.right.size());
    for (Coins* pan : {&weighing.left, &weighing.right}) {
      reduce_pan(*pan, per_pan, suspects);
      for (int& coin : *pan)
        if (coin > end) coin -= end - begin;
    }
  }
  std::erase_if(log.weighings, [](const Weighing& weighing) { return weighing.left.empty(); });
  log.coins -= end - begin;
  return log;
}

/// Cuts halves, then quarters and so on. Weighings and coins take turns, so that neither uses up the host's allowance.
void offer_cuts(const Log& log, LogFilter& filter) {
  const auto cut_each_part = [&](int total, int parts, Log (*without)(Log, int, int)) {
    if (parts >= 2 * total) return;  // the round before was already down to single items
    parts = std::min(parts, total);
    for (int part = parts; part > 0 && !filter.full(); --part)
      filter.offer(without(log, total * (part - 1) / parts, total * part / parts));
  };
  for (int parts = 2; parts < 2 * max_coins; parts *= 2) {
    cut_each_part(count_of(log.weighings), parts, without_weighings);
    cut_each_part(log.coins, parts, without_coins);
  }
}

/// Takes one coin from each pan of one weighing.
void offer_emptier_pans(const Log& log, LogFilter& filter) {
  for (std::size_t index = 0; index < log.weighings.size(); ++index) {
    const int per_pan = count_of(log.weighings[index].left);
    if (per_pan <= 1) continue;
    for (int pair = 0; pair < per_pan * per_pan && !filter.full(); ++pair) {
      // Each round tries every coin once, so the first few offers already differ in both pans.
      const int round = pair / per_pan;
      const int from_left = pair % per_pan;
      const int from_right = (from_left + round) % per_pan;
      Log emptier = log;
      Weighing& weighing = emptier.weighings[index];
      weighing.left.erase(weighing.left.begin() + from_left);
      weighing.right.erase(weighing.right.begin() + from_right);
      filter.offer(emptier);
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
  LogFilter filter{smaller};
  for (const int cap : {1, 2, 3}) filter.offer(with_same_suspects(log, cap));
  offer_cuts(log, filter);
  offer_emptier_pans(log, filter);
  filter.offer(with_sorted_pans(log));
}

}  // namespace false_coin
