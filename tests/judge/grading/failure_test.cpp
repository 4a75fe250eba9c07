#include "judge/grading/failure.hpp"

#include <csignal>

#include "tests/support/fixtures.hpp"

namespace judge::test {

TEST(Failure, ABrokenLimitOutranksTheCrashThatItCausesAndMemoryOutranksAll) {
  using namespace std::chrono_literals;
  using sandbox::Kill;
  const sandbox::Limits limits{.cpu = 1s, .wall = 3s, .memory = 64 * kMiB, .file_size = 100};
  const std::vector<std::pair<sandbox::Report, std::optional<Verdict>>> runs{
      {{.cpu = 1s, .peak_memory = 64 * kMiB, .output_size = 100}, {}},
      {{.errors = "no memory"}, {}},
      {{.cpu = 1s + 1us}, Verdict::TLE},
      {{.signal = SIGKILL, .killed = Kill::Wall}, Verdict::TLE},
      {{.signal = SIGSEGV, .cpu = 2s}, Verdict::TLE},
      {{.signal = SIGSEGV, .cpu = 2s, .peak_memory = (64 * kMiB) + 1, .output_size = 101}, Verdict::MLE},
      {{.signal = SIGABRT, .errors = "no memory"}, Verdict::MLE},
      {{.exit_code = 1, .output_size = 101}, Verdict::OLE},
      {{.signal = SIGKILL, .killed = Kill::Memory}, Verdict::MLE},
      {{.killed = Kill::Scratch}, Verdict::OLE},
      {{.signal = SIGABRT}, Verdict::RE},
      {{.exit_code = 3}, Verdict::RE},
      {{.signal = SIGKILL, .killed = Kill::Threads}, Verdict::RE},
      {{.signal = SIGKILL}, Verdict::JE}};
  for (int row = 0; const auto& [report, expected] : runs) {
    const auto failure = failure_of(report, limits, {"no memory"});
    EXPECT_EQ(failure ? std::optional{failure->verdict} : std::nullopt, expected) << "row " << row;
    ++row;
  }
}

}  // namespace judge::test
