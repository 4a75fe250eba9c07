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

}  // namespace

File generated_solution(unsigned number) {
  const std::array<std::pair<const char*, const char*>, 3> styles{
      {{kWithArrays, "cstdio"}, {kWithVectors, "iostream vector algorithm"}, {kWithSets, "iostream set string"}}};
  std::mt19937 random{number};
  const bool in_c = number % 10 == 1 || number % 10 == 3;
  const auto& [body, needed] = styles.at(in_c ? 0 : random() % 3);

  Strings headers = words_of(in_c ? "stdio.h" : needed);
  for (const std::string& header :
       words_of(in_c ? "stdlib.h string.h math.h" : "iostream cstring cstdlib cmath algorithm vector string map queue"))
    if (random() % 4 == 0 && !contains(headers, header)) headers.push_back(header);
  std::ranges::shuffle(headers, random);
  if (number % 2 == 0) headers = {"bits/stdc++.h"};

  std::string source = fmt::format("// Solution {}\n", number);
  for (const std::string& header : headers) source += fmt::format("#include <{}>\n", header);
  const bool wrong = is_wrong_solution(number);
  source += replace_all(replace_all(body, "SIGNS", wrong ? "{1, 1}" : "{1, -1}"), "NUMBER", std::to_string(number + 2));
  return {fmt::format("s{}.{}", number, in_c ? "c" : "cpp"), source};
}

}  // namespace judge::test
