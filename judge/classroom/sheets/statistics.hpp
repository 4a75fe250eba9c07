// What a class's results say as a whole.
#pragma once

#include "judge/classroom/sheets/sheet.hpp"

namespace judge {

/// How many students have 0-9% of the points, 10-19%, and so on; the last is those with 100%.
std::array<size_t, 11> score_distribution(const Sheet& sheet);

struct HardTest {
  std::string problem, test;
  size_t failed = 0, ran = 0;
};

/// Submissions that fail the same tests with the same wrong output or crash, or get the same first compiler error.
struct Mistake {
  std::string problem, description;
  Verdict verdict = Verdict::WA;
  std::vector<SubmissionId> submissions;
};

/// Sees a class's submissions one at a time, and keeps little of each.
class FailureTally {
 public:
  void add(const Submission& submission);

  /// The most failed first.
  [[nodiscard]] std::vector<HardTest> hardest_tests(size_t count) const;
  /// Those that at least two share, the most common first.
  [[nodiscard]] std::vector<Mistake> common_mistakes() const;

 private:
  void add_mistake(const Submission& submission);

  std::map<std::pair<std::string, std::string>, HardTest> tests_;  ///< By problem and test.
  std::map<Hash, SubmissionId> first_with_;                        ///< By the hash of a mistake's signature.
  std::map<std::string, Mistake> shared_;                          ///< By signature.
};

std::vector<const SubmissionBrief*> submissions_in(const Sheet& sheet);
std::vector<SubmissionId> ids_in(const Sheet& sheet);

}  // namespace judge
