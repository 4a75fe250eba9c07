// The form for a solution, as a browser without JavaScript uses it. tests/browser/solving_test.py has its scripts.

#include "judge/http/transport/url.hpp"
#include "tests/daemon/daemon.hpp"

namespace judge::test {
namespace {

constexpr const char* kPythonSum = "a, b = map(int, input().split())\nprint(a + b)\n";

class SolveForm : public Daemon {
 protected:
  [[nodiscard]] std::string session_for(const std::string& key) const {
    http::Request request = request_of("POST /login", "", "key=" + key);
    request.headers.clear();
    return split(served.send(request).headers.at("set-cookie"), ';').front();
  }

  [[nodiscard]] Reply get(const std::string& path) const {
    http::Request request = request_of("GET " + path, "");
    request.headers = {{"cookie", session}, {"accept", "text/html"}};
    return served.send(request);
  }

  /// The hidden fields of a page's form, and Python as the language.
  [[nodiscard]] http::Fields form_at(const std::string& path = "/problems/sum") const {
    http::Fields fields{{"language", "python"}};
    for (const std::string& tag : split(get(path).body, '<'))
      if (const Strings parts = split(tag, '"'); tag.starts_with(R"(input type="hidden")")) fields[parts[3]] = parts[5];
    return fields;
  }

  Reply post(const http::Fields& form, http::Fields changed, const std::string& path = "/problems/sum") {
    changed.insert(form.begin(), form.end());
    const std::string target = http::target_of({}, changed);
    http::Request request = request_of("POST " + path, "", target.substr(target.find('?') + 1));
    request.headers = {{"cookie", session}};
    return served.send(request);
  }

  /// Where it leads.
  std::string submit(const http::Fields& form, const std::string& source) {
    return post(form, {{"source", source}}).headers["location"];
  }

  void assign(const std::string& name, const std::string& more) {
    site.add({{"hw.yaml", "name: " + name + "\nproblems: [sum]\n" + more}});
    const auto added = site.run({"assignment", "add", "hw.yaml", "--replace"});
    ASSERT_EQ(added.status, 0) << added.err;
  }

