// The guards of the site. tests/browser/ has its journeys.

#include "judge/web/site.hpp"
#include "tests/daemon/daemon.hpp"

namespace judge::test {
namespace {

class Pages : public Daemon {
 protected:
  Reply visit(const std::string& line, const std::string& cookie, const std::string& form = "",
              http::Fields headers = {}) {
    http::Request request = request_of(line, "", form);
    request.headers = std::move(headers);
    request.headers["cookie"] = cookie;
    return served.send(request);
  }

  std::string sign_in(const std::string& key) {
    return split(visit("POST /login", "", "key=" + key).headers.at("set-cookie"), ';').front();
  }

  std::string token_of(const std::string& cookie) {
    const std::string page = visit("GET /", cookie).body;
    constexpr std::string_view kBefore = R"(name="token" value=")";
    return "token=" + page.substr(page.find(kBefore) + kBefore.size(), 64);
  }
};

TEST_F(Pages, EveryPageAsksWhoIsThereAndEveryFormForItsToken) {
  const std::string student = sign_in(ada);
  const std::string teacher = sign_in(served.staff);
  const std::string students_token = token_of(student);
  for (const web::PageRoute& route : web::page_routes()) {
    if (is_open_to(Role::Stranger, route.action)) continue;
    const std::string line = route.method + " " + replace_all(replace_all(route.path, "{id}", "1"), "{name}", "x");
    EXPECT_EQ(visit(line, "").status, route.method == "GET" ? 303U : 401U) << line;
    if (!is_open_to(Role::Student, route.action)) {
      EXPECT_EQ(visit(line, student, route.method == "GET" ? "" : students_token).status, 403U) << line;
    }
    if (route.method == "POST") {
      EXPECT_THAT(visit(line, teacher, students_token).body, HasSubstr("came from another site")) << line;
    }
  }
  EXPECT_EQ(visit("GET /api/v1/me", teacher).status, 401U);
}

TEST_F(Pages, OnlyStaffAddAProblemAndOneCalledNewKeepsItsPage) {
  const std::string student = sign_in(ada);
  const std::string teacher = sign_in(served.staff);
  EXPECT_EQ(visit("GET /problems/new", student).status, 403U);
  EXPECT_THAT(visit("GET /problems/new", teacher).body, HasSubstr("Upload one"));
  const Reply refused =
      visit("POST /problems", teacher, token_of(teacher) + "&title=Sums&statement=Add%0D%0Athem&time=1");
  EXPECT_EQ(refused.status, 400U);
  EXPECT_THAT(refused.body, AllOf(HasSubstr(R"(value="Sums")"), HasSubstr("Add\nthem</textarea>")));

  site.add(sum_problem("", "new/"));
  EXPECT_THAT(visit("GET /problems/new", student).body, HasSubstr("<h1>Sum</h1>"));
  EXPECT_THAT(visit("GET /problems/new?add=1", teacher).body, HasSubstr("Upload one"));
  EXPECT_EQ(visit("GET /problems/new?add=1", student).status, 403U);
}

TEST_F(Pages, StaffCancelWaitingWorkAfterAPreviewAndLaterWorkStays) {
  const std::string teacher = sign_in(served.staff);
  const std::string endless = "#include <unistd.h>\nint main() { pause(); }";
  ASSERT_EQ(served.ask("POST /api/v1/submissions", ada, submission_body("sum", endless)).status, 202U);
  const std::string preview = visit("POST /cancellations", teacher, token_of(teacher) + "&user=ada").body;
  EXPECT_THAT(preview, HasSubstr("<b>1 submission</b>"));
  constexpr std::string_view kBefore = R"(name="until" value=")";
  const size_t start = preview.find(kBefore) + kBefore.size();
  const std::string until = preview.substr(start, preview.find('"', start) - start);

  ASSERT_TRUE(eventually([&] { return now() > *parse_time(until); }));
  ASSERT_EQ(served.ask("POST /api/v1/submissions", ada, submission_body("sum", endless)).status, 202U);
  EXPECT_EQ(visit("POST /cancellations", teacher, token_of(teacher) + "&user=ada&sure=1&until=" + until).status, 303U);
  EXPECT_THAT(keys_of(served.ask("GET /api/v1/submissions/1", ada).json()), Contains("withdrawn"));
  EXPECT_THAT(keys_of(served.ask("GET /api/v1/submissions/2", ada).json()), Not(Contains("withdrawn")));
}

