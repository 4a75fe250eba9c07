// Finding grants, and the secrets that they would expose.
#include "sandbox/grants.hpp"
#include "tests/sandbox/harness.hpp"

namespace sandbox::test {
namespace {

TEST(Grants, PatternsExpandToWhatExists) {
  const TempDir tools{{{"lib1/a", ""}, {"lib2/a", ""}, {"other/a", ""}}};
  fs::create_symlink("nowhere", tools / "lib3");
  EXPECT_EQ(expand_grants({tools / "lib*", tools / "missing"}), (Words{tools / "lib1", tools / "lib2"}));
}

TEST(Grants, OneAboveAtOrInsideASecretExposesIt) {
  for (const char* grant : {"/", "/opt", "/opt/problems", "/opt/problems/", "/opt/problems/sum/tests"}) {
    const auto exposure = find_exposure({"/elsewhere", grant}, {"/opt/problems"});
    ASSERT_TRUE(exposure) << grant;
    EXPECT_EQ(exposure->grant, grant);
    EXPECT_EQ(exposure->secret, "/opt/problems");
  }
}

TEST(Grants, ANameThatOnlyStartsAlikeExposesNothing) {
  EXPECT_FALSE(find_exposure({"/opt/prob", "/opt/problems2"}, {"/opt/problems"}));
}

TEST(Grants, SymbolicLinksDoNotHideAnExposure) {
  const TempDir host{{{"toolchain/problems/answer", ""}}};
  fs::create_symlink("toolchain", host / "alias");
  EXPECT_TRUE(find_exposure({host / "alias"}, {host / "toolchain/problems"}));
  EXPECT_TRUE(find_exposure({host / "toolchain"}, {host / "alias/cache-to-be-made"}));
}

TEST(Grants, TheSystemLibrariesLeaveOutWhereTheJudgeIsInstalled) {
  EXPECT_THAT(system_libraries(), Not(IsEmpty()));
  EXPECT_FALSE(find_exposure(system_libraries(), {"/usr/share/judge", "/usr/libexec/judge", "/usr/lib/judge"}));
}

}  // namespace
}  // namespace sandbox::test
