#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "tests/reference/bundled_problem.hpp"

namespace reference_test {
namespace {

/// Boards are nine characters here.
std::vector<std::string> boards_in(const std::string& input) {
  std::vector<std::string> boards;
  std::istringstream in{input};
  for (std::string top, middle, bottom; in >> top >> middle >> bottom;) boards.push_back(top.append(middle + bottom));
  return boards;
}

std::vector<std::string> lines_in(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream in{text};
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}

bool move_wins(const std::string& board, std::size_t cell) {
  const auto owns = [&](std::size_t start, std::size_t step) {
    return board[start] == board[cell] && board[start + step] == board[cell] && board[start + 2 * step] == board[cell];
  };
  return owns(cell - cell % 3, 1) || owns(cell % 3, 3) || owns(0, 4) || owns(2, 2);
}

/// Every position that a game can reach, with its answer.
std::map<std::string, std::string> play_every_game() {
  std::map<std::string, std::string> answers{{".........", "1"}};
  for (std::vector<std::string> open{"........."}; !open.empty();) {
    const std::string board = open.back();
    open.pop_back();
    const std::string player = answers.at(board);
    for (std::size_t cell = board.find('.'); cell != std::string::npos; cell = board.find('.', cell + 1)) {
      std::string next = board;
      next[cell] = player == "1" ? 'X' : '0';
      if (move_wins(next, cell))
        answers.emplace(next, player + " won");
      else if (next.find('.') == std::string::npos)
        answers.emplace(next, "draw");
      else if (answers.emplace(next, player == "1" ? "2" : "1").second)
        open.push_back(next);
    }
  }
  return answers;
}

struct TicTacToe : testing::Test {
  BundledProblem problem{"tic-tac-toe"};
};

TEST_F(TicTacToe, OneTestHoldsEveryBoardAndAgreesWithPlayingEveryGame) {
  const std::string input = problem.tests().at("every-board-1");
  const std::vector<std::string> boards = boards_in(input);
  const std::vector<std::string> answers = lines_in(problem.solve(input));
  ASSERT_EQ(std::set(boards.begin(), boards.end()).size(), 19683U);
  ASSERT_EQ(answers.size(), boards.size());

  const auto reachable = play_every_game();
  std::map<std::string, int> counts;
  for (std::size_t i = 0; i < boards.size(); ++i) {
    ASSERT_EQ(answers[i], reachable.contains(boards[i]) ? reachable.at(boards[i]) : "x") << boards[i];
    ++counts[answers[i]];
  }
  const std::map<std::string, int> expected{{"1", 2423},    {"2", 2097},    {"x", 14205},
                                            {"1 won", 626}, {"2 won", 316}, {"draw", 16}};
  EXPECT_EQ(counts, expected);
}

TEST_F(TicTacToe, RejectsEachKindOfBadInput) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "line 1: expected a row"},
      {"...\n...\n", "line 3: expected a row"},
      {"...\n..\n...\n", "line 2: a row must have three cells"},
      {"....\n...\n...\n", "line 1: a row must have three cells"},
      {"X..\n.O.\n...\n", "line 2: a cell must be"},
      {"x..\n...\n...\n", "line 1: a cell must be"},
      {"... \n...\n...\n", "found a space"},
      {"...\r\n...\r\n...\r\n", "found a carriage return"},
      {"...\n...\n...", "line 3: expected the end of the line"},
      {"...\n...\n...\n\n...\n...\n...\n", "line 4: expected a row"},
  };
  for (const auto& [input, complaint] : cases)
    EXPECT_THAT(problem.complaint_about(input), testing::HasSubstr(complaint)) << input;
}

TEST_F(TicTacToe, AllowsTwentyThousandBoardsAndNoMore) {
  std::string input;
  for (int i = 0; i < 20000; ++i) input += "...\n...\n...\n";
  EXPECT_EQ(problem.complaint_about(input), "");
  EXPECT_EQ(problem.complaint_about(input + "...\n...\n...\n"), "there are more than 20000 boards");
}

TEST_F(TicTacToe, GeneratesTheSameInputEverywhere) {
  EXPECT_EQ(problem.generate(1, 2), "0XX\n0XX\n00X\nX..\n...\n.0.\n");
}

TEST_F(TicTacToe, SingleBoardsSoonShowEveryAnswer) {
  std::set<std::string> answers;
  int illegal_with_fair_counts = 0;
  for (std::uint64_t seed = 1; seed <= 48; ++seed) {
    const std::string input = problem.generate(seed, 1);
    const std::string answer = problem.solve(input);
    answers.insert(answer);
    const auto lead = std::ranges::count(input, 'X') - std::ranges::count(input, '0');
    illegal_with_fair_counts += answer == "x\n" && (lead == 0 || lead == 1);
  }
  EXPECT_THAT(answers, testing::UnorderedElementsAre("1\n", "2\n", "x\n", "1 won\n", "2 won\n", "draw\n"));
  EXPECT_GE(illegal_with_fair_counts, 4);
}

TEST_F(TicTacToe, ShrinksToOneBoardWithNoSpareMarks) {
  const auto fails = [&](const std::string& input) { return problem.solve(input).find("2 won") != std::string::npos; };
  const std::string smallest = problem.shrink_greedily(problem.generate(1, 30), fails);
  EXPECT_EQ(boards_in(smallest).size(), 1U);
  EXPECT_EQ(std::ranges::count(smallest, '.'), 3) << smallest;
}

TEST_F(TicTacToe, ShrinksToTwoBoardsWhenAMistakeNeedsBoth) {
  const auto fails = [&](const std::string& input) {
    const std::string answers = problem.solve(input);
    return answers.find("draw", answers.find("1 won")) != std::string::npos;
  };
  EXPECT_EQ(problem.solve(problem.shrink_greedily(problem.generate(1, 20), fails)), "1 won\ndraw\n");
}

}  // namespace
}  // namespace reference_test
