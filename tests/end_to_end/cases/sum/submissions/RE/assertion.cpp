// Aborts like a failed allocation does, and is no MLE.
#include <cassert>
#include <cstdio>
int main() {
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  assert(a == b);
  printf("%ld %ld\n", a + b, a - b);
}
