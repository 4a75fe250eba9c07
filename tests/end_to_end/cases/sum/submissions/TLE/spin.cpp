// Spins, and ignores every signal that it can.
#include <csignal>
#include <cstdio>
int main() {
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  for (int s = 1; s < 32; s++) signal(s, SIG_IGN);
  for (volatile int i = 0;;) i = 1;
  printf("%ld %ld\n", a + b, a - b);
}
