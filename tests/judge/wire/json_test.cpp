#include "judge/wire/json.hpp"

#include "judge/model/query.hpp"
#include "judge/model/revision.hpp"
#include "judge/wire/base64.hpp"
#include "judge/wire/bodies.hpp"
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

TEST(Json, AMessageKeepsItsRemedy) {
  const ErrorBody body{.error = {"it is there", Remedy::Replace}, .code = "conflict"};
  EXPECT_EQ(to_json(body), R"({"error":"it is there","error_remedy":"replace","code":"conflict"})");
  EXPECT_EQ(from_json<ErrorBody>(to_json(body)).error, body.error);
}

TEST(Json, AnOptionalMessageKeepsItsRemedy) {
  const ProblemSummary broken{.error = Message{"it has no limits", Remedy::StateLimits}};
  EXPECT_THAT(to_json(broken), HasSubstr(R"("error":"it has no limits","error_remedy":"state_limits")"));
  EXPECT_EQ(from_json<ProblemSummary>(to_json(broken)).error, broken.error);
}

TEST(Json, EachMessageInAListKeepsItsOwnRemedy) {
  const Page page{.warnings = {Message{"a", Remedy::ListUsers}, Message{"b"}, Message{"c", Remedy::BackUp}}};
  EXPECT_EQ(to_json(page),
            R"({"submissions":[],"warnings":["a","b","c"],"warnings_remedies":["list_users","none","back_up"]})");
  EXPECT_EQ(from_json<Page>(to_json(page)).warnings, page.warnings);
}

TEST(Json, MessagesWithoutARemedyArePlainStringsAndAddNoKey) {
  const ErrorBody body{.error = "no", .code = "invalid"};
  const std::string body_text = R"({"error":"no","code":"invalid"})";
  EXPECT_EQ(to_json(body), body_text);
  EXPECT_EQ(from_json<ErrorBody>(body_text).error, body.error);

  const Page page{.warnings = {Message{"a"}, Message{"b"}}};
  const std::string page_text = R"({"submissions":[],"warnings":["a","b"]})";
  EXPECT_EQ(to_json(page), page_text);
  EXPECT_EQ(from_json<Page>(page_text).warnings, page.warnings);

  EXPECT_EQ(to_json(Page{}), R"({"submissions":[]})");
  EXPECT_THAT(to_json(ProblemSummary{.error = Message{"broken"}}), testing::EndsWith(R"("error":"broken"})"));
}

TEST(Json, ARemedyThatIsUnknownOrMissingIsNone) {
  EXPECT_EQ(from_json<ErrorBody>(R"({"error":"no","error_remedy":"of_a_later_release"})").error, Message{"no"});
  const Messages expected{Message{"a", Remedy::BackUp}, Message{"b"}, Message{"c"}};
  EXPECT_EQ(from_json<Page>(R"({"warnings":["a","b","c"],"warnings_remedies":["back_up",7]})").warnings, expected);
}

}  // namespace judge::test
