// Plays random terms on a real course and on the model, and compares the grade after every step. The deadline is two
// days before Berlin's clocks go back.

#include <fmt/core.h>

#include <random>

#include "judge/classroom/assignments/assignment_file.hpp"
#include "judge/service/assignments/assignments.hpp"
#include "judge/service/assignments/decisions.hpp"
#include "judge/service/assignments/grade_exports.hpp"
#include "judge/service/course/settings.hpp"

#include "judge/service/classes/batch.hpp"
#include "judge/store/submissions.hpp"
#include "tests/judge/service/term_model.hpp"
#include "tests/support/course.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test {
namespace {

class RandomTerm {
 public:
  RandomTerm(Course& course, unsigned seed) : course_{course}, random_{seed}, name_{"hw" + std::to_string(seed)} {
    model_.slip_days = one_of({0, 0, 2});
    change_settings(course_, teacher_, {.slip_days = model_.slip_days});
    edit();
    hand_in();
  }
  RandomTerm(const RandomTerm&) = delete;
  RandomTerm& operator=(const RandomTerm&) = delete;
  ~RandomTerm() { remove_assignment(course_, teacher_, name_, false); }

  void step() {
    using Self = RandomTerm;
    (this->*one_of({&Self::hand_in, &Self::hand_in, &Self::rejudge, &Self::rejudge, &Self::rejudge, &Self::extend,
                    &Self::adjust, &Self::take_back, &Self::take_back, &Self::publish, &Self::publish, &Self::publish,
                    &Self::edit}))();
  }

  [[nodiscard]] testing::AssertionResult agrees() const {
    const Grade grade = grades_of(course_, teacher_, name_).students.at(0);
    const auto expected = model_.total();
    const bool same = grade.total.has_value() == expected.has_value() && grade.slip_days == model_.slip_spent() &&
                      std::abs(grade.total.value_or(0) - expected.value_or(0)) < 1e-6;
    if (same) return testing::AssertionSuccess();
    return testing::AssertionFailure() << grade.total.value_or(-1) << ", not " << expected.value_or(-1) << ", after:\n"
                                       << story_ << join(grade.explanation, "\n");
  }
  [[nodiscard]] size_t keeps() const {
    return static_cast<size_t>(std::ranges::count(model_.words, "keep", &TermModel::Word::kind));
  }

 private:
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return std::data(choices)[random_() % choices.size()];
  }

  void give(size_t work, double percent) {
    model_.works[work].percent = percent;
    story_ += fmt::format("work {} is judged {}%\n", work, percent);
    const Hash revision = course_.publisher.current(model_.works[work].problem)->hash;
    course_.database.write([&](store::Connection& db) {
      store::add_judgement(
          db, submissions_[work],
          {.verdict = Verdict::WA, .score = percent, .max_score = 100, .revision = revision, .judged_at = now()});
    });
  }

  void hand_in() {
    const TermModel::Work work{.problem = one_of({"a", "b"}), .day = one_of({0, 0, 0, 1, 2, 3, 4, 5})};
    const char* date =
        std::array{"10-29", "10-30", "10-31", "11-01", "11-02", "11-03"}.at(static_cast<size_t>(work.day));
    const Entry entry{.user = "ann",
                      .problem = work.problem,
                      .language = "c",
                      .submitted_at = parse_time(fmt::format("2027-{} 23:30 Europe/Berlin", date)),
                      .assignment = name_};
    course_.publisher.current(work.problem);
    submissions_.push_back(
        course_.database.write([&](store::Connection& db) { return store::add_submission(db, entry, {now()}); }));
    model_.works.push_back(work);
    story_ += fmt::format("{} is handed in on day {}\n", work.problem, work.day);
    give(model_.works.size() - 1, one_of({25.0, 50.0, 75.0, 100.0}));
  }

  void rejudge() { give(random_() % model_.works.size(), one_of({0.0, 25.0, 50.0, 100.0})); }

