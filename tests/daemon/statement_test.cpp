// Who gets a statement's files and its whole samples. tests/browser/ has the page.

#include "judge/model/revision.hpp"
#include "judge/store/sqlite.hpp"
#include "tests/daemon/daemon.hpp"

namespace judge::test {
namespace {

const std::string kLongSample = std::string(kLongestSample, '1') + " the end\n";

Tree illustrated_problem() {
  return {{"tree/problem.yaml", "limits: {time: 1s, memory: 64MB}\n"},
          {"tree/statement.md", "![](fig/a.svg) [tool](attachments/tool.js)"},
          {"tree/fig/a.svg", "<svg/>"},
          {"tree/fig/unused.svg", "<svg/>"},
          {"tree/attachments/tool.js", "alert(1)"},
          {"tree/tests/hidden.in", "secret\n"},
          {"tree/tests/hidden.ans", "secret\n"},
          {"tree/tests/sample.in", kLongSample},
          {"tree/tests/sample.ans", "2\n"},
          {"tree/tests/sample.files/start.txt", kLongSample}};
}

class Statements : public testing::Test {
 protected:
  Reply get(const std::string& path) { return served.ask("GET /api/v1/problems/" + path, ada); }

  Site site{illustrated_problem()};
  Served served{site};
  std::string ada = served.add_student("ada");
};

TEST_F(Statements, OnlyTheirOwnFilesAreServedAndNoneCanRun) {
  const Reply picture = get("tree/files/fig%2Fa.svg");
  EXPECT_EQ(picture.body, "<svg/>");
  EXPECT_EQ(picture.headers.at("content-type"), "image/svg+xml");
  EXPECT_THAT(picture.headers.at("content-security-policy"), testing::StartsWith("sandbox; default-src 'none';"));
  const Reply script = get("tree/files/attachments%2Ftool.js");
  EXPECT_EQ(script.headers.at("content-type"), "application/octet-stream");
  EXPECT_THAT(script.headers.at("content-disposition"), testing::StartsWith("attachment"));
  for (const std::string name : {"fig%2Funused.svg", "tests%2Fhidden.in", "fig%2F..%2Fproblem.yaml", "statement.md"})
    EXPECT_EQ(get("tree/files/" + name).status, 404U) << name;

  http::Request again = request_of("GET /api/v1/problems/tree/files/fig%2Fa.svg", ada);
  again.headers["if-none-match"] = picture.headers.at("etag");
  EXPECT_EQ(served.send(again).status, 304U);
}

TEST_F(Statements, ALongSampleComesWholeAndAHiddenTestNever) {
  EXPECT_THAT(get("tree").body, AllOf(HasSubstr(R"("cut":["input","files/start.txt"])"), Not(HasSubstr("the end"))));
  EXPECT_EQ(get("tree/samples/1/input").body, kLongSample);
  EXPECT_EQ(get("tree/samples/1/files%2Fstart.txt").body, kLongSample);
  EXPECT_EQ(get("tree/samples/1/answer").body, "2\n");
  for (const std::string part : {"0/input", "2/input", "-1/input", "hidden/input", "1/errors", "1/.."})
    EXPECT_EQ(get("tree/samples/" + part).status, 404U) << part;
}

TEST_F(Statements, WhatStandsInForASampleIsWhatComesWhole) {
  site.add({{"kattis/problem.yaml", "limits: {time_limit: 1}\n"},
            {"kattis/data/sample/1.in", "secret\n"},
            {"kattis/data/sample/1.ans", "secret\n"},
            {"kattis/data/sample/1.in.statement", kLongSample},
            {"kattis/data/sample/1.ans.statement", "2\n"},
            {"kattis/data/sample/2.interaction", "<" + kLongSample + ">3\n"}});
  EXPECT_EQ(get("kattis/samples/1/input").body, kLongSample);
  EXPECT_EQ(get("kattis/samples/1/answer").body, "2\n");
  EXPECT_EQ(get("kattis/samples/2/input").body, kLongSample);
  EXPECT_EQ(get("kattis/samples/2/answer").body, "3\n");
}

TEST_F(Statements, AnExamKeepsItsFilesAndSamplesUntilItOpensAndAfterItCloses) {
  for (const auto& [dates, status] : {std::pair{"opens: 2090-01-01\ncloses: 2090-01-02", 404U},
                                      {"opens: 2020-01-01\ncloses: 2090-01-02", 200U},
                                      {"opens: 2020-01-01\ncloses: 2020-01-02", 404U}}) {
    site.add({{"exam.yaml", std::string{"name: final\nproblems: [tree]\nexam: true\n"} + dates}});
    ASSERT_EQ(site.run({"assignment", "add", "exam.yaml", "--replace"}).status, 0);
    EXPECT_EQ(get("tree/files/fig%2Fa.svg").status, status) << dates;
    EXPECT_EQ(get("tree/samples/1/input").status, status) << dates;
    EXPECT_EQ(served.ask("GET /api/v1/problems/tree/files/fig%2Fa.svg", served.staff).status, 200U);
  }
}

TEST_F(Statements, AnExportThatIsWrittenAnewHasItsPicturesAndAttachments) {
  site.add({{"kattis/problem.yaml", "limits: {time_limit: 1}\n"},
            {"kattis/statement/problem.en.md", "![](../figures/a.svg)"},
            {"kattis/figures/a.svg", "<svg/>"},
            {"kattis/attachments/tool.py", "pass"},
            {"kattis/data/secret/1.in", "1\n"},
            {"kattis/data/secret/1.ans", "1\n"},
            {"hydro/problem.md", "[More](file://big.zip)"},
            {"hydro/additional_file/big.zip", "zip"},
            {"hydro/testdata/1.in", "1\n"},
            {"hydro/testdata/1.out", "1\n"}});
  const Site next;
  const auto exported = [&](const std::string& id) {
    EXPECT_EQ(get(id).status, 200U);
    fs::remove_all(site / id);
    store::Connection{site.data() / "judge.db"}.run("DELETE FROM own_files");
    EXPECT_NE(site.json({"problem", "export", id, next / id}).at("form"), "own");
    return next.json({"problem", "show", next / id});
  };
  const Json kattis = exported("kattis");
  EXPECT_EQ(kattis.at("attachments"), boost::json::array{"attachments/tool.py"});
  EXPECT_EQ(kattis.at("statement_files"), (boost::json::array{"attachments/tool.py", "figures/a.svg"}));
  EXPECT_EQ(exported("hydro").at("attachments"), boost::json::array{"big.zip"});
}

TEST_F(Statements, TheirFilesComeBackFromABackupWithoutFolderOrCache) {
  ASSERT_EQ(get("tree").status, 200U);
  ASSERT_EQ(site.run({"backup", "copy.db"}).status, 0);
  fs::remove_all(site / "tree");
  const Site restored;
  fs::create_directories(restored.data());
  fs::copy(site / "copy.db", restored.data() / "judge.db");
  const Served other{restored, {}, {"/usr/bin/env", "JUDGE_CACHE=" + (restored / "cache").string()}};
  EXPECT_EQ(other.ask("GET /api/v1/problems/tree/files/fig%2Fa.svg", ada).body, "<svg/>");
  EXPECT_EQ(other.ask("GET /api/v1/problems/tree/samples/1/input", ada).body, kLongSample);
}

}  // namespace
}  // namespace judge::test