TEST_F(Pages, TheFormForMarksLeadsOnToWorkThatCountsAndLeavesAColleaguesMark) {
  give_sum_a_manual_part();
  site.add({{"hw.yaml", "name: hw\nproblems: [sum]\ncount: latest\n"}});
  site.run({"assignment", "add", "hw.yaml"});
  const std::string bob = served.add_student("bob");
  judged(ada, kRightSum);
  judged(bob, kOverflowingSum);
  judged(bob, kRightSum);
  const std::string teacher = sign_in(served.staff);
  const auto send_form = [&](const std::string& id, const std::string& fields) {
    return visit("POST /submissions/" + id + "/marks", teacher, token_of(teacher) + "&name_0=design&" + fields);
  };
  const auto page = [&](const std::string& path) { return visit("GET " + path, teacher).body; };
  EXPECT_THAT(page("/submissions/1"), HasSubstr(R"(id="next-unmarked" href="/submissions/3")"));
  EXPECT_THAT(page("/submissions/3"), HasSubstr(R"(id="next-unmarked" href="/submissions/1")"));
  EXPECT_THAT(visit("GET /submissions/1", sign_in(ada)).body,
              AllOf(HasSubstr("not marked yet, up to 25"), Not(HasSubstr("/marks"))));
  for (const char* path : {"/assignments/hw", "/term"})
    EXPECT_THAT(page(path), HasSubstr("the work of ada, bob is not fully marked yet")) << path;

  EXPECT_THAT(send_form("1", "score_0=&comment_0=neat").body, HasSubstr("needs its points"));
  EXPECT_EQ(send_form("1", "score_0=26").status, 400U);
  EXPECT_EQ(send_form("1", "score_0=7,5&comment_0=neat").status, 303U);
  EXPECT_EQ(send_form("1", "score_0=&comment_0=").status, 303U);  // From a page that was opened before that.
  EXPECT_THAT(page("/submissions/1"), HasSubstr("107.5 of 125"));
  EXPECT_THAT(page("/submissions/3"), HasSubstr("No other grade in hw waits for a mark"));
  EXPECT_THAT(page("/submissions?unmarked=true"), AllOf(HasSubstr("/submissions/2"), Not(HasSubstr("/submissions/1"))));
  send_form("1", "shown_score_0=7.5&score_0=&shown_comment_0=neat&comment_0=neat");
  EXPECT_THAT(page("/submissions/1"), HasSubstr("100 of 125"));
}

TEST_F(Pages, ABatchSaysWhoIsNotMarkedYetAndLeadsFromOneToTheNext) {
  give_sum_a_manual_part();
  site.add({{"week/ada.c", kRightSum}, {"week/bob.c", kOverflowingSum}});
  site.run({"grade", "week", "--problem", "sum"});
  const std::string teacher = sign_in(served.staff);
  for (const std::string path : {"/batches/week", "/batches/week/grades.csv"})
    EXPECT_THAT(visit("GET " + path, teacher).body, HasSubstr("sum: not marked yet: design (submission 2)")) << path;
  EXPECT_THAT(visit("GET /submissions/1", teacher).body, HasSubstr(R"(id="next-unmarked" href="/submissions/2")"));
}

TEST_F(Pages, SigningInIsGuardedAndEndsWithTheKeyOrOnRequest) {
  const std::string form = "next=//example.org/%5Cx&key=" + ada;
  EXPECT_EQ(visit("POST /login", "", form, {{"origin", "http://elsewhere.test"}}).status, 403U);
  EXPECT_EQ(visit("POST /login", "", form, {{"sec-fetch-site", "same-site"}}).status, 403U);
  EXPECT_EQ(visit("POST /login", "", "key=wrong").status, 401U);
  Reply reply = visit("POST /login", "", form, {{"x-forwarded-proto", "https"}});
  EXPECT_EQ(reply.headers["location"], "/example.org/%5Cx");
  EXPECT_THAT(reply.headers["set-cookie"], testing::EndsWith("; HttpOnly; SameSite=Lax; Secure"));
  EXPECT_THAT(reply.headers["content-security-policy"],
              AllOf(StartsWith("default-src 'none'"), Not(HasSubstr("unsafe"))));

  const std::string first = sign_in(ada);
  const std::string second = sign_in(ada);
  visit("POST /logout", first, token_of(first));
  EXPECT_EQ(visit("GET /", first).status, 303U);
  EXPECT_EQ(visit("GET /", second).status, 200U);
  site.run({"user", "reset", "ada"});
  EXPECT_EQ(visit("GET /", second).status, 303U);
}

