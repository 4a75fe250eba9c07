#include "judge/wire/json.hpp"

#include "judge/wire/base64.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/property.hpp"

namespace judge::test {

using testing::HasSubstr;

TEST(Json, AnyBytesSurviveAsAFileAndNeverBreakAMessage) {
  for_all([](const std::string& bytes) {
    Submission submission{.files = Files{{"a.c", bytes}}};
    submission.judgement.message = bytes;
    return from_json<Submission>(to_json(submission)).files == submission.files;
  });
}

TEST(Json, ScoresAreDecimalsAndUnknownOnesAreNull) {
  Submission submission;
  EXPECT_THAT(to_json(submission), HasSubstr(R"("verdict":null,"score":null)"));
  submission.judgement = {.verdict = Verdict::WA, .score = 33.33, .max_score = 100};
  EXPECT_THAT(to_json(from_json<Submission>(to_json(submission))),
              HasSubstr(R"("verdict":"WA","score":33.33,"max_score":100,)"));
}

TEST(Json, AWrongValueIsNamedByItsKey) {
  EXPECT_EQ(refusal_of([] { from_json<Submission>(R"({"user": 3})"); }), "`user` must be a string");
  EXPECT_THAT(refusal_of([] { from_json<Submission>(std::string(1000, '[')); }), HasSubstr("not JSON"));
  EXPECT_FALSE(from_base64("a=b"));
  EXPECT_FALSE(from_base64("ab!?"));
  EXPECT_EQ(from_base64("aGk\n"), "hi");
}

}  // namespace judge::test
