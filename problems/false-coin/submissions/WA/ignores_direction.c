// Suspects a coin that was in every tipped weighing, even if it both rose and sank.
#include <stdio.h>

int main(void) {
  static int coins[1000], tipped[1001], cleared[1001];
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
      tipped[coins[i]]++;
    }
  }
  int suspects = 0, answer = 0;
  for (int coin = 1; coin <= n; coin++) {
    if (cleared[coin] || tipped[coin] != tips) continue;
    suspects++;
    answer = coin;
  }
  printf("%d\n", suspects == 1 ? answer : 0);
  return 0;
}
