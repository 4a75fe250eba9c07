// The story of docs/term.md, on a clock that the test sets.

#include "judge/classroom/people/roster.hpp"
#include "judge/http/api.hpp"
#include "judge/service/people/accounts.hpp"
#include "judge/worker/workers.hpp"
#include "tests/daemon/daemon.hpp"
#include "tests/support/archives.hpp"

namespace judge::test {
namespace {

constexpr const char* kSumWithoutNegatives =
    "#include <stdio.h>\n#include <stdlib.h>\n"
    "int main() { long a, b; scanf(\"%ld %ld\", &a, &b); printf(\"%ld\\n\", labs(a) + b); }\n";

/// Three problems that ask for a sum. The overflowing solution gets 75 of 100, and the one without negatives 100,
/// because the answer of test 4 is wrong in its favour in `second`.
Tree course_files() {
  Tree files{{"right.c", kRightSum}, {"overflow.c", kOverflowingSum}, {"abs.c", kSumWithoutNegatives}};
  for (const std::string problem : {"first", "second", "final"}) {
    files[problem + "/problem.yaml"] = "limits: {time: 100s, memory: 64MB}\n";
    for (const auto& [name, text] : Tree{{"1.in", "1 2"},
                                         {"1.ans", "3"},
                                         {"2.in", "3 4"},
                                         {"2.ans", "7"},
                                         {"3.in", "4000000000 1"},
                                         {"3.ans", "4000000001"},
                                         {"4.in", "-5 5"}})
      files[(Path{problem} / "tests" / name).string()] = text;
    files[problem + "/tests/4.ans"] = problem == "second" ? "10" : "0";
  }
  files["hw1.yaml"] =
      "name: hw1\nproblems: {first: 40}\ndue: 2027-01-15 23:59 +01:00\ncloses: 2027-01-18 23:59 +01:00\n";
  files["hw2.yaml"] =
      "name: hw2\nproblems: {second: 60}\nopens: 2027-02-01 09:00 Z\ndue: 2027-02-08 12:00 Z\n"
      "closes: 2027-02-11 12:00 Z\nlate_penalty: 10% per day\nscoreboard: true\n";
  files["exam.yaml"] =
      "name: exam\nproblems: {final: 100}\nopens: 2027-03-01 09:00 Z\ncloses: 2027-03-01 11:00 Z\nexam: true\n";
  files["roster.csv"] = "id,name\nada,Ada Ames\nbob,Bob Best\ncy,Cy Cole\ndee,Dee Dunn\n";
  files["moodle.zip"] = packed("moodle.zip", {{"Ada Ames_71_assignsubmission_file/main.c", kRightSum},
                                              {"Bob Best_72_assignsubmission_file/main.c", kOverflowingSum},
                                              {"Cy Cole_73_assignsubmission_file/main.c", "int main( {"}});
  return files;
}

class WholeTerm : public testing::Test {
 protected:
  WholeTerm() {
    keys["grace"] = *add_account(course, Viewer::local(), {.id = "grace", .role = Role::Staff}).key;
    for (const User& user :
         import_accounts(course, Viewer::local(), roster_of(read_class_list(site / "roster.csv", "")), false).users)
      keys[user.id] = *user.key;
  }

  void set_clock(const std::string& time) { moment = *parse_time(time + " Z"); }
  Launch as(const std::string& user) {
    return {.environment = {{"JUDGE_SERVER", server.url()}, {"JUDGE_KEY", keys[user]}}};
  }
  Json run(const std::string& user, const std::string& command) { return site.json(words_of(command), as(user)); }
  std::string refusal(const std::string& user, const std::string& command) {
    return site.refusal(words_of(command), as(user));
  }
  Reply ask(const std::string& user, const std::string& line) {
    return {http::Client{http::parse_address(server.url())}.send(request_of(line, keys[user]))};
  }

  /// Ada's, Bob's, Cy's and Dee's.
  std::vector<double> totals(const std::string& report) {
    const Json term = run("grace", "report " + report);
    EXPECT_THAT(keys_of(term.at("totals")), ElementsAre("ada", "bob", "cy", "dee"));
    std::vector<double> found;
    for (const auto& item : term.at("totals").as_object())
      found.push_back(item.value().is_null() ? -1 : item.value().to_number<double>());
    return found;
  }

