// Alice, homework 3. Each octal digit is one row.
#include <bit>
#include <iostream>
#include <string>

int count_lines(unsigned cells) {
  int lines = 0;
  for (unsigned line : {0007, 0070, 0700, 0111, 0222, 0444, 0124, 0421}) lines += (cells & line) == line;
  return lines;
}

std::string describe(unsigned crosses, unsigned noughts) {
  const int lead = std::popcount(crosses) - std::popcount(noughts);
  if (lead != 0 && lead != 1) return "x";
  if (count_lines(lead == 0 ? crosses : noughts) > 0) return "x";
  if (count_lines(crosses) > 0) return "1 won";
  if (count_lines(noughts) > 0) return "2 won";
  if ((crosses | noughts) == 0777) return "draw";
  return lead == 0 ? "1" : "2";
}

int main() {
  for (std::string top, middle, bottom; std::cin >> top >> middle >> bottom;) {
    unsigned crosses = 0, noughts = 0;
    for (char cell : top + middle + bottom) {
      crosses = 2 * crosses + (cell == 'X');
      noughts = 2 * noughts + (cell == '0');
    }
    std::cout << describe(crosses, noughts) << '\n';
  }
}
