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
/// The most failed first.
std::vector<HardTest> hardest_tests(const std::vector<const Submission*>& submissions, size_t count);

/// Submissions that fail the same tests with the same wrong output or crash, or get the same first compiler error.
struct Mistake {
  std::string problem, description;
  Verdict verdict = Verdict::WA;
  std::vector<const Submission*> submissions;
};
/// Those that at least two share, the most common first.
std::vector<Mistake> common_mistakes(const std::vector<const Submission*>& submissions);

std::vector<const Submission*> submissions_in(const Sheet& sheet);

}  // namespace judge
