#pragma once

#include <gmock/gmock.h>

#include <future>
#include <optional>
#include <ostream>

#include "sandbox/sandbox.hpp"
#include "tests/sandbox/host.hpp"
#include "tests/support/fixtures.hpp"

namespace sandbox {

std::ostream& operator<<(std::ostream& out, const Report& report);

}  // namespace sandbox

namespace sandbox::test {

using namespace std::chrono_literals;
using judge::test::eventually;
using judge::test::TempDir;
using testing::AllOf;
using testing::Ge;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Lt;
using testing::Not;
namespace fs = std::filesystem;

inline constexpr uint64_t kMiB = 1 << 20;

struct Outcome : Report {
  std::string output;
};

MATCHER(Succeeds, "") { return arg.succeeded(); }
MATCHER(IsDenied, "") {
  return arg.killed == Kill::None && arg.signal == 0 && arg.exit_code > 0 && arg.exit_code < 255;
}
MATCHER_P(FailsWith, error, "") { return arg.killed == Kill::None && arg.signal == 0 && arg.exit_code == error; }
MATCHER_P(IsKilledFor, reason, "") { return arg.killed == reason && arg.signal == SIGKILL; }

std::string contents_of(const Path& file);
Options options_with(Barriers allowed = Options{}.allowed);

/// A run in another thread. Destroying it cancels it.
class Background {
 public:
  Background(Sandbox& sandbox, const Request& request, bool alone = false);
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;
  ~Background() { cancel(); }

  void cancel() { stop_.request_stop(); }
  [[nodiscard]] bool ends_within(Micros time) const { return report_.wait_for(time) == std::future_status::ready; }
  Report get() { return report_.get(); }

 private:
  std::stop_source stop_;
  std::future<Report> report_;
};

/// A sandbox with two launchers, and a folder that holds the guest program.
class WithSandbox : public testing::Test {
 protected:
  void SetUp() override { start(Options{}.allowed); }
  void start(Barriers allowed);
  void stop();

  Sandbox& sandbox() { return *sandbox_; }
  [[nodiscard]] const Folder& folder() const { return *folder_; }

  /// With limits that no well-behaved guest meets on a busy machine. A tool has scratch space.
  [[nodiscard]] Request request(Permissions role, Words act) const;
  [[nodiscard]] Request solution(Words act) const { return request(kSolution, std::move(act)); }
  [[nodiscard]] Request tool(Words act) const { return request(kTool, std::move(act)); }

  Outcome run(const Request& request, const Input& input = Input{});
  /// Neither role can do it.
  void expect_denied(const Words& act);
  /// Neither role can do it, though the same user can outside.
  void expect_denied_only_inside(const Words& act);

 private:
  std::optional<Sandbox> sandbox_;
  std::optional<Folder> folder_;
};

struct Setting {
  std::string name;
  Barriers allowed;

  friend std::ostream& operator<<(std::ostream& out, const Setting& setting) { return out << setting.name; }
};

std::vector<Setting> every_setting();

/// Its tests run once for each choice of barriers, and skip one that the host lacks.
class BehindBarriers : public WithSandbox, public testing::WithParamInterface<Setting> {
 protected:
  void SetUp() override;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare
#define SUITE_BEHIND_BARRIERS(Name) \
  using Name = BehindBarriers;      \
  INSTANTIATE_TEST_SUITE_P(, Name, testing::ValuesIn(every_setting()), testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace sandbox::test
