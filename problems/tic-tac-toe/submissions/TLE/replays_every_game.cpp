// Plays all 255,168 games again for each board.
#include <iostream>
#include <string>

bool has_line(const std::string& board) {
  const int lines[8][2] = {{0, 1}, {3, 1}, {6, 1}, {0, 3}, {1, 3}, {2, 3}, {0, 4}, {2, 2}};
  for (const auto& [start, step] : lines)
    if (board[start] != '.' && board[start] == board[start + step] && board[start] == board[start + 2 * step])
      return true;
  return false;
}

void play(std::string& board, int player, const std::string& wanted, std::string& answer) {
  const bool won = has_line(board);
  const bool full = board.find('.') == std::string::npos;
  if (board == wanted) answer = won ? std::to_string(3 - player) + " won" : full ? "draw" : std::to_string(player);
  if (won) return;
  for (char& cell : board) {
    if (cell != '.') continue;
    cell = player == 1 ? 'X' : '0';
    play(board, 3 - player, wanted, answer);
    cell = '.';
  }
}

int main() {
  for (std::string top, middle, bottom; std::cin >> top >> middle >> bottom;) {
    std::string board(9, '.'), answer = "x";
    play(board, 1, top + middle + bottom, answer);
    std::cout << answer << '\n';
  }
}
