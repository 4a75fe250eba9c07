// Bob - false coin
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  static int coins[1000], balance[1001], cleared[1001];
  int n, k, tips = 0;
  if (scanf("%d %d", &n, &k) != 2) return 1;
  while (k--) {
    int p;
    char sign;
    if (scanf("%d", &p) != 1) return 1;
    for (int i = 0; i < 2 * p; i++)
      if (scanf("%d", &coins[i]) != 1) return 1;
    if (scanf(" %c", &sign) != 1) return 1;
    tips += sign != '=';
    for (int i = 0; i < 2 * p; i++) {
      if (sign == '=') cleared[coins[i]] = 1;
      balance[coins[i]] += (i < p) == (sign == '>') ? 1 : -1;
    }
  }
  int suspects = 0, answer = 0;
  for (int coin = 1; coin <= n; coin++) {
    if (cleared[coin] || abs(balance[coin]) != tips) continue;
    suspects++;
    answer = coin;
  }
  printf("%d\n", tips > 0 && suspects == 1 ? answer : 0);
  return 0;
}
