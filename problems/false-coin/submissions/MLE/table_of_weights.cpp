// Stores the weight of every coin, for every suspect, once per weighing: 400 MB at the bounds.
#include <iostream>
#include <vector>

int main() {
  int n, k;
  std::cin >> n >> k;
  std::vector excess(k, std::vector(n + 1, std::vector<int>(n + 1)));
  std::vector<bool> heavy(n + 1, true), light(n + 1, true);
  for (auto& table : excess) {
    int p;
    std::cin >> p;
    std::vector<int> coins(2 * p);
    for (int& coin : coins) std::cin >> coin;
    char sign;
    std::cin >> sign;
    const int result = (sign == '>') - (sign == '<');
    for (int suspect = 1; suspect <= n; ++suspect) {
      table[suspect][suspect] = 1;
      int difference = 0;
      for (int i = 0; i < p; ++i) difference += table[suspect][coins[i]] - table[suspect][coins[p + i]];
      if (difference != result) heavy[suspect] = false;
      if (difference != -result) light[suspect] = false;
    }
  }
  std::vector<int> suspects;
  for (int coin = 1; coin <= n; ++coin)
    if (heavy[coin] || light[coin]) suspects.push_back(coin);
  std::cout << (suspects.size() == 1 ? suspects[0] : 0) << '\n';
}
