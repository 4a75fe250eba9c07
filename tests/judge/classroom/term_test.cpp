#include "judge/classroom/grades/term.hpp"

#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

class TermTotal : public testing::Test {
 protected:
  /// Ann's grade, out of 100.
  Grade& add(const std::string& name, std::optional<double> total, double weight) {
    const Assignment assignment{.name = name, .parts = {{"a", 100}}, .weight = weight, .exam = name == "exam"};
    return all.emplace_back(Grades{assignment, {{.user = {"ann"}, .total = total}}}).students.front();
  }
  std::optional<double> total(int64_t dropped) {
    term = term_of(all, {.drop_lowest = {{"homework", dropped}}});
    return shown_score(term.totals.at("ann"));
  }

  std::vector<Grades> all;
  Term term;
};

TEST_F(TermTotal, WeighsEachGradeAndDropsWithinTheCategory) {
  add("hw1", 100, 20);
  EXPECT_EQ(total(1), 100);
  add("hw2", 50, 20);
  add("exam", 10, 60);
  EXPECT_EQ(total(0), 20 + 10 + 6);
  EXPECT_EQ(total(5), 40 + 6);
  EXPECT_EQ(term.max_score, 100);
  EXPECT_THAT(term.dropped.at("ann"), testing::ElementsAre("hw2"));
}

TEST_F(TermTotal, DropsWhatHelpsMostWhichNeedNotBeTheLowestShare) {
  add("small", 0, 1);
  add("large", 50, 50);
  add("good", 100, 49);
  EXPECT_EQ(total(1), 98);
}

TEST_F(TermTotal, NeverDropsAVoidNorAnExcuseNorWhatIsNotKnown) {
  add("hw1", 0, 10).voided = true;
  add("hw2", 100, 10);
  add("hw3", {}, 10).excused = true;
  EXPECT_EQ(total(1), 15);
  EXPECT_THAT(term.dropped, testing::IsEmpty());
  add("hw4", {}, 10);
  EXPECT_EQ(total(1), std::nullopt);
}

}  // namespace
}  // namespace judge::test
