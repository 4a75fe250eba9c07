#include "judge/grading/producer.hpp"
#include "judge/grading/trial.hpp"
#include "judge/service/problems/problems.hpp"
#include "judge/service/visibility.hpp"
#include "judge/wire/json.hpp"
#include "tests/support/packages.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// Its interactor rejects every solution, and tells the judges its input.
Tree guessing_package() {
  return {{"problem.yaml", "validation: custom interactive"},
          {".timelimit", "5"},
          {"output_validators/v.py",
           "import sys\nopen(sys.argv[3] + 'judgemessage.txt', 'w').write(open(sys.argv[1]).read())\nsys.exit(43)"},
          {"data/sample/1.in", "hush\n"},
          {"data/sample/1.ans", "hush\n"},
          {"data/sample/1.interaction", ">5\n<more\n>7\n"},
          {"data/sample/2.in", "hush hush\n"},
          {"data/sample/2.ans", "hush\n"},
          {"data/sample/3.interaction", "<go\n"},
          {"data/secret/1.in", ""},
          {"data/secret/1.ans", ""}};
}

TEST(SecretSamples, TheInteractionIsShownInPlaceOfTheFiles) {
  const TempDir data;
  Course course{{.data = data.path(), .judgehost = judgehost_options()}};
  const ProblemSummary summary = describe_problem(course, *prepared(guessing_package()));
  ASSERT_EQ(summary.samples.size(), 2);
  EXPECT_EQ(summary.samples[0].interaction, ">5\n<more\n>7\n");
  EXPECT_EQ(summary.samples[0].input + summary.samples[0].answer, "more\n5\n7\n");
  EXPECT_EQ(summary.samples[1].name, "sample/3");
  EXPECT_THAT(to_json(summary), Not(HasSubstr("hush")));
}

TEST(SecretSamples, NeitherAResultNorATrialTellsAStudentTheInput) {
  const Task task{.revision = prepared(guessing_package()), .language = "c", .files = {{"a.c", "int main() {}"}}};
  Submission submission;
  submission.user = "ann";
  submission.judgement = grade(shared_judgehost(), task);
  EXPECT_THAT(to_json(*shown_to({.user = "t", .role = Role::Staff}, submission)), HasSubstr("hush"));
  EXPECT_THAT(to_json(*shown_to({.user = "ann", .role = Role::Student}, submission)), Not(HasSubstr("hush")));
  const Judgement trial = try_out(shared_judgehost(), task, {}, {});
  ASSERT_EQ(trial.tests.size(), 2);
  for (const TestResult& test : trial.tests) EXPECT_EQ(name_of(*test.verdict) + test.message, "WA");
}

TEST(SeveralValidators, AnInputIsValidOnlyIfAllTakeIt) {
  const auto revision = prepared(merged({{{".timelimit", "5"},
                                          {"input_validators/a.py", "raise SystemExit(42)"},
                                          {"input_validators/b.py", "raise SystemExit(int(input()))"}},
                                         parrot_test("data/secret/1", true)}));
  Producer validators{shared_judgehost(), *revision, ProgramKind::Validator, {}};
  EXPECT_FALSE(objection_to(validators, sandbox::Input{std::string{"42\n"}}));
  EXPECT_TRUE(objection_to(validators, sandbox::Input{std::string{"43\n"}}));
  EXPECT_TRUE(objection_to(validators, sandbox::Input{std::string{"0\n"}}));
}

}  // namespace
}  // namespace judge::test
