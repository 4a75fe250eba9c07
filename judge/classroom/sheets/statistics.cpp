#include "judge/classroom/sheets/statistics.hpp"

#include <fmt/core.h>

#include <map>

#include "judge/model/unicode.hpp"

namespace judge {
namespace {

/// From the word that ends in `error:` on. The file and the line before it differ from student to student.
std::string first_error(const std::string& message) {
  const Strings lines = lines_of(message);
  for (const std::string& line : lines) {
    const size_t error = lower(line).find("error: ");
    if (error == std::string::npos) continue;
    const size_t space = line.rfind(' ', error);
    return space == std::string::npos ? line : line.substr(space + 1);
  }
  return lines.empty() ? "" : lines.front();
}

bool ran_and_failed(const TestResult& test) { return test.verdict && *test.verdict != Verdict::AC; }

std::string mistake_in_words(const Judgement& judgement) {
  constexpr size_t kLongestError = 200;
  const TestResult* test = judgement.first_failure();
  if (!test) return shorten(first_error(judgement.message), kLongestError);
  if (!test->message.empty() || !test->difference)
    return fmt::format("on test {}, {}", test->name,
                       valid_utf8(shorten(join(words_of(test->message), " "), kLongestError)));
  const Difference& difference = *test->difference;
  return fmt::format("on test {}, line {} is “{}” and not “{}”", test->name, difference.line,
                     difference.actual.value_or(""), difference.expected.value_or(""));
}

}  // namespace

std::vector<const Submission*> submissions_in(const Sheet& sheet) {
  std::vector<const Submission*> all;
  for (const Sheet::Row& row : sheet.rows) append(all, row.work);
  return all;
}

std::array<size_t, 11> score_distribution(const Sheet& sheet) {
  std::array<size_t, 11> counts{};
  constexpr double kRoundingSlack = 1e-9;  // So that 29.999999999999996% counts as 30%.
  for (const Sheet::Row& row : sheet.rows) {
    if (!row.total || row.absent || sheet.max_score <= 0) continue;
    const double tenths = (*row.total / sheet.max_score * 10) + kRoundingSlack;
    ++counts.at(static_cast<size_t>(std::clamp(tenths, 0.0, 10.0)));
  }
  return counts;
}

std::vector<HardTest> hardest_tests(const std::vector<const Submission*>& submissions, size_t count) {
  std::map<std::pair<std::string_view, std::string_view>, HardTest> tests;
  for (const Submission* submission : submissions)
    for (const TestResult& test : submission->judgement.tests) {
      HardTest& tally = tests[{submission->problem, test.name}];
      if (test.verdict) ++tally.ran;
      if (ran_and_failed(test)) ++tally.failed;
    }
  std::vector<HardTest> hard;
  for (const auto& [key, tally] : tests) {
    const auto& [problem, test] = key;
    if (tally.failed > 0)
      hard.push_back(
          {.problem = std::string{problem}, .test = std::string{test}, .failed = tally.failed, .ran = tally.ran});
  }
  std::ranges::stable_sort(hard, std::greater{}, &HardTest::failed);
  hard.resize(std::min(count, hard.size()));
  return hard;
}

std::vector<Mistake> common_mistakes(const std::vector<const Submission*>& submissions) {
  std::map<std::string, Mistake> by_signature;
  for (const Submission* submission : submissions) {
    const Judgement& judgement = submission->judgement;
    if (!judgement.score || judgement.verdict == Verdict::AC) continue;
    const std::string description = mistake_in_words(judgement);
    std::string signature = submission->assignment.value_or("") + "\n" + submission->problem + "\n" + description;
    for (const TestResult& test : judgement.tests)
      if (ran_and_failed(test)) signature.append("\n").append(test.name).append(name_of(*test.verdict));
    Mistake& mistake = by_signature[signature];
    if (mistake.submissions.empty())
      mistake = {.problem = submission->problem, .description = description, .verdict = *judgement.verdict};
    mistake.submissions.push_back(submission);
  }
  std::vector<Mistake> mistakes;
  for (auto& [signature, mistake] : by_signature)
    if (mistake.submissions.size() > 1) mistakes.push_back(std::move(mistake));
  std::ranges::stable_sort(mistakes, std::greater{}, [](const Mistake& mistake) { return mistake.submissions.size(); });
  return mistakes;
}

}  // namespace judge
