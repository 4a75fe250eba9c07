#include <set>

#include "judge/files/yaml.hpp"
#include "judge/http/api.hpp"
#include "tests/daemon/daemon.hpp"

namespace judge::test {

TEST_F(Daemon, EveryRouteAnswersNobodyAnotherStudentAndStaffAsItShould) {
  struct Row {
    std::string route, target, body;
    std::array<unsigned, 3> statuses;
  };
  const std::string batch =
      R"({"name": "b", "entries": [{"user": "ada", "problem": "sum", "files": [{"name": "a.c", "base64": ""}]}]})";
  const std::vector<Row> rows{
      {"GET /healthz", "", "", {200, 200, 200}},
      {"GET /metrics", "", "", {200, 200, 200}},
      {"GET /api/v1/openapi.yaml", "", "", {200, 200, 200}},
      {"GET /api/v1/me", "", "", {401, 200, 200}},
      {"GET /api/v1/languages", "", "", {401, 200, 200}},
      {"GET /api/v1/users", "", "", {401, 403, 200}},
      {"POST /api/v1/users", "", R"({"name": "cy", "staff": true})", {401, 403, 200}},
      {"POST /api/v1/roster", "", R"({"users": [{"name": "di"}]})", {401, 403, 200}},
      {"POST /api/v1/users/{name}/key", "cy/key", "", {401, 403, 200}},
      {"DELETE /api/v1/users/{name}/key", "cy/key", "", {401, 403, 200}},
      {"POST /api/v1/users/{name}/merge", "cy/merge", R"({"into": "di"})", {401, 403, 200}},
      {"POST /api/v1/users/{name}", "di", R"({"section": "A"})", {401, 403, 200}},
      {"POST /api/v1/roster/preview", "", R"({"users": [{"name": "di"}]})", {401, 403, 200}},
      {"GET /api/v1/doubts", "", "", {401, 403, 200}},
      {"POST /api/v1/confirmations", "", R"(["di"])", {401, 403, 200}},
      {"POST /api/v1/problems/{id}/solve", "sum/solve", R"({"base64": ""})", {401, 403, 400}},
      {"POST /api/v1/problems/{id}/infer", "sum/infer", "", {401, 403, 200}},
      {"POST /api/v1/problems/{id}/infer", ".%2Fsum/infer", "", {401, 403, 404}},
      {"POST /api/v1/problems/{id}/verify", "sum/verify", "", {401, 403, 200}},
      {"POST /api/v1/problems/{id}/verify", ".%2Fsum/verify", "", {401, 403, 404}},
      {"POST /api/v1/problems", "", R"({"id": "sum", "files": [{"name": "a", "base64": ""}]})", {401, 403, 409}},
      {"POST /api/v1/problems/{id}/edits", "sum/edits", "{}", {401, 403, 409}},
      {"POST /api/v1/problems/{id}/edits", ".%2Fsum/edits", "{}", {401, 403, 404}},
      {"GET /api/v1/problems/{id}/publishing", "sum/publishing", "", {401, 403, 200}},
      {"GET /api/v1/problems/{id}/source", "sum/source", "", {401, 403, 200}},
      {"GET /api/v1/problems/{id}/source", ".%2Fsum/source", "", {401, 403, 404}},
      {"GET /api/v1/problems/{id}/source/file", "sum/source/file?name=tests/3.ans", "", {401, 403, 200}},
      {"GET /api/v1/problems/{id}/zip", "sum/zip", "", {401, 403, 200}},
      {"POST /api/v1/problems/{id}/verification", "sum/verification", "", {401, 403, 202}},
      {"GET /api/v1/problems/{id}/verification", "sum/verification", "", {401, 403, 200}},
      {"POST /api/v1/caught-inputs", "", R"({"submission": 99})", {401, 403, 404}},
      {"POST /api/v1/cancellations", "", R"({"user": "di"})", {401, 403, 200}},
      {"POST /api/v1/contests",
       "",
       R"({"name": "c", "start": "2099-01-01T10:00:00Z", "duration_ms": 60000, "public": false})",
       {401, 403, 200}},
      {"GET /api/v1/contests", "", "", {401, 200, 200}},
      {"GET /api/v1/contests/{name}", "c", "", {401, 404, 200}},
      {"POST /api/v1/contests/{name}", "c", R"({"title": "C"})", {401, 403, 200}},
      {"GET /api/v1/contests/{name}/standings", "c/standings", "", {401, 404, 200}},
      {"POST /api/v1/contests/{name}/teams", "c/teams", R"({"teams": [{"name": "B"}]})", {401, 403, 200}},
      {"POST /api/v1/contests/{name}/teams/{team}", "c/teams/B", R"({"hidden": true})", {401, 403, 200}},
      {"DELETE /api/v1/contests/{name}/teams/{team}", "c/teams/B", "", {401, 403, 200}},
      {"POST /api/v1/contests/{name}/clarifications", "c/clarifications", R"({"text": "Hi"})", {401, 404, 200}},
      {"GET /api/v1/contests/{name}/clarifications", "c/clarifications", "", {401, 404, 200}},
      {"DELETE /api/v1/contests/{name}", "c", "", {401, 403, 200}},
      {"GET /api/v1/course", "", "", {401, 200, 200}},
      {"POST /api/v1/course", "", R"({"zone": "Asia/Tokyo"})", {401, 403, 200}},
      {"GET /api/v1/problems", "", "", {401, 200, 200}},
      {"GET /api/v1/problems/{id}", "sum", "", {401, 200, 200}},
      {"GET /api/v1/problems/{id}/files/{name}", "sum/files/problem.yaml", "", {401, 404, 404}},
      {"GET /api/v1/problems/{id}/samples/{number}/{part}", "sum/samples/1/input", "", {401, 200, 200}},
      {"GET /api/v1/problems/{id}/export", "sum/export", "", {401, 403, 200}},
      {"GET /api/v1/problems/{id}/starter", "sum/starter", "", {401, 403, 200}},
      {"POST /api/v1/submissions",
       "",
       R"({"user": "ada", "problem": "sum", "filename": "a.c", "source": ""})",
       {401, 403, 202}},
      {"POST /api/v1/submissions",
       "",
       R"({"at": "2020-01-01T00:00Z", "problem": "sum", "filename": "a.c", "source": ""})",
       {401, 403, 202}},
      {"GET /api/v1/submissions", "", "", {401, 200, 200}},
      {"GET /api/v1/submissions", "?user=ada", "", {401, 403, 200}},
      {"GET /api/v1/submissions", "?id=1", "", {401, 200, 200}},
      {"GET /api/v1/submissions/{id}", "1?source&history&wait=1", "", {401, 404, 200}},
      {"GET /api/v1/submissions/{id}/events", "1/events", "", {401, 404, 200}},
      {"POST /api/v1/submissions/{id}/marks", "1/marks", R"({"name": "design", "score": 5})", {401, 403, 200}},
      {"DELETE /api/v1/submissions/{id}/marks/{name}", "1/marks/design", "", {401, 403, 200}},
      {"POST /api/v1/submissions/{id}/comments", "1/comments", R"({"line": 1, "text": "x"})", {401, 403, 200}},
      {"POST /api/v1/comments/{id}", "1", R"({"text": "y"})", {401, 403, 200}},
      {"DELETE /api/v1/comments/{id}", "1", "", {401, 403, 200}},
      {"POST /api/v1/submissions/{id}/regrades", "1/regrades", R"({"reason": "x"})", {401, 404, 200}},
      {"GET /api/v1/regrades", "?all", "", {401, 200, 200}},
      {"POST /api/v1/regrades/{id}/answer", "1/answer", R"({"answer": "y"})", {401, 403, 200}},
      {"GET /api/v1/record", "", "", {401, 403, 200}},
      {"GET /api/v1/lti", "", "", {401, 403, 200}},
      {"GET /api/v1/lti/grades", "", "", {401, 403, 200}},
      {"GET /api/v1/lti/tool", "?site=https://judge.invalid", "", {401, 403, 200}},
      {"POST /api/v1/lti/invitation",
       "",
       R"({"address": "https://lms.invalid", "site": "https://judge.invalid"})",
       {401, 403, 200}},
      {"POST /api/v1/lti/platforms", "", "{}", {401, 403, 400}},
      {"DELETE /api/v1/lti/platforms/{id}", "1", "", {401, 403, 404}},
      {"POST /api/v1/lti/courses/{id}/connection", "1/connection", "", {401, 403, 404}},
      {"DELETE /api/v1/lti/courses/{id}/connection", "1/connection", "", {401, 403, 404}},
      {"POST /api/v1/lti/courses/{id}/sync", "1/sync", "", {401, 403, 404}},
      {"POST /api/v1/batches", "", batch, {401, 403, 202}},
      {"GET /api/v1/batches", "", "", {401, 403, 200}},
      {"GET /api/v1/batches/{name}", "b", "", {401, 403, 200}},
      {"GET /api/v1/batches/{name}/progress", "b/progress", "", {401, 403, 200}},
      {"POST /api/v1/rejudges", "", "{}", {401, 403, 202}},
      {"GET /api/v1/rejudges/{id}", "1", "", {401, 403, 200}},
      {"POST /api/v1/assignments",
       "",
       R"({"name": "hw", "problems": [{"problem": "sum", "points": 5}]})",
       {401, 403, 200}},
      {"POST /api/v1/assignments/{name}/decisions",
       "hw/decisions",
       R"({"user": "ada", "kind": "void", "reason": "x"})",
       {401, 403, 200}},
      {"GET /api/v1/assignments", "", "", {401, 200, 200}},
      {"GET /api/v1/assignments/{name}", "hw", "", {401, 200, 200}},
      {"GET /api/v1/assignments/{name}/grades", "hw/grades", "", {401, 403, 200}},
      {"GET /api/v1/assignments/{name}/scoreboard", "hw/scoreboard", "", {401, 403, 200}},
      {"POST /api/v1/assignments/{name}/scoreboard", "hw/scoreboard", R"({"open": true})", {401, 403, 200}},
      {"POST /api/v1/assignments/{name}/exports", "hw/exports", R"({"totals": {"ada": 0}})", {401, 403, 200}},
      {"POST /api/v1/assignments/{name}/release", "hw/release", "", {401, 403, 200}},
      {"DELETE /api/v1/decisions/{id}", "1", "", {401, 403, 200}},
      {"GET /api/v1/results", "?term=1", "", {401, 403, 200}},
      {"GET /api/v1/term", "", "", {401, 403, 200}},
      {"POST /api/v1/term/exports", "", R"({"assignments": ["hw"], "totals": {"ada": 0}})", {401, 403, 200}},
      {"GET /api/v1/users/{name}", "ada", "", {401, 403, 200}},
      {"DELETE /api/v1/batches/{name}", "b", "", {401, 403, 200}},
      {"DELETE /api/v1/assignments/{name}", "hw", "", {401, 403, 200}}};
  give_sum_a_manual_part();
  judged(ada, kOverflowingSum);
  const std::array<std::string, 3> keys{"", served.add_student("eve"), served.staff};

  std::set<std::string> tried;
  for (const Row& row : rows) {
    tried.insert(row.route);
    const std::string line = row.route.substr(0, row.route.find('{')) + row.target;
    for (size_t who = 0; who < keys.size(); ++who) {
      const Reply reply = served.ask(line, keys[who], row.body);
      EXPECT_EQ(reply.status, row.statuses[who]) << line << " as " << who << ": " << reply.body;
      if (reply.status >= 400) {
        EXPECT_THAT(keys_of(reply.json()),
                    testing::AnyOf(ElementsAre("error", "code"), ElementsAre("error", "error_remedy", "code")));
      }
      if (who != 2) {
        EXPECT_THAT(reply.body, AllOf(Not(HasSubstr("\"ada\"")), Not(HasSubstr("4000000001")))) << line;
      }
    }
  }
  for (const http::Route& route : http::api_routes()) EXPECT_THAT(tried, Contains(route.method + " " + route.path));
}

TEST_F(Daemon, AnAssistantMayReadEverythingAndChangeOnlyMarksCommentsAndAnswers) {
  const Json account = site.json({"user", "add", "alan", "--role", "assistant"});
  EXPECT_EQ(row_of(account, {"staff", "role"}), "false assistant");
  Strings allowed_changes;
  for (const http::Route& route : http::api_routes()) {
    const std::string line = route.method + " " + replace_all(replace_all(route.path, "{id}", "1"), "{name}", "x");
    const bool is_refused =
        served.ask(line, text_of(account.at("key")), route.method == "POST" ? "{}" : "").status == 403;
    if (route.method == "GET")
      EXPECT_FALSE(is_refused) << line;
    else if (!is_refused)
      allowed_changes.push_back(replace_all(line, "/api/v1/", ""));
  }
  EXPECT_THAT(allowed_changes,
              testing::UnorderedElementsAre("POST submissions", "POST submissions/1/marks",
                                            "DELETE submissions/1/marks/x", "POST submissions/1/comments",
                                            "POST comments/1", "DELETE comments/1", "POST submissions/1/regrades",
                                            "POST regrades/1/answer", "POST problems/1/solve", "POST problems/1/infer",
                                            "POST problems/1/verify", "POST contests/x/clarifications"));
}

TEST(OpenApi, DescribesExactlyTheRoutesAndWhoMayUseThem) {
  std::set<std::string> described;
  const Yaml api = Yaml::load(built_installation().openapi());
  for (const Yaml& path : api.at("paths", "").entries())
    for (const Yaml& operation : path.entries()) {
      if (operation.key() == "parameters") continue;
      const bool staff_only = operation.at("responses", "").find("403") && operation.find("x-staff-only");
      described.insert(operation.key() + " " + path.key() + (operation.find("security") ? " open" : "") +
                       (staff_only ? " staff" : ""));
    }
  std::set<std::string> routed;
  for (const http::Route& route : http::api_routes())
    routed.insert(lower(route.method) + " " + route.path + (is_open_to(Role::Stranger, route.action) ? " open" : "") +
                  (is_open_to(Role::Student, route.action) ? "" : " staff"));
  EXPECT_EQ(described, routed);
}

TEST_F(Daemon, OpenApiNamesEveryKeyOfASubmission) {
  const Yaml api = Yaml::load(built_installation().openapi());
  give_sum_a_manual_part();
  const Json submission = judged(served.staff, kOverflowingSum);
  for (const auto& [schema, object] : {std::pair{"Submission", submission}, {"Test", submission.at("tests").at(2)}})
    for (const std::string& key : keys_of(object))
      EXPECT_TRUE(api.at("components", "").at("schemas", "").at(schema, "").at("properties", "").find(key)) << key;
}

TEST_F(Daemon, AStudentSeesNothingOfAHiddenTestByAnyWay) {
  const std::string leak =
      "#include <stdio.h>\nint main() { long a; scanf(\"%ld\", &a); printf(\"out%ld\", a); fprintf(stderr, \"err%ld\", "
      "a); return a < 0 ? 77 : 0; }";
  const std::string events = "GET /api/v1/submissions/1/events";
  ASSERT_EQ(served.ask("POST /api/v1/submissions", ada, submission_body("sum", leak)).status, 202U);
  std::string seen = served.ask(events, ada).body;
  for (const std::string& line : Strings{events, "GET /api/v1/submissions/1?history&input", "GET /api/v1/submissions",
                                         "GET /api/v1/problems/sum"})
    seen += served.ask(line, ada).body;
  const std::string all = served.ask("GET /api/v1/submissions/1", served.staff).body;
  EXPECT_THAT(keys_of(served.ask("GET /api/v1/submissions/1?input", served.staff).json()), Contains("failing_input"));
  EXPECT_THAT(seen, Not(HasSubstr("failing_input")));
  for (const char* secret : {"out4000000000", "err4000000000", "4000000001", "err-5", "exit code 77"}) {
    EXPECT_THAT(all, HasSubstr(secret));
    EXPECT_THAT(seen, Not(HasSubstr(secret)));
  }
  EXPECT_THAT(seen, AllOf(HasSubstr("out1"), HasSubstr("err1")));
  EXPECT_THAT(keys_of(served.ask("GET /api/v1/submissions/1", ada).json().at("tests").at(2)),
              ElementsAre("name", "verdict", "time_ms", "memory_kb"));
}

TEST_F(Daemon, NoClientNamesAProblemByPathAndStudentsSeeOnlyThoseOnOffer) {
  site.add(sum_problem("", "private/exam/"));
  ASSERT_EQ(site.run({"submit", "private/exam", "right.c"}).status, 0);
  EXPECT_EQ(served.ask("POST /api/v1/submissions", served.staff, submission_body("private/exam", kRightSum)).status,
            404U);
  EXPECT_EQ(served.ask("GET /api/v1/problems/exam", served.staff).status, 200U);
  EXPECT_EQ(served.ask("GET /api/v1/problems/exam", ada).status, 404U);
  EXPECT_THAT(served.ask("GET /api/v1/problems", ada).body + served.ask("GET /api/v1/problems/exan", ada).body,
              Not(HasSubstr("exam")));
}

TEST_F(Daemon, KeysAreStoredHashedAndStopWorkingWhenResetOrRemoved) {
  judged(ada, kRightSum);
  for (const Path& file : entries_of(site.data())) EXPECT_FALSE(has(read_file(file, kGiB), ada)) << file;
  const std::string fresh = text_of(site.json({"user", "reset", "ada"}).at("key"));
  EXPECT_EQ(served.ask("GET /api/v1/me", ada).status, 401U);
  EXPECT_EQ(served.ask("GET /api/v1/me", fresh).json().at("name"), "ada");
  EXPECT_THAT(site.refusal({"user", "add", "ada"}), HasSubstr("user reset"));
  EXPECT_THAT(site.refusal({"user", "remove", "adda"}), HasSubstr("did you mean `ada`"));
  site.run({"user", "remove", "ada"});
  EXPECT_EQ(served.ask("GET /api/v1/me", fresh).status, 401U);
  EXPECT_EQ(site.json({"show", "1"}).at("user"), "ada");
}

TEST_F(Daemon, ARosterGivesEveryoneAKeyOnce) {
  site.add(
      {{"roster.csv", "Course 101\r\nStudent ID;Name;Email\r\n007;\"Bond; James\";jb@example.org\r\nada;=Ada;\r\n"}});
  const Strings lines = lines_of(site.run({"user", "import", "roster.csv"}).out);
  ASSERT_THAT(lines, ElementsAre("user,name,key\r", StartsWith("007,\"Bond; James\",jk_"), "ada,'=Ada,\r"));
  EXPECT_EQ(served.ask("GET /api/v1/me", std::string{trim(split(lines[1], ',').back())}).json().at("display_name"),
            "Bond; James");
  EXPECT_EQ(served.ask("GET /api/v1/me", ada).status, 200U);
}

}  // namespace judge::test
