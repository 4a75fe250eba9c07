#include "tests/end_to_end/database.hpp"
#include "tests/end_to_end/served.hpp"

namespace judge::test {
namespace {

class Backup : public testing::Test {
 protected:
  Backup() { site.run({"submit", "sum", "right.c", "--user", "ada"}); }

  void expect_written(const Strings& more = {}) const {
    Strings arguments{"backup", "b.db"};
    append(arguments, more);
    const Outcome outcome = site.run(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome;
  }
  /// Also checks that the file stays as it is, with nothing beside it.
  [[nodiscard]] std::string refusal_for(const Path& data) const {
    const std::string before = read_file(site / "b.db", kGiB);
    std::string message = site.refusal({"backup", "b.db", "--data", data});
    EXPECT_TRUE(read_file(site / "b.db", kGiB) == before);
    for (const auto& entry : fs::directory_iterator{site / ""})
      EXPECT_THAT(entry.path().filename().native(), Not(StartsWith(".")));
    return message;
  }
  void restore_into(const Path& data) const {
    fs::create_directories(data);
    fs::copy(site / "b.db", data / "judge.db");
  }
  static Strings offered_by(const Served& served, const std::string& key) {
    return rows_of(served.ask("GET /api/v1/problems", key).json().at("problems"), {"id"});
  }

  const Site site{sum_with_solutions()};
};

TEST_F(Backup, ReplacesYesterdaysUnaskedEvenAfterUsersWereMerged) {
  site.add({{"b.db", ""}});
  site.run({"submit", "sum", "wrong.c", "--user", "adda"});
  expect_written();
  ASSERT_EQ(site.run({"user", "merge", "adda", "ada"}).status, 0);
  site.run({"rejudge", "--force"});
  expect_written();
  restore_into(site / "restored");
  expect_written({"--data", "restored"});
}

TEST_F(Backup, NeverReplacesAnotherCoursesUnasked) {
  site.run({"verdicts", "--data", "empty"});
  expect_written({"--data", "empty"});
  EXPECT_THAT(refusal_for(site.data()), AllOf(HasSubstr("another course"), HasSubstr("--replace")));
  expect_written({"--replace"});
  EXPECT_THAT(refusal_for("empty"), HasSubstr("another course"));
}

TEST_F(Backup, NeverReplacesOneWithMoreInItUnasked) {
  expect_written();
  restore_into(site / "older");
  site.run({"user", "add", "bo"});
  expect_written();
  EXPECT_THAT(refusal_for("older"), HasSubstr("more in it than this course: 1 recorded change, 1 user;"));

  site.run({"submit", "sum", "wrong.c", "--user", "ada"});
  expect_written();
  for (int round = 0; round < 2; ++round) site.run({"submit", "sum", "right.c", "--user", "bo", "--data", "older"});
  EXPECT_THAT(refusal_for("older"),
              HasSubstr("more in it than this course: 1 submission, 1 verdict, 1 recorded change;"));
}

TEST_F(Backup, OneOfRelease1IsToldByItsContents) {
  write_schema_one(site / "b.db", site / "gone");
  sql_in(site / "b.db", "PRAGMA journal_mode = DELETE");
  EXPECT_THAT(refusal_for(site.data()), HasSubstr("another course"));
  restore_into(site / "upgraded");
  sql_in(site / "b.db", "INSERT INTO exports VALUES (99, 'hw1', 'tess', 1, 0)");
  EXPECT_THAT(refusal_for("upgraded"), HasSubstr("1 export"));
  sql_in(site / "b.db", "DELETE FROM exports WHERE id = 99");
  expect_written({"--data", "upgraded"});
}

TEST_F(Backup, WhatCannotBeComparedIsReplacedOnlyWhenAskedAndACourseNever) {
  site.add({{"b.db", "notes"}});
  EXPECT_THAT(refusal_for(site.data()), HasSubstr("not a backup"));
  expect_written({"--replace"});
  sql_in(site / "b.db", "PRAGMA user_version = 999");
  EXPECT_THAT(refusal_for(site.data()), HasSubstr("newer judge"));
  fs::resize_file(site / "b.db", 5000);
  EXPECT_THAT(refusal_for(site.data()), HasSubstr("cannot be read"));
  for (const char* name : {"judge.db", "judge.db-wal", "processes.lock"})
    EXPECT_THAT(site.refusal({"backup", site.data() / name, "--replace"}), HasSubstr("part of a course"));
  EXPECT_THAT(site.refusal({"backup", "sum", "--replace"}), HasSubstr("not a regular file"));
}

TEST_F(Backup, AnUnsoundCopyNeverTakesThePlaceOfASoundOne) {
  expect_written();
  const std::string before = read_file(site / "b.db", kGiB);
  sql_in(site.data() / "judge.db", R"sql(
    PRAGMA writable_schema = ON;
    UPDATE sqlite_schema SET sql = replace(sql, 'name TEXT,', 'name TEXT NOT NULL,') WHERE name = 'users')sql");
  const Outcome outcome = site.run({"backup", "b.db"});
  EXPECT_EQ(outcome.status, 3) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("unsound"));
  EXPECT_TRUE(read_file(site / "b.db", kGiB) == before);
}

TEST_F(Backup, OfACourseWithABrokenPageFailsAndLeavesTheLastOne) {
  expect_written();
  const std::string before = read_file(site / "b.db", kGiB);
  const Path database = site.data() / "judge.db";
  const auto start = parse_integer(
      sql_in(database,
             "SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'judgements'")
          .at(0));
  write_file(database, read_file(database, kGiB).replace(static_cast<size_t>(*start), 100, 100, 'x'));
  const Outcome outcome = site.run({"backup", "b.db"});
  EXPECT_EQ(outcome.status, 3) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("restore a backup"));
  EXPECT_TRUE(read_file(site / "b.db", kGiB) == before);
}

TEST_F(Backup, RestoredItGivesStudentsTheirKeysProblemsAndLanguages) {
  const std::string languages = "own: {like: c}\n";
  write_file(site.data() / "languages.yaml", languages);
  const Site elsewhere{sum_problem("", "private/")};
  site.run({"submit", elsewhere / "private", "right.c"});
  const std::string key = Served{site}.add_student("bo");
  site.add(sum_problem("", "unused/"));
  fs::copy(site / "sum/problem.yaml", site / "unused", fs::copy_options::overwrite_existing);
  site.add({{"broken/problem.yaml", "limit: 1"}});
  const Outcome outcome = site.run({"backup", "b.db"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("`broken` is not in the backup"));

  const Site restored;
  restore_into(restored.data());
  for (const Path& folder : {site / "sum", site / "unused", site.data()}) fs::remove_all(folder);
  const Json body{{"problem", "unused"}, {"language", "own"}, {"filename", "a.c"}, {"source", kRightSum}};
  Served served{restored};
  EXPECT_THAT(offered_by(served, key), AllOf(IsSupersetOf({"sum", "unused"}), Not(Contains("private"))));
  const Reply reply = served.ask("POST /api/v1/submissions?wait=100", key, text_of(body));
  EXPECT_EQ(row_of(reply.json(), {"language", "verdict"}), "own AC");
  EXPECT_EQ(read_file(restored.data() / "languages.yaml", kKiB), languages);

  // From now on the folders decide again.
  fs::remove(restored.data() / "languages.yaml");
  restored.add(sum_problem("", "unused/"));
  served.restart();
  fs::remove_all(restored / "unused");
  served.restart();
  EXPECT_THAT(offered_by(served, key), AllOf(Contains("sum"), Not(Contains("unused"))));
  EXPECT_FALSE(fs::exists(restored.data() / "languages.yaml"));
}

}  // namespace
}  // namespace judge::test
