// 李明：逐个假设每枚硬币偏重或偏轻
#include <iostream>
#include <vector>
using namespace std;

int main() {
  int n, k;
  cin >> n >> k;
  vector<bool> heavy(1000, true), light(1000, true);
  while (k--) {
    int p;
    cin >> p;
    vector<int> side(1000);
    for (int i = 0; i < 2 * p; i++) {
      int coin;
      cin >> coin;
      side.at(coin) = i < p ? 1 : -1;
    }
    char sign;
    cin >> sign;
    int result = (sign == '>') - (sign == '<');
    for (int coin = 1; coin <= n; coin++) {
      if (side.at(coin) != result) heavy.at(coin) = false;
      if (side.at(coin) != -result) light.at(coin) = false;
    }
  }
  int count = 0, answer = 0;
  for (int coin = 1; coin <= n; coin++) {
    if (heavy.at(coin) || light.at(coin)) {
      count++;
      answer = coin;
    }
  }
  cout << (count == 1 ? answer : 0) << endl;
}
