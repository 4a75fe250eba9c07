#include "judge/classroom/sheets/statistics.hpp"

#include <fmt/core.h>

#include <map>

#include "judge/files/hash.hpp"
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

std::vector<const SubmissionBrief*> submissions_in(const Sheet& sheet) {
  std::vector<const SubmissionBrief*> all;
  for (const Sheet::Row& row : sheet.rows) append(all, row.work);
  return all;
}

std::vector<SubmissionId> ids_in(const Sheet& sheet) {
  std::vector<SubmissionId> ids;
  std::ranges::transform(submissions_in(sheet), std::back_inserter(ids), &SubmissionBrief::id);
  return ids;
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

void FailureTally::add(const Submission& submission) {
  const Judgement& judgement = submission.judgement;
  for (const TestResult& test : judgement.tests) {
    HardTest& tally = tests_[{submission.problem, test.name}];
    if (test.verdict) ++tally.ran;
    if (ran_and_failed(test)) ++tally.failed;
  }
  if (judgement.score && judgement.verdict != Verdict::AC) add_mistake(submission);
}

void FailureTally::add_mistake(const Submission& submission) {
  const Judgement& judgement = submission.judgement;
  const std::string description = mistake_in_words(judgement);
  std::string signature = submission.assignment.value_or("") + "\n" + submission.problem + "\n" + description;
  for (const TestResult& test : judgement.tests)
    if (ran_and_failed(test)) signature.append("\n").append(test.name).append(name_of(*test.verdict));
  const auto [first, is_first] = first_with_.try_emplace(hash_of(signature), submission.id);
  if (is_first) return;
  Mistake& mistake = shared_[signature];
  if (mistake.submissions.empty())
    mistake = {.problem = submission.problem,
               .description = description,
               .verdict = *judgement.verdict,
               .submissions = {first->second}};
  mistake.submissions.push_back(submission.id);
}

std::vector<HardTest> FailureTally::hardest_tests(size_t count) const {
  std::vector<HardTest> hard;
  for (const auto& [key, tally] : tests_) {
    const auto& [problem, test] = key;
    if (tally.failed > 0) hard.push_back({.problem = problem, .test = test, .failed = tally.failed, .ran = tally.ran});
  }
  std::ranges::stable_sort(hard, std::greater{}, &HardTest::failed);
  hard.resize(std::min(count, hard.size()));
  return hard;
}

std::vector<Mistake> FailureTally::common_mistakes() const {
  std::vector<Mistake> mistakes;
  mistakes.reserve(shared_.size());
  for (const auto& [signature, mistake] : shared_) mistakes.push_back(mistake);
  std::ranges::stable_sort(mistakes, std::greater{}, [](const Mistake& mistake) { return mistake.submissions.size(); });
  return mistakes;
}

}  // namespace judge
