// Alice, homework 3
#include <bitset>
#include <iostream>

using Coins = std::bitset<1001>;

Coins read_pan(int size) {
  Coins pan;
  for (int coin; size-- > 0 && std::cin >> coin;) pan.set(coin);
  return pan;
}

int main() {
  int n, k;
  std::cin >> n >> k;
  Coins heavy;
  for (int coin = 1; coin <= n; ++coin) heavy.set(coin);
  Coins light = heavy;
  while (k--) {
    int p;
    std::cin >> p;
    const Coins left = read_pan(p);
    const Coins right = read_pan(p);
    char sign;
    std::cin >> sign;
    heavy &= sign == '=' ? ~(left | right) : sign == '>' ? left : right;
    light &= sign == '=' ? ~(left | right) : sign == '>' ? right : left;
  }
  const Coins suspects = heavy | light;
  int answer = 0;
  while (suspects.count() == 1 && !suspects[answer]) ++answer;
  std::cout << answer << '\n';
}
