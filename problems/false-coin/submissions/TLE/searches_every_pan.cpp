// Searches both pans for every coin, in every weighing, for every suspect.
#include <algorithm>
#include <iostream>
#include <vector>

struct Weighing {
  std::vector<int> left, right;
  char sign;
};

int weigh(const std::vector<int>& pan, const std::vector<int>& weights) {
  int total = 0;
  for (int coin = 1; coin < static_cast<int>(weights.size()); ++coin)
    total += weights[coin] * std::count(pan.begin(), pan.end(), coin);
  return total;
}

bool fits(const std::vector<Weighing>& log, const std::vector<int>& weights) {
  int mismatches = 0;
  for (const Weighing& weighing : log) {
    const int difference = weigh(weighing.left, weights) - weigh(weighing.right, weights);
    mismatches += weighing.sign != (difference < 0 ? '<' : difference > 0 ? '>' : '=');
  }
  return mismatches == 0;
}

int main() {
  int n, k;
  std::cin >> n >> k;
  std::vector<Weighing> log(k);
  for (Weighing& weighing : log) {
    int p;
    std::cin >> p;
    weighing.left.resize(p);
    weighing.right.resize(p);
    for (int& coin : weighing.left) std::cin >> coin;
    for (int& coin : weighing.right) std::cin >> coin;
    std::cin >> weighing.sign;
  }
  std::vector<int> suspects;
  for (int coin = 1; coin <= n; ++coin) {
    std::vector<int> light(n + 1, 10), heavy(n + 1, 10);
    light[coin] = 9;
    heavy[coin] = 11;
    if (fits(log, light) || fits(log, heavy)) suspects.push_back(coin);
  }
  std::cout << (suspects.size() == 1 ? suspects[0] : 0) << '\n';
}
