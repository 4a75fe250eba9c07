// A board: its text, and what the rules say about it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <judge/plugin.hpp>
#include <span>
#include <string>
#include <vector>

namespace tic_tac_toe {

constexpr std::size_t max_boards = 20000;

constexpr char blank = '.';
constexpr char cross = 'X';
constexpr char nought = '0';
constexpr std::array marks{blank, cross, nought};

/// Row by row.
using Board = std::array<char, 9>;

enum class State : std::uint8_t { FirstToMove, SecondToMove, Illegal, FirstWon, SecondWon, Draw };

State state_of(const Board& board);

/// Reads one board or more, to the end of the input.
std::vector<Board> read_boards(judge::plugin::Reader& in);
std::string to_text(std::span<const Board> boards);

}  // namespace tic_tac_toe
