#include <judge/plugin.hpp>
#include <set>
#include <string>

#include "generate.hpp"
#include "log.hpp"
#include "shrink.hpp"

namespace false_coin {
namespace {

std::string solve(judge::plugin::Reader& in) {
  const Suspects suspects = suspects_in(read_log(in));
  std::set<int> coins{suspects.heavy.begin(), suspects.heavy.end()};
  coins.insert(suspects.light.begin(), suspects.light.end());
  return std::to_string(coins.size() == 1 ? *coins.begin() : 0) + '\n';
}

void validate(judge::plugin::Reader& in) {
  judge::plugin::require(!suspects_in(read_log(in)).empty(), "no single false coin explains all the weighings");
}

}  // namespace
}  // namespace false_coin

JUDGE_PLUGIN(.solve = false_coin::solve, .validate = false_coin::validate, .generate = false_coin::generate,
             .shrink = false_coin::shrink)
