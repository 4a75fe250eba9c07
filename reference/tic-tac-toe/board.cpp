#include "board.hpp"

#include <algorithm>
#include <string_view>

namespace tic_tac_toe {
namespace {

constexpr std::size_t row_length = 3;
constexpr int crosses_on_full_board = 5;

bool has_line(const Board& board, char mark) {
  constexpr std::array<std::array<std::size_t, 3>, 8> lines{
      {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}};
  return std::ranges::any_of(lines, [&](const auto& line) {
    return board[line[0]] == mark && board[line[1]] == mark && board[line[2]] == mark;
  });
}

Board read_board(judge::plugin::Reader& in) {
  Board board{};
  for (std::size_t first = 0; first < board.size(); first += row_length) {
    const std::string_view row = in.word("a row of the board");
    in.require(row.size() == row_length, "a row must have three cells");
    in.require(row.find_first_not_of(".X0") == std::string_view::npos, "a cell must be a dot, X or the digit 0");
    in.newline();
    row.copy(&board[first], row_length);
  }
  return board;
}

}  // namespace

// The winner must have moved last. Two lines of one player need no check: with five marks at most they share a cell,
// which can have been the last move.
State state_of(const Board& board) {
  const auto crosses = std::ranges::count(board, cross);
  const auto lead = crosses - std::ranges::count(board, nought);
  const bool first_won = has_line(board, cross);
  const bool second_won = has_line(board, nought);
  const bool took_turns = lead == 0 || lead == 1;
  const bool played_on_after_win = (first_won && lead != 1) || (second_won && lead != 0);
  if (!took_turns || played_on_after_win) return State::Illegal;
  if (first_won) return State::FirstWon;
  if (second_won) return State::SecondWon;
  if (crosses == crosses_on_full_board) return State::Draw;
  return lead == 0 ? State::FirstToMove : State::SecondToMove;
}

std::vector<Board> read_boards(judge::plugin::Reader& in) {
  std::vector<Board> boards{read_board(in)};
  while (!in.at_end()) boards.push_back(read_board(in));
  return boards;
}

std::string to_text(std::span<const Board> boards) {
  std::string text;
  for (const Board& board : boards) {
    for (std::size_t first = 0; first < board.size(); first += row_length) {
      text.append(&board[first], row_length);
      text += '\n';
    }
  }
  return text;
}

}  // namespace tic_tac_toe