  void first_homework_comes_from_moodle();
  void second_homework_comes_through_the_daemon();
  void a_test_is_fixed_after_the_export();
  void the_exam_closes_on_the_second();

  const Site site{course_files()};
  std::atomic<Time> moment = *parse_time("2027-01-04 09:00 Z");
  Course course{{.data = site.data(),
                 .problem_dirs = {site / ""},
                 .judgehost = judgehost_options(),
                 .dispatch = {.daemon = true},
                 .clock = [this] { return moment.load(); }}};
  http::Daemon daemon{course};
  http::Api api{daemon, [](const Message& failure) { ADD_FAILURE() << failure.text; }};
  http::Server server{http::parse_address("127.0.0.1:0"), api};
  Workers workers{course.judgehost, course.dispatcher};
  Tree keys;
};

void WholeTerm::first_homework_comes_from_moodle() {
  set_clock("2027-01-20 10:00");  // The download is graded after hw1 closed, which makes nobody late.
  EXPECT_EQ(run("grace", "grade moodle.zip --assignment hw1").at("assignment"), "hw1");
  site.add({{"other.yaml", "name: other\nproblems: [first]\nopens: 2099-01-01"}});
  run("grace", "assignment add other.yaml");
  EXPECT_THAT(refusal("grace", "grade moodle.zip --assignment other --name moodle"), HasSubstr("is for hw1"));
  EXPECT_EQ(run("grace", "grade moodle.zip --assignment other --dry-run").at("batch"), "moodle-2");
  EXPECT_THAT(totals("hw1"), ElementsAre(40, 40 * 0.75, 0, 0));

  EXPECT_THAT(refusal("grace", "adjust hw1 cyy --void --reason x"), HasSubstr("did you mean `cy`"));
  EXPECT_THAT(refusal("grace", "adjust hw1 cy --problem second --void --reason x"), HasSubstr("no problem `second`"));
  EXPECT_THAT(refusal("grace", "adjust hw1 cy --score 41 --reason x"), HasSubstr("0 to 40"));
  EXPECT_THAT(refusal("grace", "extend hw1 cy 2027-02-30"), HasSubstr("no such day"));
  EXPECT_THAT(refusal("cy", "adjust hw1 cy --score 40 --reason x"), HasSubstr("only staff"));
  EXPECT_THAT(keys_of(run("grace", "assignment show hw1")), Not(Contains("decisions")));

  EXPECT_EQ(row_of(run("grace", "adjust hw1 cy --problem first --score 25 --reason one-bracket"), {"by", "at"}),
            "grace 2027-01-20T10:00:00.000Z");
  run("grace", "adjust hw1 cy --problem first --void --reason wrong-student");
  run("grace", "adjust hw1 cy --undo");
  run("grace", "adjust hw1 dee --excuse --reason joined-late");
  EXPECT_EQ(run("grace", "rejudge --assignment hw1 --force").at("total"), 3);
  EXPECT_THAT(totals("hw1"), ElementsAre(40, 30, 25, -1));
}

void WholeTerm::second_homework_comes_through_the_daemon() {
  EXPECT_THAT(refusal("ada", "submit second right.c"), HasSubstr("no problem `second`"));
  set_clock("2027-02-08 12:00");
  EXPECT_THAT(rows_of(ask("ada", "GET /api/v1/problems").json().at("problems"), {"id"}), ElementsAre("second"));
  EXPECT_THAT(rows_of(run("ada", "assignment list").at("assignments"), {"name", "phase"}),
              ElementsAre("hw1 closed", "hw2 open"));
  EXPECT_EQ(run("ada", "submit second right.c").at("assignment"), "hw2");
  run("ada", "submit second overflow.c");
  run("dee", "submit second abs.c");
  EXPECT_TRUE(run("grace", "submit second abs.c").at("assignment").is_null());

  run("grace", "extend hw2 cy 4d");
  set_clock("2027-02-09 12:01");
  run("bob", "submit second right.c");
  set_clock("2027-02-12 11:00");
  run("cy", "submit second overflow.c");
  EXPECT_THAT(refusal("bob", "submit second right.c"), HasSubstr("hw2 closed for Bob Best (bob)"));
  EXPECT_EQ(ask("bob", "GET /api/v1/problems/second").status, 200U);
  EXPECT_EQ(run("grace", "verdicts --assignment hw2").at("submissions").as_array().size(), 5U);
  EXPECT_THAT(totals("hw2 --out hw2"), ElementsAre(60 * 0.75, 60 * 0.75 * 0.8, 60 * 0.5, 60));
}

void WholeTerm::a_test_is_fixed_after_the_export() {
  site.add({{"second/tests/4.ans", "0"}});
  run("grace", "rejudge --assignment hw2");
  const auto changes = [&] { return squeezed_lines(site.run({"report", "hw2", "--changed"}, as("grace")).out); };
  EXPECT_THAT(changes(),
              ElementsAre(StartsWith("hw2: 4 grades changed"), "student published now", "Ada Ames (ada) 45 60",
                          "Bob Best (bob) 36 48", "Cy Cole (cy) 30 45", "Dee Dunn (dee) 60 45"));
  EXPECT_THAT(totals("hw2 --no-lower"), ElementsAre(60, 48, 45, 60));
  EXPECT_THAT(totals("hw2"), ElementsAre(60, 48, 45, 45));
  totals("hw2 --no-lower --out hw2");
  EXPECT_THAT(changes(), ElementsAre(StartsWith("hw2: 0 grades changed")));
  EXPECT_EQ(run("dee", "assignment show hw2").at("grade").at("total").to_number<double>(), 60);
  EXPECT_THAT(read_text(site / "hw2/feedback/bob.txt", kMiB),
              AllOf(HasSubstr("Grade: 48 of 60"), HasSubstr("late, 20% off")));
}

void WholeTerm::the_exam_closes_on_the_second() {
  const std::string earlier = "GET /api/v1/submissions/1?source";
  const std::string scoreboard = "GET /api/v1/assignments/hw2/scoreboard";
  EXPECT_EQ(ask("ada", earlier).status, 200U);
  EXPECT_THAT(rows_of(ask("ada", scoreboard).json().at("rows"), {"rank", "name"}),
              ElementsAre("1 Ada Ames", "1 Dee Dunn", "3 Bob Best", "4 Cy Cole"));
  run("grace", "extend exam dee 30min");

  set_clock("2027-03-01 10:59:59");
  EXPECT_EQ(ask("ada", earlier).status, 404U);
  EXPECT_EQ(ask("ada", scoreboard).status, 403U);
  EXPECT_THAT(run("ada", "verdicts --best").at("submissions").as_array(), IsEmpty());
  run("ada", "submit final right.c");
  const Json wrong = run("bob", "submit final overflow.c --explain");
  EXPECT_THAT(keys_of(wrong), Not(Contains("feedback")));

  set_clock("2027-03-01 11:00:01");
  const http::Request late = request_of("POST /api/v1/submissions", keys["cy"], submission_body("final", kRightSum));
  EXPECT_THAT(http::Client{http::parse_address(server.url())}.send(late).body,
              HasSubstr("exam closed for Cy Cole (cy)"));
  run("dee", "submit final abs.c");
  EXPECT_THAT(refusal("grace", "release exam"), HasSubstr("for Dee Dunn (dee)"));

  set_clock("2027-03-01 11:30:01");
  EXPECT_EQ(ask("ada", earlier).status, 404U);
  EXPECT_EQ(ask("ada", "GET /api/v1/problems/final").status, 404U);
  run("grace", "release exam");
  EXPECT_EQ(ask("ada", "GET /api/v1/problems/final").status, 200U);
  EXPECT_EQ(ask("ada", earlier).status, 200U);
  EXPECT_EQ(ask("ada", scoreboard).status, 200U);
  EXPECT_THAT(keys_of(run("bob", "show --explain " + text_of(wrong.at("id")))), Contains("feedback"));
  run("grace", "extend exam ada 1d");
  EXPECT_EQ(ask("ada", earlier).status, 404U);
  run("grace", "extend exam ada --undo");
  EXPECT_THAT(totals("exam"), ElementsAre(100, 75, 0, 75));
}

TEST_F(WholeTerm, AMakeUpSittingHidesAllWorkFromBeforeItsOwnStart) {
  site.add({{"practice.yaml", "name: practice\nproblems: [first]"}});
  for (const std::string name : {"exam", "practice"}) run("grace", "assignment add " + name + ".yaml");
  set_clock("2027-03-02 09:00");
  run("grace", "release exam");
  const auto seen_by = [&](const std::string& user) {
    return run(user, "verdicts").at("submissions").as_array().size();
  };
  for (const char* user : {"ada", "bob"}) run(user, "submit first right.c");

  set_clock("2027-03-03 09:00");
  run("grace", "extend exam ada 2027-03-03T11:00Z");
  run("grace", "extend exam bob 2027-03-05T11:00Z --from 2027-03-05T09:00Z");
  EXPECT_EQ(seen_by("ada"), 0U);
  EXPECT_EQ(seen_by("bob"), 1U);
  EXPECT_EQ(ask("bob", "GET /api/v1/problems/final").status, 404U);
  EXPECT_THAT(refusal("bob", "submit final right.c"), HasSubstr("exam opens at 2027-03-05"));
  set_clock("2027-03-03 09:01");
  run("ada", "submit final right.c");
  set_clock("2027-03-03 10:55");
  run("grace", "extend exam ada 2027-03-03T11:10Z");
  EXPECT_EQ(seen_by("ada"), 1U);

  set_clock("2027-03-05 09:00");
  EXPECT_EQ(seen_by("ada"), 2U);
  EXPECT_EQ(seen_by("bob"), 0U);
  set_clock("2027-03-05 09:01");
  EXPECT_EQ(run("bob", "submit final right.c").at("assignment"), "exam");
}

TEST_F(WholeTerm, OthersCannotTellAVoidFromTheScoreboardNorLearnWhyTimeWasGiven) {
  run("grace", "assignment add hw2.yaml");
  set_clock("2027-02-08 12:00");
  for (const char* user : {"ada", "bob"}) run(user, "submit second abs.c");
  const std::string scoreboard = "GET /api/v1/assignments/hw2/scoreboard";
  const std::string before = ask("bob", scoreboard).body;
  run("grace", "adjust hw2 ada --void --reason copied");
  run("grace", "extend hw2 ada 1d --reason doubtful-note");
  EXPECT_EQ(ask("bob", scoreboard).body, before);
  for (const char* user : {"ada", "grace"})
    EXPECT_THAT(rows_of(ask(user, scoreboard).json().at("rows"), {"name", "total"}), Contains("Ada Ames 0"));
  EXPECT_THAT(ask("ada", "GET /api/v1/assignments/hw2").body,
              AllOf(HasSubstr("1 day more (grace"), Not(HasSubstr("doubtful"))));
}

TEST_F(WholeTerm, EndsWithTheTotalsWorkedOutHere) {
  for (const std::string name : {"hw1", "hw2", "exam"}) run("grace", "assignment add " + name + ".yaml");
  site.add({{"copy.yaml", "name: hw1\nproblems: {second: 1}"}, {"slip.yaml", "name: hw3\nproblems: {thrid: 1}"}});
  EXPECT_THAT(refusal("grace", "assignment add copy.yaml"), HasSubstr("--replace"));
  EXPECT_THAT(refusal("grace", "assignment add slip.yaml"), HasSubstr("no problem `thrid`"));

  first_homework_comes_from_moodle();
  second_homework_comes_through_the_daemon();
  a_test_is_fixed_after_the_export();
  the_exam_closes_on_the_second();

  // Dee's 135 of 160 stand for the whole 200.
  EXPECT_THAT(totals("hw1 hw2 exam --out term"),
              ElementsAre(40 + 60 + 100, 30 + 48 + 75, 25 + 45 + 0, 135.0 / 160 * 200));
  EXPECT_THAT(lines_of(read_text(site / "term/grades.csv", kMiB)),
              ElementsAre("student,id,hw1,hw2,exam,total,notes",
                          AllOf(StartsWith("Ada Ames,ada,40,60,100,200,"), HasSubstr("imported after the deadline")),
                          StartsWith("Bob Best,bob,30,48,75,153,"), StartsWith("Cy Cole,cy,25,45,,70,"),
                          StartsWith("Dee Dunn,dee,,60,75,168.75,")));
  EXPECT_EQ(site.json({"report", "hw1", "hw2", "exam"}).at("totals"),
            ask("grace", "GET /api/v1/term").json().at("totals"));
}

}  // namespace
}  // namespace judge::test
