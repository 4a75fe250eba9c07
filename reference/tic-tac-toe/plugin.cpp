#include <judge/plugin.hpp>
#include <string>
#include <string_view>

#include "board.hpp"
#include "generate.hpp"
#include "shrink.hpp"

namespace tic_tac_toe {
namespace {

std::string_view answer_for(State state) {
  switch (state) {
    case State::FirstToMove: return "1";
    case State::SecondToMove: return "2";
    case State::FirstWon: return "1 won";
    case State::SecondWon: return "2 won";
    case State::Draw: return "draw";
    case State::Illegal: break;
  }
  return "x";
}

std::string solve(judge::plugin::Reader& in) {
  std::string answers;
  for (const Board& board : read_boards(in)) answers.append(answer_for(state_of(board))).push_back('\n');
  return answers;
}

void validate(judge::plugin::Reader& in) {
  judge::plugin::require(read_boards(in).size() <= max_boards,
                         "there are more than " + std::to_string(max_boards) + " boards");
}

}  // namespace
}  // namespace tic_tac_toe

JUDGE_PLUGIN(.solve = tic_tac_toe::solve, .validate = tic_tac_toe::validate, .generate = tic_tac_toe::generate,
             .shrink = tic_tac_toe::shrink)
