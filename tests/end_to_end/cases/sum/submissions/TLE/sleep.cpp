// Uses no CPU.
#include <unistd.h>
#include <cstdio>
int main() {
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  sleep(1000);
  printf("%ld %ld\n", a + b, a - b);
}
