// Every example submission earns the verdict that its folder is named after.
#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

/// Grades them as one class, which keeps every core busy.
void expect_verdicts_of_folders(const Path& folder, const std::string& problem) {
  const Site site;
  std::map<std::string, Path> examples;
  for (const Path& file : files_below(folder / "submissions")) {
    const std::string student = "student" + std::to_string(examples.size());
    examples[student] = file;
    site.add({{Path{"class"} / student / folder.filename() / file.filename(), read_file(file, kMiB)}});
  }
  ASSERT_THAT(examples, Not(IsEmpty()));

  const Json batch = site.json({"grade", "class", "--problem", problem});
  EXPECT_THAT(rows_of(batch.at("skipped"), {"path", "reason"}), IsEmpty());
  EXPECT_EQ(batch.at("submissions").as_array().size(), examples.size());
  for (const Json& submission : batch.at("submissions").as_array()) {
    const Path& file = examples.at(text_of(submission.at("user")));
    EXPECT_EQ(text_of(submission.at("verdict")), file.parent_path().filename().native())
        << file << ": " << submission.at("message");
  }
}

TEST(Examples, ProgramsThatAreEasyToMisjudgeEarnTheirVerdicts) {
  const Path folder = JUDGE_SOURCE_DIR "/tests/end_to_end/cases/sum";
  expect_verdicts_of_folders(folder, folder);
}

TEST(Examples, ThoseOfFalseCoinEarnTheirVerdicts) {
  expect_verdicts_of_folders(JUDGE_SOURCE_DIR "/problems/false-coin", "false-coin");
}

TEST(Examples, ThoseOfTicTacToeEarnTheirVerdicts) {
  expect_verdicts_of_folders(JUDGE_SOURCE_DIR "/problems/tic-tac-toe", "tic-tac-toe");
}

TEST(Examples, TheExampleClassIsGradedWithNothingSkipped) {
  const Outcome outcome = Site{}.run({"grade", JUDGE_SOURCE_DIR "/examples/class"});
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(squeezed_lines(outcome.out),
              IsSupersetOf({"student false-coin tic-tac-toe total", "alice AC 100 AC 100 200", "emma - AC 100 100"}));
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("李明"), Not(HasSubstr("Skipped"))));
}

}  // namespace
}  // namespace judge::test
