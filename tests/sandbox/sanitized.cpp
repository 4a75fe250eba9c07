// A correct program, to be built with AddressSanitizer and UndefinedBehaviorSanitizer.
#include <cstdio>
#include <vector>

int main() {
  const std::vector<int> numbers(1000, 7);
  int sum = 0;
  for (const int number : numbers) sum += number;
  std::printf("%d\n", sum);
}