TEST_F(Pages, AStudentSeesNeitherHiddenTestsNorOthersWorkNorOtherFiles) {
  judged(ada, kOverflowingSum);
  EXPECT_THAT(visit("GET /submissions/1", sign_in(served.staff)).body, HasSubstr("4000000001"));
  EXPECT_THAT(visit("GET /submissions/1", sign_in(ada)).body,
              AllOf(HasSubstr("Wrong answer"), Not(HasSubstr("4000000001"))));
  const std::string eve = sign_in(served.add_student("eve"));
  for (const char* target : {"/submissions/1", "/submissions/1/events", "/problems/sum?from=1", "/static/site-end.html",
                             "/static/..%2Fpages%2Fsite.js"})
    EXPECT_EQ(visit(std::string{"GET "} + target, eve).status, 404U) << target;
}

TEST_F(Pages, AnOpenScoreboardSurvivesAFileThatDoesNotMentionIt) {
  const auto is_open_after = [&](const std::string& more) {
    site.add({{"hw.yaml", "name: hw\nproblems: [sum]\n" + more}});
    EXPECT_EQ(site.run({"assignment", "add", "hw.yaml", "--replace"}, served.as(served.staff)).status, 0);
    return visit("GET /assignments/hw/scoreboard", sign_in(ada)).status == 200;
  };
  EXPECT_FALSE(is_open_after(""));
  ASSERT_EQ(served.ask("POST /api/v1/assignments/hw/scoreboard", served.staff, R"({"open": true})").status, 200U);
  EXPECT_TRUE(is_open_after("title: Homework\n"));
  EXPECT_FALSE(is_open_after("scoreboard: false\n"));
}

TEST_F(Pages, ATrialShowsAsRunningAndEndsWhenItsVisitorLeaves) {
  const std::string cookie = sign_in(ada);
  const auto trials = [&] { return has(served.ask("GET /healthz", "").body, R"("running":1,"trials":1)"); };
  const std::string form = token_of(cookie) + "&language=python&source=import+time%0Atime.sleep(500)";
  Process visitor{{"/usr/bin/socat", "-t", "600", "-,ignoreeof", "tcp:" + http::parse_address(served.url).authority},
                  "/",
                  {.input = "POST /problems/sum/trial?on=input HTTP/1.1\r\ncookie: " + cookie +
                            "\r\ncontent-length: " + std::to_string(form.size()) + "\r\n\r\n" + form}};
  ASSERT_TRUE(eventually(trials));
  EXPECT_THAT(visit("GET /queue", sign_in(served.staff)).body, HasSubstr("with 1 trial"));
  visitor.signal(SIGKILL);
  EXPECT_TRUE(eventually([&] { return !trials(); }));
}

TEST_F(Pages, ADownloadPublishesNoFallThatItsPageHasNotShown) {
  const std::string teacher = sign_in(served.staff);
  ASSERT_EQ(served
                .ask("POST /api/v1/assignments", served.staff,
                     R"({"name": "hw", "problems": [{"problem": "sum", "points": 6}]})")
                .status,
            200U);
  judged(ada, kRightSum);
  const std::string token = token_of(teacher);
  ASSERT_EQ(visit("POST /term", teacher, token).status, 200U);
  ASSERT_EQ(served
                .ask("POST /api/v1/assignments/hw/decisions", served.staff,
                     R"({"user": "ada", "kind": "add", "score": -1, "reason": "style"})")
                .status,
            200U);
  for (const std::string line : {"POST /term", "POST /assignments/hw/download"}) {
    EXPECT_THAT(visit(line, teacher, token).body, HasSubstr("a fall in hw: ada from 6 to 5"));
    EXPECT_THAT(visit(line, teacher, token + "&draft=on").body, HasSubstr("ada,ada,6,5"));
  }
  EXPECT_THAT(visit("GET /term", teacher).body, HasSubstr("This would publish a fall in hw: ada from 6 to 5"));
  EXPECT_EQ(visit("POST /term", teacher, token + "&falls=a+fall+in+hw:+ada+from+6+to+5").status, 200U);
  EXPECT_THAT(visit("GET /term", teacher).body, Not(HasSubstr("would publish")));
  for (const auto& [line, cookie] : {std::pair{"GET /users/ada", teacher}, {"GET /assignments/hw", sign_in(ada)}})
    EXPECT_THAT(visit(line, cookie).body, AllOf(HasSubstr("it earned 6 of 6"), HasSubstr("-1: style (")));
}

}  // namespace
}  // namespace judge::test
