// C, with the maths library.
#include <math.h>
#include <stdio.h>
int main() {
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  a = (long)floor((double)a + sin((double)b) * 1e-9 + 0.5);
  printf("%ld %ld\n", a + b, a - b);
}