  std::string session = session_for(ada);
};

TEST_F(SolveForm, SentAgainIsOneSubmissionAndOneAttempt) {
  assign("hw", "attempts: 1\n");
  const http::Fields form = form_at();
  EXPECT_EQ(submit(form, kPythonSum), "/submissions/1");
  EXPECT_EQ(submit(form, kPythonSum), "/submissions/1");
  EXPECT_THAT(get("/submissions/1").body, HasSubstr("had arrived already"));
  EXPECT_THAT(post(form, {{"source", "print(3)"}}).body,
              AllOf(HasSubstr("has used the 1 attempt"), HasSubstr("print(3)")));
}

TEST_F(SolveForm, MakesANewSubmissionOfChangedCodeAndOfAReturnToEarlierCode) {
  const http::Fields form = form_at();
  EXPECT_EQ(submit(form, kPythonSum), "/submissions/1");
  EXPECT_EQ(submit(form, "print(3)"), "/submissions/2");
  EXPECT_EQ(submit(form, kPythonSum), "/submissions/3");
  EXPECT_EQ(submit(form, kPythonSum), "/submissions/3");
  EXPECT_EQ(submit(form_at(), kPythonSum), "/submissions/4");
}

TEST_F(SolveForm, AsksAboutTheLanguageAndTakesEitherAnswer) {
  const http::Fields form = form_at();
  const http::Fields python_as_cpp{{"source", kPythonSum}, {"language", "cpp"}};
  EXPECT_THAT(post(form, python_as_cpp).body,
              AllOf(HasSubstr("looks like Python 3, but the chosen language is C++20"), HasSubstr(kPythonSum),
                    HasSubstr("Submit as Python 3"), HasSubstr(R"(value="cpp">It is C++20)")));
  EXPECT_THAT(post(form, python_as_cpp, "/problems/sum/trial").body,
              AllOf(HasSubstr("does not compile"), HasSubstr("looks like Python 3"), HasSubstr(kPythonSum)));
  EXPECT_EQ(served.ask("GET /api/v1/submissions/1", ada).status, 404U);

  for (const auto& [language, verdict] : {std::pair{"python", "AC"}, {"cpp", "CE"}}) {
    Reply reply = post(form, {{"source", kPythonSum}, {"language", "cpp"}, {"confirmed_language", language}});
    EXPECT_EQ(served.ask("GET /api/v1" + reply.headers["location"] + "?wait=100", ada).json().at("verdict"), verdict);
  }
}

TEST_F(SolveForm, AsksWhichAssignmentUnlessOneIsClear) {
  assign("hw1", "due: 2099-03-01 12:00 UTC\n");
  EXPECT_EQ(form_at().at("assignment"), "hw1");
  assign("hw2", "");
  assign("past", "due: 2020-01-01\ncloses: 2020-01-01\n");
  EXPECT_THAT(get("/problems/sum?assignment=hw2").body,
              AllOf(HasSubstr(R"(value="hw2" required checked)"), HasSubstr(R"(value="hw1" required>)")));
  for (const char* path : {"/problems/sum", "/problems/sum?assignment=past"})
    EXPECT_THAT(get(path).body, AllOf(HasSubstr("2099-03-01T12:00"), HasSubstr("No deadline"),
                                      Not(HasSubstr(" checked")), Not(HasSubstr(R"(value="past")"))));

  const http::Fields form = form_at();
  EXPECT_THAT(post(form, {{"source", kPythonSum}}).body, AllOf(HasSubstr("choose the assign"), HasSubstr(kPythonSum)));
  EXPECT_THAT(post(form, {{"assignment", "hw2"}}).body, HasSubstr(R"(value="hw2" required checked)"));
  ASSERT_EQ(post(form, {{"source", kPythonSum}, {"assignment", "hw2"}}).status, 303U);
  EXPECT_EQ(served.ask("GET /api/v1/submissions/1", ada).json().at("assignment"), "hw2");
}

TEST_F(SolveForm, AsksWhenAnAssignmentHasOpenedSinceItsPageDid) {
  const http::Fields for_none = form_at();
  assign("hw", "");
  const std::vector forms{for_none, form_at(), form_at("/problems/sum?assignment=hw")};
  assign("final", "exam: true\nopens: 2020-01-01\ncloses: 2099-01-01\n");
  const auto asks = AllOf(HasSubstr("Which assignment"), HasSubstr(kPythonSum), Not(HasSubstr(" checked")));
  for (const http::Fields& form : forms)
    EXPECT_THAT(post(form, {{"source", kPythonSum}}).body, AllOf(asks, HasSubstr("has opened since")));
  EXPECT_THAT(post(forms.back(), {{"source", kPythonSum}}, "/problems/sum/trial").body, asks);
  EXPECT_EQ(served.ask("GET /api/v1/submissions/1", ada).status, 404U);
}

TEST_F(SolveForm, GivesNoWorkForAClosedAssignmentToAnother) {
  assign("hw1", "");
  const http::Fields form = form_at();
  assign("hw1", "due: 2020-01-01\ncloses: 2020-01-01\n");
  assign("hw2", "");
  EXPECT_THAT(post(form, {{"source", kPythonSum}}).body,
              AllOf(HasSubstr("hw1 closed for"), HasSubstr(R"(value="hw2" required>)")));
  EXPECT_EQ(served.ask("GET /api/v1/submissions/1", ada).status, 404U);
}

TEST_F(SolveForm, TellsTheAttemptsLeftAndListsThoseMade) {
  assign("hw1", "attempts: 3\n");
  EXPECT_THAT(get("/problems/sum").body, HasSubstr("3 of 3 attempts left"));
  submit(form_at(), kPythonSum);
  EXPECT_THAT(get("/problems/sum").body,
              AllOf(HasSubstr("2 of 3 attempts left"), testing::ContainsRegex("<time [^>]*>[0-9]{4}-"),
                    Not(HasSubstr("></time>"))));
  assign("final", "attempts: 1\nexam: true\nopens: 2020-01-01\ncloses: 2099-01-01\n");
  EXPECT_THAT(get("/problems/sum").body, AllOf(HasSubstr("2 of 3 attempts left"), HasSubstr("1 of 1 attempt left")));
}

TEST_F(SolveForm, ReplacesNoDraftThatItsPageHasNotSeen) {
  const http::Fields older_tab = form_at();
  ASSERT_EQ(post(form_at(), {{"source", "newer = 1"}}, "/problems/sum/draft").status, 200U);
  const Reply refusal = post(older_tab, {{"source", "older = 1"}}, "/problems/sum/draft");
  EXPECT_EQ(refusal.status, 409U);
  EXPECT_EQ(refusal.body, "newer = 1");
  EXPECT_THAT(get("/problems/sum").body, HasSubstr("newer = 1"));
  post(older_tab, {{"source", "older = 1"}, {"saved_at", refusal.headers.at("saved-at")}}, "/problems/sum/draft");
  EXPECT_THAT(get("/problems/sum").body, HasSubstr("older = 1"));
}

TEST_F(SolveForm, LeavesItsDraftToBeReadAfterClosingButNotInAnExam) {
  assign("hw", "");
  post(form_at(), {{"source", "homework = 1"}}, "/problems/sum/draft");
  assign("hw", "due: 2020-01-01\ncloses: 2020-01-01\n");
  EXPECT_THAT(get("/problems/sum").body, AllOf(HasSubstr("takes no more"), HasSubstr("homework = 1")));

  const Time start = std::chrono::ceil<std::chrono::seconds>(now() + Millis{1});
  site.add(sum_problem("", "other/"));
  site.add({{"final.yaml",
             "name: final\nproblems: [./other]\nexam: true\ncloses: 2099-01-01\nopens: " + format_time(start)}});
  ASSERT_EQ(site.run({"assignment", "add", "final.yaml"}).status, 0);
  ASSERT_TRUE(eventually([&] { return has(get("/").body, "An exam has begun"); }));
  EXPECT_THAT(get("/problems/sum").body, AllOf(HasSubstr("takes no more"), Not(HasSubstr("homework = 1"))));
}

TEST_F(SolveForm, KeepsWhatItHeldWhenItsProblemIsNoLongerOpen) {
  assign("hw", "");
  const http::Fields form = form_at();
  assign("hw", "opens: 2099-01-01\n");
  for (const char* path : {"/problems/sum", "/problems/sum/trial"})
    EXPECT_THAT(post(form, {{"source", "\r\nif a < b:\r\n  pass"}, {"input", "20 22"}}, path).body,
                AllOf(HasSubstr("Error: "), HasSubstr("&#10;\nif a &lt; b:\n  pass</textarea>"), HasSubstr("20 22<"),
                      HasSubstr(R"(".py" selected)"), Not(HasSubstr("try-samples"))));
}

TEST_F(SolveForm, HasOnlyItsOwnUsersDraftAndInAnExamNoneFromBefore) {
  const http::Fields before = form_at();
  ASSERT_EQ(post(before, {{"source", "homework = 1"}}, "/problems/sum/draft").status, 200U);
  EXPECT_EQ(post(before, {{"source", std::string(kMiB + 1, 'x')}}, "/problems/sum/draft").status, 413U);
  EXPECT_EQ(post(before, {{"source", "x"}}, "/problems/none/draft").status, 404U);
  session = session_for(served.add_student("bob"));
  EXPECT_THAT(get("/problems/sum").body, Not(HasSubstr("homework = 1")));
  session = session_for(ada);
  const http::Fields open_tab = form_at();
  served.restart();
  EXPECT_THAT(get("/problems/sum").body, HasSubstr("homework = 1"));

  const Time start = std::chrono::ceil<std::chrono::seconds>(now() + Millis{1});
  assign("final", "exam: true\nopens: " + format_time(start) + "\ncloses: 2099-01-01\n");
  ASSERT_TRUE(eventually([&] { return has(get("/").body, "An exam has begun"); }));
  const Reply refusal = post(open_tab, {{"source", "x"}}, "/problems/sum/draft");
  EXPECT_EQ(refusal.status, 409U);
  EXPECT_THAT(refusal.body, AllOf(HasSubstr("copy that first"), Not(HasSubstr("homework = 1"))));
  EXPECT_THAT(get("/problems/sum").body, AllOf(HasSubstr("Your solution"), Not(HasSubstr("homework = 1"))));
  ASSERT_EQ(post(form_at(), {{"source", "answer = 2"}}, "/problems/sum/draft").status, 200U);
  EXPECT_THAT(get("/problems/sum").body, HasSubstr("answer = 2"));
}

TEST_F(SolveForm, ShowsAnEarlierSubmissionUntilThatIsEdited) {
  submit(form_at(), kPythonSum);
  post(form_at(), {{"source", "other = 1"}}, "/problems/sum/draft");
  EXPECT_THAT(get("/problems/sum?from=1").body, AllOf(HasSubstr(kPythonSum), HasSubstr("your draft")));
  post(form_at("/problems/sum?from=1"), {{"source", "edited = 1"}}, "/problems/sum/draft");
  EXPECT_THAT(get("/problems/sum?from=1").body, AllOf(HasSubstr("edited = 1"), Not(HasSubstr("your draft"))));
}

TEST_F(SolveForm, ServesNothingButScriptsAndStylesFromTheEditorsFolder) {
  for (const char* path : {"/codemirror/%2E%2E/katex/katex.min.js", "/codemirror/mode/clike", "/codemirror/lib/none.js",
                           "/codemirror/codemirror.js/x.js"})
    EXPECT_EQ(get(path).status, 404U) << path;
}

}  // namespace
}  // namespace judge::test
