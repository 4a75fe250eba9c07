// Where the judge keeps its data and its cache.
#include <sqlite3.h>

#include "tests/end_to_end/common.hpp"

namespace judge::test {
namespace {

TEST(DataFolder, ComesFromTheOptionThenJudgeDataThenXdgThenHome) {
  const Site site;
  const auto makes_database_in = [&](const Path& folder, const Strings& arguments, const Tree& environment) {
    return !fs::exists(folder / "judge.db") && site.run(arguments, {.environment = environment}).status == 0 &&
           fs::exists(folder / "judge.db");
  };
  EXPECT_TRUE(makes_database_in(site / "given", {"verdicts", "--data", "given"}, {}));
  EXPECT_TRUE(makes_database_in(site.data(), {"verdicts"}, {{"XDG_DATA_HOME", site / "xdg"}}));
  EXPECT_TRUE(
      makes_database_in(site / "xdg/judge", {"verdicts"}, {{"JUDGE_DATA", ""}, {"XDG_DATA_HOME", site / "xdg"}}));
  EXPECT_TRUE(makes_database_in(site.home() / ".local/share/judge", {"verdicts"}, {{"JUDGE_DATA", ""}}));
}

TEST(DataFolder, IsPrivateWhenTheJudgeMakesIt) {
  const Site site;
  site.run({"verdicts", "--data", "course"});
  EXPECT_EQ(fs::status(site / "course").permissions(), fs::perms::owner_all);
}

TEST(DataFolder, ThatIsAFileIsRefused) {
  EXPECT_THAT(Site{sum_with_solutions()}.refusal({"verdicts", "--data", "right.c"}), HasSubstr("--data"));
}

TEST(DataFolder, WithANewerSchemaIsRefusedAndLeftAlone) {
  const Site site{sum_with_solutions()};
  ASSERT_EQ(site.run({"verdicts"}).status, 0);
  const Path file = site.data() / "judge.db";
  sqlite3* database = nullptr;
  ::sqlite3_open(file.c_str(), &database);
  EXPECT_EQ(::sqlite3_exec(database, "PRAGMA user_version = 9999", nullptr, nullptr, nullptr), SQLITE_OK);
  ::sqlite3_close(database);

  const std::string before = read_file(file, kMiB);
  EXPECT_THAT(site.refusal({"submit", "sum", "right.c"}), HasSubstr("newer"));
  EXPECT_TRUE(read_file(file, kMiB) == before);
}

TEST(CacheFolder, DefaultsToXdgCacheHome) {
  const Site site{sum_with_solutions()};
  site.run({"submit", "sum", "right.c"}, {.environment = {{"JUDGE_CACHE", ""}, {"XDG_CACHE_HOME", site / "xdg"}}});
  EXPECT_THAT(files_below(site / "xdg/judge"), Not(IsEmpty()));
}

TEST(OtherFolders, AreLeftEmpty) {
  const Site site{sum_with_solutions()};
  ASSERT_EQ(site.run({"submit", "sum", "right.c"}).status, 0);
  EXPECT_TRUE(fs::is_empty(site.temporary()));
  EXPECT_TRUE(fs::is_empty(site.home()));
}

}  // namespace
}  // namespace judge::test
