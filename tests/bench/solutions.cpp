#include "tests/bench/solutions.hpp"

#include <fmt/format.h>

#include <random>

namespace judge::test {
namespace {

// SIGNS stands for the ways in which a coin can be false. A wrong solution forgets that it can be light.

constexpr const char* kWithArrays = R"(int pan[101][1001];
char result[101];
int main() {
  int n, k, found = 0, count = 0, signs[] = SIGNS;
  if (scanf("%d %d", &n, &k) != 2) return NUMBER;
  for (int w = 0; w < k; w++) {
    int p, coin;
    if (scanf("%d", &p) != 1) return 1;
    for (int i = 0; i < 2 * p && scanf("%d", &coin) == 1; i++) pan[w][coin] = i < p ? 1 : -1;
    if (scanf(" %c", &result[w]) != 1) return 1;
  }
  for (int coin = 1; coin <= n; coin++)
    for (int s = 0; s < 2; s++) {
      int w = 0;
      while (w < k && "<=>"[pan[w][coin] * signs[s] + 1] == result[w]) w++;
      if (w == k && found != coin) found = coin, count++;
    }
  printf("%d\n", count == 1 ? found : 0);
}
)";

constexpr const char* kWithVectors = R"(using namespace std;
struct Weighing { vector<int> left, right; char result; };
int main() {
  int n, k;
  if (!(cin >> n >> k)) return NUMBER;
  vector<Weighing> all(k);
  for (auto& w : all) {
    int p;
    cin >> p;
    w.left.resize(p), w.right.resize(p);
    for (int& coin : w.left) cin >> coin;
    for (int& coin : w.right) cin >> coin;
    cin >> w.result;
  }
  vector<int> fits;
  for (int coin = 1; coin <= n; coin++)
    for (int sign : SIGNS) {
      bool ok = true;
      for (auto& w : all) {
        int tilt = count(w.left.begin(), w.left.end(), coin) - count(w.right.begin(), w.right.end(), coin);
        if ("<=>"[tilt * sign + 1] != w.result) { ok = false; break; }
      }
      if (ok && (fits.empty() || fits.back() != coin)) fits.push_back(coin);
    }
  cout << (fits.size() == 1 ? fits[0] : 0) << endl;
}
)";

constexpr const char* kWithSets = R"(using namespace std;
int main() {
  int n, k;
  if (!(cin >> n >> k)) return NUMBER;
  set<int> suspects, coins;
  for (int coin = 1; coin <= n; coin++)
    for (int sign : SIGNS) suspects.insert(coin * sign);
  while (k--) {
    int p, pan[1001] = {};
    string result;
    cin >> p;
    for (int i = 0, coin; i < 2 * p; i++) cin >> coin, pan[coin] = i < p ? 1 : -1;
    cin >> result;
    for (auto it = suspects.begin(); it != suspects.end();)
      it = "<=>"[(*it > 0 ? pan[*it] : -pan[-*it]) + 1] == result[0] ? ++it : suspects.erase(it);
  }
  for (int suspect : suspects) coins.insert(suspect > 0 ? suspect : -suspect);
  cout << (coins.size() == 1 ? *coins.begin() : 0) << "\n";
}
)";

constexpr const char* kPythonWithSets = R"(def main():
    n, k = map(int, input().split())
    weighings = []
    for _ in range(k):
        numbers = list(map(int, input().split()))
        size = numbers[0]
        weighings.append((set(numbers[1:size + 1]), set(numbers[size + 1:]), input().strip()))
    fits = []
    for coin in range(1, n + 1):
        for sign in SIGNS:
            if all("<=>"[((coin in left) - (coin in right)) * sign + 1] == result for left, right, result in weighings):
                fits.append(coin)
                break
    print(fits[0] if len(fits) == 1 else 0)


if __name__ == "__main__":
    main()
)";

constexpr const char* kPythonWithTokens = R"(import sys

tokens = iter(sys.stdin.read().split())
n, k = int(next(tokens)), int(next(tokens))
suspects = {(coin, sign) for coin in range(1, n + 1) for sign in SIGNS}
for _ in range(k):
    size = int(next(tokens))
    pan = {}
    for i in range(2 * size):
        pan[int(next(tokens))] = 1 if i < size else -1
    result = next(tokens)
    suspects = {(coin, sign) for coin, sign in suspects if "<=>"[pan.get(coin, 0) * sign + 1] == result}
coins = {coin for coin, sign in suspects}
print(coins.pop() if len(coins) == 1 else 0)
)";

constexpr const char* kPythonWithCounter = R"(import sys
from collections import Counter

words = sys.stdin.read().split()[::-1]
n, k = int(words.pop()), int(words.pop())
agreements = Counter()
for _ in range(k):
    size = int(words.pop())
    left = [int(words.pop()) for _ in range(size)]
    right = [int(words.pop()) for _ in range(size)]
    result = words.pop()
    for coin in range(1, n + 1):
        for sign in SIGNS:
            if "<=>"[(left.count(coin) - right.count(coin)) * sign + 1] == result:
                agreements[coin, sign] += 1
coins = sorted({coin for (coin, sign), count in agreements.items() if count == k})
print(coins[0] if len(coins) == 1 else 0)
)";

constexpr const char* kJavaWithScanner = R"(import java.util.*;