  void say(const TermModel::Word& word, Decision decision) {
    decision.assignment = name_;
    decision.user = "ann";
    decision.reason = "step " + std::to_string(model_.words.size());
    decide(course_, teacher_, decision);
    model_.words.push_back(word);
    story_ += decision_text(decision, "") + "\n";
  }

  void extend() {
    const int days = one_of({1, 2, 4});
    say({.kind = "extend", .number = 1.0 * days}, parse_extension(std::to_string(days) + "d", ""));
  }

  void adjust() {
    TermModel::Word word{.kind = one_of({"score", "score", "add", "add", "void", "excuse"}),
                         .problem = one_of({"a", "a", "b", ""})};
    if (!model_.points.contains(word.problem)) word.problem = "";
    Decision decision{.kind = *parse_name<DecisionKind>(word.kind)};
    if (word.kind == "score")
      decision.score = word.number = word.problem.empty() ? 10 : model_.points.at(word.problem) - 1;
    if (word.kind == "add") decision.score = word.number = one_of({-7.0, -1.0, 5.0});
    if (!word.problem.empty()) decision.problem = word.problem;
    say(word, decision);
  }

  void take_back() {
    if (model_.words.empty()) return;
    const size_t which = model_.words.size() - 1 - (random_() % std::min<size_t>(model_.words.size(), 3));
    const Decision decision = show_assignment(course_, teacher_, name_).decisions.at(which);
    undo(course_, teacher_, decision.id);
    model_.words[which].undone = true;
    story_ += "undo " + decision_text(decision, "") + "\n";
  }

  void publish() {
    const bool no_lower = one_of({false, true});
    record_export(course_, teacher_, name_,
                  export_of(grades_of(course_, teacher_, name_, {.no_lower = no_lower}), no_lower));
    if (no_lower) model_.keep();
    model_.publish();
    story_ += no_lower ? "export, keeping\n" : "export\n";
  }

  void edit() {
    using Points = std::map<std::string, double>;
    model_.points = one_of(
        {Points{{"a", 60}, {"b", 40}}, Points{{"a", 60}, {"b", 40}}, Points{{"a", 10}, {"b", 7}}, Points{{"a", 30}}});
    model_.percent_a_day = one_of({0.0, 10.0, 40.0});
    model_.latest = one_of({false, true});
    std::string yaml = fmt::format(
        "name: {}\ndue: 2027-10-29 23:59 Europe/Berlin\ncloses: 2027-11-01 23:59\nlate_penalty: {}% per day\ncount: "
        "{}\nproblems:\n",
        name_, model_.percent_a_day, model_.latest ? "latest" : "best");
    for (const auto& [problem, points] : model_.points) yaml += fmt::format("  {}: {}\n", problem, points);
    add_assignment(course_, teacher_, read_assignment(Yaml::parse(yaml, "hw.yaml"), "UTC"), true);
    story_ += yaml;
  }

  Course& course_;
  const Viewer teacher_{.user = "grace", .role = Role::Staff};
  std::mt19937 random_;
  std::string name_, story_;
  TermModel model_;
  std::vector<SubmissionId> submissions_;
};

TEST(RandomTerms, GiveTheGradeOfTheModel) {
  Tree files = sum_problem("", "offered/a/");
  files.merge(sum_problem("", "offered/b/"));
  const TempDir folder{files};
  Course course{{.data = folder / "data", .problem_dirs = {folder / "offered"}, .judgehost = judgehost_options()}};
  const char* more = std::getenv("JUDGE_TEST_TERMS");
  size_t keeps = 0;
  for (unsigned seed = 1; seed <= parse_integer(more ? more : "").value_or(40); ++seed) {
    RandomTerm term{course, seed};
    for (int step = 0; step < 40; ++step) {
      term.step();
      ASSERT_TRUE(term.agrees()) << "seed " << seed;
    }
    keeps += term.keeps();
  }
  EXPECT_GT(keeps, 10U);
}

}  // namespace
}  // namespace judge::test
