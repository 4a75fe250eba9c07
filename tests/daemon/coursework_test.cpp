// What students see of coursework, and coursework on workers.
#include "tests/end_to_end/coursework.hpp"

#include "tests/daemon/remote.hpp"

namespace judge::test {
namespace {

constexpr const char* kHoldingBack = R"(#!/bin/bash
echo printed-secret
cat > /autograder/results/results.json <<END
{"visibility": "hidden", "tests": [
  {"name": "open", "score": 1, "max_score": 1, "visibility": "visible"},
  {"name": "due-secret", "score": 0, "max_score": 1, "visibility": "after_due_date"},
  {"name": "published-secret", "score": 0, "max_score": 1, "visibility": "after_published"},
  {"name": "hidden-secret", "score": 0, "max_score": 1, "output": "output-secret"}]}
END
)";

TEST(AutogradersTests, AreKeptFromAStudentUntilTheirTime) {
  const Site site{
      {{"held/run_autograder", kHoldingBack}, {"hw.yaml", "name: hw\nproblems: [held]\ndue: 2100-01-01 12:00\n"}}};
  const Served served{site};
  const std::string ada = served.add_student("ada");
  const auto by_staff = [&](const std::string& line) {
    EXPECT_EQ(site.run(words_of(line), served.as(served.staff)).status, 0) << line;
  };
  const auto names_seen = [&] {
    return rows_of(served.ask("GET /api/v1/submissions/1", ada).json().at("tests"), {"name"});
  };
  by_staff("assignment add hw.yaml");
  EXPECT_THAT(served.ask("POST /api/v1/submissions?wait=100", ada, submission_body("held", "pass", "a.py")).body,
              Not(HasSubstr("secret")));
  for (const char* path : {"submissions", "submissions/1?history", "submissions/1/events", "problems/held"})
    EXPECT_THAT(served.ask(std::string{"GET /api/v1/"} + path, ada).body, Not(HasSubstr("secret"))) << path;
  EXPECT_THAT(served.ask("GET /api/v1/submissions/1", served.staff).body,
              AllOf(HasSubstr("output-secret"), HasSubstr("printed-secret")));
  EXPECT_THAT(names_seen(), ElementsAre("open"));

  site.add({{"hw.yaml", "name: hw\nproblems: [held]\ndue: 2020-01-01 12:00\n"}});
  by_staff("assignment add hw.yaml --replace");
  EXPECT_THAT(names_seen(), ElementsAre("open", "due-secret"));
  by_staff("report hw --out out");
  EXPECT_THAT(names_seen(), ElementsAre("open", "due-secret", "published-secret"));
  EXPECT_THAT(read_file(site / "out/feedback/ada.txt", kMiB),
              AllOf(HasSubstr("published-secret"), Not(HasSubstr("hidden-secret"))));
}

TEST(HiddenCases, ShowAStudentOnlyTheirVerdict) {
  const Site site{coursework_example("stack")};
  const Served served{site};
  const std::string wrong =
      replace_all(read_file(site / "stack/solution/stack.cpp", kMiB), "int count = 0;", "int count = 700;");
  const Json submission = served
                              .ask("POST /api/v1/submissions?wait=100", served.add_student("ada"),
                                   submission_body("stack", wrong, "stack.cpp"))
                              .json();
  EXPECT_THAT(message_of_test(submission, "Push.Grows"), HasSubstr("702"));
  EXPECT_THAT(rows_of(submission.at("tests"), {"name", "verdict"}), Contains("Pop.Shrinks WA"));
  EXPECT_EQ(message_of_test(submission, "Pop.Shrinks"), "");
}

TEST(CourseworkOnAWorker, GetsTheVerdictsThatItGetsHere) {
  const Nats nats;
  const Site site;
  for (const char* name : {"stack", "number-lines", "double", "leap-year", "vowels"})
    site.add(coursework_example(name));
  const Served served{site, {"--nats", nats.url(), "--jobs", "0"}};
  const RemoteWorker worker{"far", {"--nats", nats.url()}};
  const auto outcome_of = [&](const std::string& problem, const Path& file) {
    return outcome_at(served, send_in(served, read_file(site / problem / file, kMiB), file.filename(), problem));
  };
  EXPECT_EQ(outcome_of("stack", "solution/stack.cpp"), "AC far");
  EXPECT_EQ(outcome_of("number-lines", "solution.py"), "AC far");
  EXPECT_EQ(outcome_of("double", "double.c"), "WA far");
  EXPECT_EQ(outcome_of("leap-year", "leap_year.py"), "WA far");
  EXPECT_EQ(outcome_of("vowels", "solution/vowels.py"), "AC far");
}

}  // namespace
}  // namespace judge::test
