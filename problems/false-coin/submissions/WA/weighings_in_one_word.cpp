// Keeps a bit per weighing in a 64-bit word, so later weighings overwrite earlier ones.
#include <cstdint>
#include <iostream>
#include <vector>

void assign(std::uint64_t& word, int index, bool value) {
  const std::uint64_t bit = std::uint64_t{1} << (index % 64);
  word = value ? word | bit : word & ~bit;
}

int main() {
  int n, k;
  std::cin >> n >> k;
  std::vector<std::uint64_t> left(n + 1), right(n + 1);
  std::uint64_t left_sank = 0, right_sank = 0;
  for (int i = 0; i < k; ++i) {
    int p;
    std::cin >> p;
    std::vector<int> side(n + 1);
    for (int j = 0, coin; j < 2 * p && std::cin >> coin; ++j) side[coin] = j < p ? 1 : 2;
    for (int coin = 1; coin <= n; ++coin) {
      assign(left[coin], i, side[coin] == 1);
      assign(right[coin], i, side[coin] == 2);
    }
    char sign;
    std::cin >> sign;
    assign(left_sank, i, sign == '>');
    assign(right_sank, i, sign == '<');
  }
  int suspects = 0, answer = 0;
  for (int coin = 1; coin <= n; ++coin) {
    const bool heavy = left[coin] == left_sank && right[coin] == right_sank;
    const bool light = left[coin] == right_sank && right[coin] == left_sank;
    if (!heavy && !light) continue;
    ++suspects;
    answer = coin;
  }
  std::cout << (suspects == 1 ? answer : 0) << '\n';
}
