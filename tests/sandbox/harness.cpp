#include "tests/sandbox/harness.hpp"

namespace sandbox {

std::ostream& operator<<(std::ostream& out, const Report& report) {
  return out << "exit code " << report.exit_code << ", signal " << report.signal << ", kill reason "
             << static_cast<int>(report.killed) << ", " << report.cpu.count() << " us of CPU, " << report.peak_memory
             << " bytes of memory, errors: " << report.errors;
}

}  // namespace sandbox

namespace sandbox::test {

std::string contents_of(const Path& file) { return read_all(Fd::open(file, O_RDONLY)); }

Options options_with(Barriers allowed) {
  return {.launcher = stage() / "launcher", .launchers = 2, .allowed = allowed};
}

Background::Background(Sandbox& sandbox, const Request& request, bool alone)
    : report_{std::async(std::launch::async, [&sandbox, request, turn = Turn{stop_.get_token(), alone}] {
        return sandbox.run(request, Input{}, Output{}, turn);
      })} {}

void WithSandbox::start(Barriers allowed) {
  stop();
  folder_ = sandbox_.emplace(options_with(allowed)).folder();
  folder_->share(Fd::open(stage() / "guest", O_RDONLY), "guest");
}

void WithSandbox::stop() {
  folder_.reset();
  sandbox_.reset();
}

Request WithSandbox::request(Permissions role, Words act) const {
  act.insert(act.begin(), "./guest");
  return {.permissions = role,
          .argv = std::move(act),
          .folder = folder_->path(),
          .limits = {
              .cpu = 20s, .wall = 60s, .memory = 64 * kMiB, .file_size = kMiB, .scratch = role.files ? 4 * kMiB : 0}};
}

Outcome WithSandbox::run(const Request& request, const Input& input) {
  const Output output;
  return {sandbox_->run(request, input, output), read_all(output.file())};
}

void WithSandbox::expect_denied(const Words& act) {
  EXPECT_THAT(run(solution(act)), IsDenied()) << "solution " << testing::PrintToString(act);
  EXPECT_THAT(run(tool(act)), IsDenied()) << "tool " << testing::PrintToString(act);
}

void WithSandbox::expect_denied_only_inside(const Words& act) {
  expect_denied(act);
  EXPECT_EQ(Unconfined{act}.wait(), 0) << "control " << testing::PrintToString(act);
}

std::vector<Setting> every_setting() {
  const Barriers both = Options{}.allowed;
  return {{"Both", both},
          {"Namespaces", {.namespaces = true}},
          {"Landlock", {.landlock = both.landlock}},
          {"LandlockAbi2", {.landlock = 2}}};
}

void BehindBarriers::SetUp() {
  try {
    start(GetParam().allowed);
  } catch (const std::runtime_error& refusal) {
    // With no wall at all, the tests that are not behind a chosen one fail.
    GTEST_SKIP() << refusal.what();
  }
  if (!sandbox().missing_barriers().empty()) GTEST_SKIP() << sandbox().missing_barriers().front();
}

}  // namespace sandbox::test
