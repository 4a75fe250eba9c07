// Marks by staff through the API, and what a student sees of them.

#include "tests/daemon/daemon.hpp"

namespace judge::test {
namespace {

class Marking : public Daemon {
 protected:
  Marking() { give_sum_a_manual_part(); }

  Reply mark(const std::string& body) { return served.ask("POST /api/v1/submissions/1/marks", served.staff, body); }
  Json by_ada(const std::string& path) { return served.ask("GET /api/v1/" + path, ada).json(); }
  Outcome by_staff(const std::string& line) { return site.run(words_of(line), served.as(served.staff)); }
};

TEST_F(Marking, AStudentSeesTheirMarkAndItsCommentOnceItIsGiven) {
  EXPECT_THAT(rows_of(judged(ada, kRightSum).at("marks"), {"name", "score", "max_score"}),
              ElementsAre("design null 25"));
  EXPECT_THAT(rows_of(by_ada("submissions?unmarked=true").at("submissions"), {"id"}), ElementsAre("1"));
  EXPECT_THAT(by_staff("mark 1 design 7,5 --comment neat").out, HasSubstr("107.5/125"));
  EXPECT_THAT(by_staff("verdicts --unmarked").err, HasSubstr("No submission matches"));
  EXPECT_THAT(keys_of(by_ada("submissions/1").at("marks").at(0)),
              ElementsAre("name", "score", "max_score", "comment", "by", "at"));
  EXPECT_THAT(site.run({"show", "1"}, served.as(ada)).out, AllOf(HasSubstr("design: 7.5 of 25"), HasSubstr("neat")));
  EXPECT_THAT(site.refusal({"mark", "1", "design", "25"}, served.as(ada)), HasSubstr("only staff"));
  EXPECT_EQ(text_of(by_staff("mark 1 design --undo --json").json().at("score")), "100");
}

TEST_F(Marking, ABodyThatIsAmissChangesNothing) {
  judged(ada, kRightSum);
  ASSERT_EQ(mark(R"({"name": "design", "score": 5, "comment": "neat"})").status, 200U);
  for (const char* body : {R"({"name": "design", "points": 6})", R"({"score": 6})",
                           R"({"name": "design", "score": -1})", R"({"name": "design", "score": "6"})", "[]", ""})
    EXPECT_EQ(mark(body).status, 400U) << body;
  EXPECT_EQ(mark(R"({"name": "style", "score": 1})").status, 404U);
  EXPECT_THAT(rows_of(by_ada("submissions/1").at("marks"), {"score", "comment"}), ElementsAre("5 neat"));
  EXPECT_THAT(mark(R"({"name": "design", "score": 5, "coment": ""})").body, HasSubstr("did you mean `comment`"));
  EXPECT_THAT(mark(R"({"name": "design", "score": 5, "comment": ""})").body, Not(HasSubstr("neat")));
}

TEST_F(Marking, ReportsThroughTheDaemonSayWhoIsNotMarkedYet) {
  site.add({{"week/ada.c", kRightSum}, {"hw.yaml", "name: hw\nproblems: [sum]\n"}});
  by_staff("assignment add hw.yaml");
  for (const char* line :
       {"grade week --problem sum --out out", "grade week --problem sum --assignment hw --out out"}) {
    const Outcome graded = by_staff(line);
    EXPECT_THAT(graded.out, HasSubstr("sum: not marked yet: design (submission 1)")) << line;
    EXPECT_THAT(graded.err, HasSubstr("the work of ada is not fully marked yet")) << line;
  }
}

TEST_F(Marking, AnExamsMarksAreHiddenUntilItsRelease) {
  const std::string exam = "name: exam\nproblems: {sum: 125}\nexam: true\nopens: 2020-01-01 09:00\n";
  site.add({{"exam.yaml", exam + "closes: 2099-01-01 09:00\n"}});
  ASSERT_EQ(by_staff("assignment add exam.yaml").status, 0);
  judged(ada, kRightSum);
  const auto all_that_ada_sees = [&] {
    std::string seen;
    for (const std::string path : {"submissions/1?history", "submissions", "assignments/exam", "assignments"})
      seen += served.ask("GET /api/v1/" + path, ada).body;
    return seen;
  };
  by_staff("mark 1 design 17 --comment neat");
  EXPECT_THAT(all_that_ada_sees(), AllOf(Not(HasSubstr("neat")), Not(HasSubstr("\"mark\"")), Not(HasSubstr("117 of"))));
  EXPECT_EQ(text_of(by_ada("submissions/1").at("score")), "100");
  EXPECT_EQ(text_of(by_ada("assignments/exam").at("grade").at("total")), "100");

  site.add({{"exam.yaml", exam + "closes: " + format_time(now()) + "\n"}});
  ASSERT_EQ(by_staff("assignment add exam.yaml --replace").status, 0);
  ASSERT_EQ(by_staff("release exam").status, 0);
  EXPECT_THAT(all_that_ada_sees(), AllOf(HasSubstr("neat"), HasSubstr("117 of")));
  EXPECT_EQ(text_of(by_ada("assignments/exam").at("grade").at("total")), "117");
}

}  // namespace
}  // namespace judge::test
