#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/units.hpp"
#include "judge/model/verdict.hpp"

namespace judge {

/// Where an output first departs from the answer. A side that has already ended is empty.
struct Difference {
  int64_t line = 0;
  std::optional<std::string> expected, actual;

  bool operator==(const Difference&) const = default;
};

/// Only the first failure among runs is shown in full, and each failure of the others.
enum class TestKind : uint8_t { Run, Case, Check };
constexpr auto names_of(TestKind) { return std::array{"run", "case", "check"}; }

/// When students learn that a test exists, where an autograder says so.
enum class Visibility : uint8_t { Always, AfterDueDate, AfterPublished, Never };
constexpr auto names_of(Visibility) { return std::array{"visible", "after_due_date", "after_published", "hidden"}; }

struct TestResult {
  std::string name;
  bool sample = false;
  std::optional<Verdict> verdict;  ///< Empty if the test was not run.
  Millis time{};
  int64_t memory_kb = 0;
  /// Covers the input, answer, checking, limits, program and toolchain. The result is reused while it is the same.
  Hash key;

  int pass = 0;               ///< In a multi-pass problem, the one in which it failed, from 1.
  bool file_missing = false;  ///< In an output-only problem. The message then names the file, and has no test data.

  bool rerun_alone = false;  ///< It was run again alone, as load could have pushed the first run over the limit.
  /// If its time is close to the limit: that of each of its runs, in order. The fastest counts.
  std::vector<Millis> close_times;

  // These can carry a test's data.
  std::string message;
  std::optional<Difference> difference;
  std::string judge_message;  ///< A checker's judgemessage.txt, whatever the verdict. It is never stored or sent.
  std::string errors;         ///< The program's standard error, if it failed.
  std::string output;         ///< The start of what it printed; kept only in a trial.
  std::optional<double> fraction, points;  ///< What a checker gave: part of the test's points, or a number of them.
  std::optional<double> max_points;        ///< Beside the `points` that an autograder gave.

  std::string title;
  TestKind kind = TestKind::Run;
  Visibility visibility = Visibility::Always;

  [[nodiscard]] std::string name_and_title() const { return title.empty() ? name : name + " (" + title + ")"; }
};

struct GroupResult {
  std::string name;
  std::optional<Verdict> verdict;
  double score = 0, max_score = 0;
};

/// A part of the points that staff give, and what they have given for it.
struct Mark {
  std::string name;
  double max_score = 0;
  std::optional<double> score;  ///< Empty until it is marked, as are the rest.
  std::string comment, by;
  std::optional<Time> at;
};

/// The result of judging a submission once. It is never changed: a rejudge adds another, and so does a mark.
struct Judgement {
  std::optional<Verdict> verdict;  ///< Empty only in a submission that has not been judged.
  std::optional<double> score;     ///< Also empty for JE.
  double max_score = 0;
  Millis time{};  ///< Of the slowest test; the memory is that of the largest.
  int64_t memory_kb = 0;
  bool close = false;   ///< A test's time is close to its limit.
  std::string message;  ///< The compiler's words, or the first failure in brief. Holds no test data.
  std::vector<TestResult> tests;
  std::vector<GroupResult> groups;

  Hash revision;
  std::string toolchain;
  std::string worker;  ///< Where it ran.
  std::string cause;   ///< Why it was made: "submit", "batch", "rejudge" or "mark".
  std::optional<Time> judged_at;

  std::vector<Mark> marks;  ///< Only a stored judgement has them, and its `score` includes them. See marks.hpp.

  /// Of the problem's points, from 0 to 1. Empty without a score.
  [[nodiscard]] std::optional<double> share() const {
    if (!score) return {};
    if (max_score > 0) return *score / max_score;
    return verdict == Verdict::AC ? 1 : 0;
  }

  /// The test that gave the verdict, if one did.
  [[nodiscard]] const TestResult* first_failure() const {
    if (!verdict || *verdict == Verdict::AC) return nullptr;
    const auto found = std::ranges::find(tests, verdict, &TestResult::verdict);
    return found == tests.end() ? nullptr : &*found;
  }

  /// Names the tests that were close to their time limit, with their times. Empty if there are none.
  [[nodiscard]] std::string close_calls() const;

  /// The first failure, and each case and check that has something to say.
  [[nodiscard]] std::vector<const TestResult*> explained_tests() const {
    const TestResult* first = first_failure();
    std::vector<const TestResult*> explained;
    for (const TestResult& test : tests)
      if (&test == first || (test.kind != TestKind::Run && (!test.message.empty() || test.difference)))
        explained.push_back(&test);
    return explained;
  }
};

}  // namespace judge
