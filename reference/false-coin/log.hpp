// A log of weighings: its text, and what follows from it.
#pragma once

#include <judge/plugin.hpp>
#include <string>
#include <vector>

namespace false_coin {

constexpr int max_coins = 1000;
constexpr int max_weighings = 100;

/// Coins are numbered from 1.
using Coins = std::vector<int>;

struct Weighing {
  Coins left;
  Coins right;
  char sign = '=';  ///< The left pan is lighter (<), heavier (>) or neither (=).
};

struct Log {
  int coins = 0;
  std::vector<Weighing> weighings;
};

/// The coins that explain every weighing by being heavy, and by being light, in rising order. A coin is in both only
/// if the scale never tipped.
struct Suspects {
  Coins heavy;
  Coins light;

  [[nodiscard]] bool empty() const { return heavy.empty() && light.empty(); }
};

/// Checks every rule of the statement except that the log is consistent.
Log read_log(judge::plugin::Reader& in);
std::string to_text(const Log& log);

Suspects suspects_in(const Log& log);

}  // namespace false_coin
