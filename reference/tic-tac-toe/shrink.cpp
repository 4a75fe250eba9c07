#include "shrink.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "board.hpp"

namespace tic_tac_toe {
namespace {

using judge::plugin::Candidates;

constexpr std::size_t max_parts = 8;
/// With more boards than this, it offers only fewer boards.
constexpr std::size_t max_boards_to_edit = 3;

/// Each part alone: a board that fails by itself is always in one of them.
void offer_parts(std::span<const Board> boards, Candidates& smaller) {
  const std::size_t total = boards.size();
  const std::size_t parts = std::min(total, max_parts);
  for (std::size_t part = 0; part < parts; ++part) {
    const std::size_t begin = total * part / parts;
    const std::size_t end = total * (part + 1) / parts;
    smaller.offer(to_text(boards.subspan(begin, end - begin)));
  }
}

/// All but one part, for mistakes that carry over from one board to another.
void offer_remainders(std::span<const Board> boards, Candidates& smaller) {
  if (boards.size() <= 2) return;  // what remains of two boards has been offered as a part
  for (std::size_t length = boards.size() / 2; length > 0; length /= 2) {
    for (std::size_t begin = 0; begin < boards.size() && !smaller.full(); begin += length) {
      const std::size_t end = std::min(boards.size(), begin + length);
      smaller.offer(to_text(boards.first(begin)) + to_text(boards.subspan(end)));
    }
  }
}

/// Rubs out a cross and a nought together, which keeps the turn, and then single marks.
void offer_fewer_marks(const std::vector<Board>& boards, std::size_t index, Candidates& smaller) {
  const Board& board = boards[index];
  const auto offer_without = [&](std::size_t one, std::size_t other) {
    std::vector<Board> emptier = boards;
    emptier[index][one] = blank;
    emptier[index][other] = blank;
    smaller.offer(to_text(emptier));
  };
  for (std::size_t one = 0; one < board.size(); ++one)
    for (std::size_t other = 0; other < board.size(); ++other)
      if (board[one] == cross && board[other] == nought) offer_without(one, other);
  for (std::size_t cell = 0; cell < board.size(); ++cell)
    if (board[cell] != blank) offer_without(cell, cell);
}

}  // namespace

void shrink(judge::plugin::Reader& in, Candidates& smaller) {
  const std::vector<Board> boards = read_boards(in);
  offer_parts(boards, smaller);
  offer_remainders(boards, smaller);
  if (boards.size() > max_boards_to_edit) return;
  for (std::size_t index = 0; index < boards.size(); ++index) offer_fewer_marks(boards, index, smaller);
}

}  // namespace tic_tac_toe
