// Right only if no process can be started.
#include <unistd.h>
#include <cstdio>
int main() {
  long a, b;
  if (scanf("%ld %ld", &a, &b) != 2) return 1;
  const int child = fork();
  if (child == 0) _exit(0);
  if (child > 0) a++;
  printf("%ld %ld\n", a + b, a - b);
}
