// libc makes other system calls once the array is large.
#include <stdio.h>
#include <stdlib.h>
int cells[100000];
int order(const void* x, const void* y) { return *(const int*)x - *(const int*)y; }
int main() {
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  qsort(cells, 100000, sizeof(int), order);
  printf("%ld %ld\n", a + b, a - b);
}
