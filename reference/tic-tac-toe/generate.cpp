// Uniformly random boards are mostly illegal at a glance, and a draw is one in 1,230. So boards come from random games.
#include "generate.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "board.hpp"

namespace tic_tac_toe {
namespace {

using judge::plugin::Random;

bool is_over(const Board& board) {
  const State state = state_of(board);
  return state != State::FirstToMove && state != State::SecondToMove;
}

enum class AfterWin : std::uint8_t { Stop, PlayOn };

/// Up to `moves` random moves in turn.
Board play(Random& random, std::size_t moves, AfterWin after_win) {
  std::array<std::size_t, 9> cells{0, 1, 2, 3, 4, 5, 6, 7, 8};
  random.shuffle(cells);
  Board board;
  board.fill(blank);
  for (std::size_t move = 0; move < moves; ++move) {
    if (after_win == AfterWin::Stop && is_over(board)) break;
    board[cells[move]] = move % 2 == 0 ? cross : nought;
  }
  return board;
}

Board legal_board(Random& random) {
  const State wanted =
      random.pick(std::array{State::FirstToMove, State::SecondToMove, State::FirstWon, State::SecondWon, State::Draw});
  for (;;) {
    const Board board = play(random, random.between<std::size_t>(0, 9), AfterWin::Stop);
    if (state_of(board) == wanted) return board;
  }
}

Board played_past_a_win(Random& random) {
  for (;;) {
    // A win takes five moves at the least.
    const Board board = play(random, random.between<std::size_t>(6, 9), AfterWin::PlayOn);
    if (state_of(board) == State::Illegal) return board;
  }
}

Board mixed_board(Random& random) {
  if (random.chance(20)) return played_past_a_win(random);
  Board board = legal_board(random);
  if (random.chance(35)) {
    const auto cell = random.between<std::size_t>(0, 8);
    board[cell] = random.pick(marks);
  }
  return board;
}

/// A board's cells are the digits of its index in base 3.
std::vector<Board> every_board() {
  constexpr std::size_t three_to_the_ninth = 19683;
  std::vector<Board> boards(three_to_the_ninth);
  for (std::size_t index = 0; index < boards.size(); ++index) {
    std::size_t digits = index;
    for (char& cell : boards[index]) {
      cell = marks[digits % marks.size()];
      digits /= marks.size();
    }
  }
  return boards;
}

}  // namespace

std::string generate(Random& random, int size) {
  if (size == JUDGE_MAX_SIZE) {
    std::vector<Board> boards = every_board();
    random.shuffle(boards);
    return to_text(boards);
  }
  // At first each size adds one board. The cubic term then brings the number near its bound.
  std::vector<Board> boards(static_cast<std::size_t>(size + size * size * size / 50));
  for (Board& board : boards) board = mixed_board(random);
  return to_text(boards);
}

}  // namespace tic_tac_toe
