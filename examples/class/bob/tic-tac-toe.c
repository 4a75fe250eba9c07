// Bob - tic-tac-toe
#include <stdio.h>

static int has_line(const char* board, char mark) {
  static const int lines[8][3] = {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6},
                                  {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}};
  for (int i = 0; i < 8; i++)
    if (board[lines[i][0]] == mark && board[lines[i][1]] == mark && board[lines[i][2]] == mark) return 1;
  return 0;
}

static const char* describe(const char* board) {
  int crosses = 0, noughts = 0;
  for (int i = 0; i < 9; i++) {
    crosses += board[i] == 'X';
    noughts += board[i] == '0';
  }
  int first = has_line(board, 'X'), second = has_line(board, '0');
  if (crosses != noughts && crosses != noughts + 1) return "x";
  if (first && second) return "x";
  if (first) return crosses > noughts ? "1 won" : "x";
  if (second) return crosses == noughts ? "2 won" : "x";
  if (crosses + noughts == 9) return "draw";
  return crosses == noughts ? "1" : "2";
}

int main(void) {
  char board[10];
  while (scanf("%3s %3s %3s", board, board + 3, board + 6) == 3) puts(describe(board));
  return 0;
}
