// Choosing the barriers, and refusing to start.
#include <sys/stat.h>

#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

TEST(Startup, WithoutAWallItRefusesAndLeavesNothing) {
  EXPECT_THAT([] { Sandbox{options_with({})}; },
              testing::ThrowsMessage<std::runtime_error>(
                  AllOf(HasSubstr("refusing to run programs"), HasSubstr("allow namespaces or Landlock"))));
  EXPECT_THAT(workspaces(), IsEmpty());
}

TEST(Startup, AWallThatFailsItsTrialIsNamedWithItsRemedy) {
  Options options = options_with({.namespaces = true});
  options.launcher = "/bin/false";
  EXPECT_THAT([&] { Sandbox{options}; }, testing::ThrowsMessage<std::runtime_error>(
                                             AllOf(HasSubstr("allow unprivileged user namespaces"),
                                                   HasSubstr("sudo /bin/allow-namespaces"), Not(HasSubstr("sysctl")))));
  EXPECT_THAT(workspaces(), IsEmpty());
}

TEST(Startup, AMissingLauncherIsNamedAndLeavesNothing) {
  EXPECT_THAT([] { Sandbox{{.launcher = stage() / "absent"}}; },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("absent")));
  EXPECT_THAT(workspaces(), IsEmpty());
}

SUITE_BEHIND_BARRIERS(ChosenBarriers);

TEST_P(ChosenBarriers, AreTheOnesInForce) {
  const Barriers allowed = GetParam().allowed;
  EXPECT_EQ(sandbox().barriers().namespaces, allowed.namespaces);
  EXPECT_EQ(sandbox().barriers().landlock > 0, allowed.landlock > 0);
  EXPECT_LE(sandbox().barriers().landlock, allowed.landlock);
}

TEST_P(ChosenBarriers, WorkUnderAStrictUmask) {
  const mode_t usual = ::umask(077);
  start(GetParam().allowed);
  write_all(folder().create("data/file"), "text");
  for (const Permissions role : {kSolution, kTool}) EXPECT_EQ(run(request(role, {"read", "data/file"})).output, "text");
  ::umask(usual);
}

}  // namespace
}  // namespace sandbox::test
