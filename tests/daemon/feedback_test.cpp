#include "tests/daemon/daemon.hpp"

namespace judge::test {

TEST_F(Daemon, FeedbackComesByItselfWithoutWhatAHiddenRunSaid) {
  judged(ada,
         "#include <stdio.h>\nint main() { long a, b; volatile long c[9] = {}; scanf(\"%ld %ld\", &a, "
         "&b);\nprintf(\"%ld\\n\", a + b "
         "+ c[a > 9 ? a : 0]); }");
  const auto seen_by = [&](const std::string& key) { return served.ask("GET /api/v1/submissions/1", key).body; };
  ASSERT_TRUE(eventually([&] { return has(seen_by(served.staff), "\"feedback\""); }));
  EXPECT_THAT(seen_by(ada), AllOf(HasSubstr(R"("crash":{"kind":"index","line":3)"), Not(HasSubstr("4000000000"))));
  EXPECT_THAT(seen_by(served.staff), HasSubstr("index 4000000000 is past the end of `c`"));
  EXPECT_EQ(served.ask("GET /api/v1/submissions/1?audit", ada).status, 403U);
  site.add({{"a.py", "print 3"}});
  EXPECT_THAT(site.run({"submit", "sum", "a.py", "--explain"}, served.as(ada)).out, HasSubstr("Python 2"));
}

TEST(Feedback, GivesWayToAVerdict) {
  // Its generator never ends, so feedback would hold the only worker for a quarter of an hour.
  const Site site{sum_with_solutions(),
                  {{"sum/problem.yaml", "limits: {time: 100s, memory: 64MB}\nreference: ../right.c\ngenerator: idle.c"},
                   {"sum/idle.c", "#include <unistd.h>\nint main() { pause(); }"}}};
  Served served{site, {"--jobs", "1"}};
  const auto verdict_of = [&](const char* source) {
    return served.ask("POST /api/v1/submissions?wait=60", served.staff, submission_body("sum", source))
        .json()
        .at("verdict");
  };
  EXPECT_EQ(verdict_of(kOverflowingSum), "WA");
  ASSERT_TRUE(eventually([&] { return !guests_of(served.process()).empty(); }));
  EXPECT_EQ(verdict_of(kRightSum), "AC");
  EXPECT_EQ(served.ask("GET /api/v1/submissions/1", served.staff).json().at("explaining"), true);
}

}  // namespace judge::test
