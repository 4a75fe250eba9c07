#include "judge/model/answer_files.hpp"

#include <gmock/gmock.h>

namespace judge::test {

TEST(AnswerFileNames, HaveOnlyTheFoldersThatTellThemApart) {
  EXPECT_THAT(answer_file_names({"secret/a/1", "secret/b/1", "secret/b/2", "x/c/3", "y/c/3", "3"}),
              testing::ElementsAre("a-1.out", "b-1.out", "2.out", "x-c-3.out", "y-c-3.out", "3.out"));
}

TEST(AnswerFileNames, AreRecognisedInTheirUsualSpellings) {
  const AnswerFiles files{{"3.out", "input_04.out", "a-1.out", "b-1.out", "Maze.out", "7.out", "07.out"}};
  const std::map<std::string, Strings> spellings{
      {"3.out",
       {"3.out", "3.ans", "3.txt", "3", "3.out.txt", "03.OUT", "output_3.txt", "answer3.txt", "x.zip/y/3.out"}},
      {"input_04.out", {"input_04.out", "output_04.txt", "4.out"}},
      {"a-1.out", {"a-1.out", "a/1.ans", "data/secret/a/1.txt"}},
      {"Maze.out", {"maze.out", "output-maze.txt"}},
      {"07.out", {"07.ans"}},
      {"", {"3.in", "input_3.txt", "3.in.txt", "3.cpp", "30.out", "1.out", "sample/3.ans", "007.out", "output", ""}}};
  for (const auto& [wanted, paths] : spellings)
    for (const std::string& path : paths) {
      const std::optional<size_t> meant = files.meant_by(path);
      EXPECT_EQ(meant ? files.wanted().at(*meant) : "", wanted) << path;
    }
}

}  // namespace judge::test
