// 李明：先搜出所有合法局面，再查表
#include <iostream>
#include <map>
#include <string>
using namespace std;

map<string, string> known;

bool same(const string& s, int a, int b, int c) { return s[a] != '.' && s[a] == s[b] && s[b] == s[c]; }

void dfs(string s, int moves) {
  if (known.count(s)) return;
  bool won = same(s, 0, 4, 8) || same(s, 2, 4, 6);
  for (int i = 0; i < 3; i++) won = won || same(s, i, i + 3, i + 6) || same(s, 3 * i, 3 * i + 1, 3 * i + 2);
  if (won) {
    known[s] = moves % 2 ? "1 won" : "2 won";
    return;
  }
  known[s] = moves == 9 ? "draw" : moves % 2 ? "2" : "1";
  for (int i = 0; i < 9; i++) {
    if (s[i] != '.') continue;
    s[i] = moves % 2 ? '0' : 'X';
    dfs(s, moves + 1);
    s[i] = '.';
  }
}

int main() {
  dfs(".........", 0);
  string a, b, c;
  while (cin >> a >> b >> c) cout << (known.count(a + b + c) ? known[a + b + c] : "x") << "\n";
}
