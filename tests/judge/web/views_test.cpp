#include "judge/web/views.hpp"

#include <gmock/gmock.h>

#include "tests/support/fixtures.hpp"

namespace judge::web {
namespace {

std::string page_of(const Submission& submission) {
  return Templates{test::built_installation().pages()}.render("submission", submission_view(submission));
}

TEST(SubmissionView, MarksALineOnlyIfTheCrashWasInThatVeryCode) {
  const auto crashed_in = [](const std::string& file, const std::string& code) {
    return page_of({.feedback = Feedback{.crash = Crash{.file = file, .line = 2, .code = code}},
                    .files = Files{{"main.c", "int f() {\r\n  return *p;\r\n}\r\n"}}});
  };
  using testing::HasSubstr, testing::Not;
  EXPECT_THAT(crashed_in("main.c", "  return *p;"), HasSubstr("<mark>  return *p;\n</mark>"));
  EXPECT_THAT(crashed_in("driver.c", "  a[n] = f();"), Not(HasSubstr("<mark>")));
  EXPECT_THAT(crashed_in("main.c", "  a[n] = f();"), Not(HasSubstr("<mark>")));  // The problem's main.c displaced it.
}

TEST(SubmissionView, ShowsABlankLineBeforeTheAnswer) {
  Submission submission{
      .feedback = Feedback{.counterexample = Counterexample{.input = "1 2\n", .expected = "3\n", .actual = "\n3\n"}}};
  submission.judgement.verdict = Verdict::PE;
  submission.judgement.tests = {
      {.name = "1", .verdict = Verdict::PE, .difference = Difference{.line = 1, .expected = "3", .actual = ""}}};
  EXPECT_THAT(page_of(submission),
              testing::AllOf(testing::HasSubstr("(a blank line)"), testing::HasSubstr("↵\n</span>3")));
}

}  // namespace
}  // namespace judge::web
