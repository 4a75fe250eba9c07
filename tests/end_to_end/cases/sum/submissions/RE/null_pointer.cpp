// Writes through a null pointer.
#include <cstdio>
int main() {
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  volatile int* volatile nowhere = nullptr;
  *nowhere = 1;
  printf("%ld %ld\n", a + b, a - b);
}