public class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int n = in.nextInt(), k = in.nextInt();
    Set<Integer> suspects = new HashSet<>();
    for (int coin = 1; coin <= n; coin++)
      for (int sign : new int[] SIGNS) suspects.add(coin * sign);
    while (k-- > 0) {
      int p = in.nextInt();
      int[] pan = new int[n + 1];
      for (int i = 0; i < 2 * p; i++) pan[in.nextInt()] = i < p ? 1 : -1;
      char result = in.next().charAt(0);
      for (int suspect : new ArrayList<>(suspects))
        if ("<=>".charAt(pan[Math.abs(suspect)] * Integer.signum(suspect) + 1) != result) suspects.remove(suspect);
    }
    TreeSet<Integer> coins = new TreeSet<>();
    for (int suspect : suspects) coins.add(Math.abs(suspect));
    System.out.println(coins.size() == 1 ? coins.first() : 0);
  }
}
)";

constexpr const char* kJavaWithReader = R"(import java.io.*;
import java.util.StringTokenizer;

public class Main {
  static BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
  static StringTokenizer line = new StringTokenizer("");

  static String next() throws IOException {
    while (!line.hasMoreTokens()) line = new StringTokenizer(in.readLine());
    return line.nextToken();
  }

  public static void main(String[] args) throws IOException {
    int n = Integer.parseInt(next()), k = Integer.parseInt(next());
    int[][] pan = new int[k][n + 1];
    char[] result = new char[k];
    for (int w = 0; w < k; w++) {
      int p = Integer.parseInt(next());
      for (int i = 0; i < 2 * p; i++) pan[w][Integer.parseInt(next())] = i < p ? 1 : -1;
      result[w] = next().charAt(0);
    }
    int found = 0, count = 0;
    for (int coin = 1; coin <= n; coin++)
      for (int sign : new int[] SIGNS) {
        int w = 0;
        while (w < k && "<=>".charAt(pan[w][coin] * sign + 1) == result[w]) w++;
        if (w == k && found != coin) {
          found = coin;
          count++;
        }
      }
    System.out.println(count == 1 ? found : 0);
  }
}
)";

struct Style {
  const char* body;
  const char* headers;  ///< Those that it needs.
};

std::string source_of(unsigned number, const Strings& headers, const std::string& body) {
  std::string source = fmt::format("// Solution {}\n", number);
  for (const std::string& header : headers) source += fmt::format("#include <{}>\n", header);
  const std::string signs = is_wrong_solution(number) ? "{1, 1}" : "{1, -1}";
  return source + replace_all(replace_all(body, "SIGNS", signs), "NUMBER", std::to_string(number + 2));
}

/// Those that the style needs, and each of the `habits` by a chance of one in four, in any order.
Strings headers_for(const Style& style, const std::string& habits, size_t at_most, std::mt19937& random) {
  Strings extras = words_of(habits);
  std::ranges::shuffle(extras, random);
  Strings headers = words_of(style.headers);
  for (const std::string& header : extras)
    if (random() % 4 == 0 && !contains(headers, header) && headers.size() < at_most) headers.push_back(header);
  std::ranges::shuffle(headers, random);
  return headers;
}

constexpr Style kInC{kWithArrays, "stdio.h"};
constexpr Style kLikeC{kWithArrays, "cstdio"};
constexpr Style kVectors{kWithVectors, "iostream vector algorithm"};
constexpr Style kSets{kWithSets, "iostream set string"};
constexpr const char* kHabitsInC = "stdlib.h string.h math.h";

/// A missing semicolon, a misspelt name, or a forgotten `using namespace std`.
std::string with_slip(std::string source, unsigned number) {
  if (number % 3 == 0 && has(source, "using namespace std;")) return replace_all(source, "using namespace std;", "");
  if (number % 2 == 0) return replace_all(source, "int n, k", "int m, k");
  return source.erase(source.rfind(';'), 1);
}

}  // namespace

File generated_solution(unsigned number) {
  std::mt19937 random{number};
  if (number % 10 == 1 || number % 10 == 3)
    return {fmt::format("s{}.c", number), source_of(number, headers_for(kInC, kHabitsInC, 4, random), kInC.body)};
  const Style style = std::array{kLikeC, kVectors, kSets}.at(random() % 3);
  const Strings headers =
      number % 2 == 0
          ? Strings{"bits/stdc++.h"}
          : headers_for(style, "iostream cstring cstdlib cmath algorithm vector string map queue", SIZE_MAX, random);
  return {fmt::format("s{}.cpp", number), source_of(number, headers, style.body)};
}

File first_year_solution(unsigned number) {
  constexpr Style kStreamAndStdio{kWithArrays, "iostream cstdio"};
  std::mt19937 random{number};
  const Style style = std::array{kVectors, kSets, kStreamAndStdio, kLikeC, kInC, kInC}.at(number % 6);
  const bool in_c = number % 6 >= 4;
  const Strings headers =
      headers_for(style, in_c ? kHabitsInC : "vector set map string algorithm cstdio cstring", 4, random);
  const std::string source = source_of(number, headers, style.body);
  return {fmt::format("s{}.{}", number, in_c ? "c" : "cpp"), has_slip(number) ? with_slip(source, number) : source};
}

File python_solution(unsigned number) {
  const char* body = std::array{kPythonWithSets, kPythonWithTokens, kPythonWithCounter}.at(number % 3);
  const char* signs = is_wrong_solution(number) ? "[1]" : "[1, -1]";
  return {fmt::format("s{}.py", number), fmt::format("# Solution {}\n{}", number, replace_all(body, "SIGNS", signs))};
}

File java_solution(unsigned number) {
  return {fmt::format("s{}/Main.java", number),
          source_of(number, {}, number % 2 == 0 ? kJavaWithScanner : kJavaWithReader)};
}

}  // namespace judge::test
