#include "judge/contest/package.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "judge/contest/rules.hpp"
#include "judge/model/errors.hpp"
#include "tests/support/fixtures.hpp"

namespace judge::test::contest_package_test {
namespace {

using std::chrono::hours;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

const Tree kLeastPackage{{"contest.yaml", "id: c\nduration: 5:00:00\nstart_time: 2027-03-06T10:00:00+01\n"},
                         {"problems.yaml", "- {id: a}\n"}};

contest::Package package_of(const Tree& files) {
  const TempDir folder;
  folder.add(kLeastPackage);
  folder.add(files);
  contest::Package package = contest::read_package(folder / "", "UTC");
  contest::check(package.contents);
  return package;
}

Strings accounts_of(const contest::Package& package) {
  Strings lines;
  for (const ContestAccount& own : package.contents.accounts)
    lines.push_back(fmt::format("{}/{}/{}/{}", own.username, own.password, own.team, name_of(own.role)));
  return lines;
}

}  // namespace

TEST(ContestPackage, TheFormatOf2023IsRead) {
  const contest::Package package = package_of(
      {{"contest.yaml",
        "id: nw\nname: North West\nstart_time: 2027-03-06T10:00:00+01\nduration: 4:30:00.000\n"
        "scoreboard_freeze_duration: 1:00:00\nscoreboard_type: score\n"},
       {"problems.yaml", "- {id: b, ordinal: 2, label: Y}\n- {id: a, ordinal: 1, rgb: '#0f0', time_limit: 1.5}\n"},
       {"problems/a/problem.yaml", ""},
       {"problems/b/b.zip", ""},
       {"groups.json", R"([{"id": "g", "name": "North"}, {"id": "jury", "name": "Jury", "hidden": true}])"},
       {"organizations.json", R"([{"id": "o", "name": "Uni", "country": "NLD"}])"},
       {"teams.json",
        "[\n\t{\"id\": \"1\", \"name\": \"Z\\u00e9 \\ud83e\\udd8a \\/\", \"organization_id\": \"o\", \"group_ids\": "
        "[\"g\"]},\n"
        "\t{\"id\": 2, \"name\": \"x\", \"display_name\": \"Test\", \"organization_id\": null, \"group_ids\": "
        "[\"jury\"]}]"},
       {"accounts.yaml",
        "- {username: t1, password: 0012, type: team, team_id: 1}\n- {username: boss, password: ' p', type: admin}\n"
        "- {username: tv, password: p, type: analyst}\n"},
       {"languages.json", R"([{"id": "cpp"}])"},
       {"judgement-types.json", R"([{"id": "CE", "penalty": true}])"}});
  const Contest& contest = package.contents.contest;
  EXPECT_EQ(format_time(contest.end()), format_time(parse_time("2027-03-06T13:30:00Z").value()));
  EXPECT_EQ(std::tie(contest.name, contest.title, contest.freeze, contest.style, contest.compile_penalty),
            std::tuple("nw", "North West", hours{1}, ContestStyle::Ioi, true));
  EXPECT_THAT(contest.problems,
              ElementsAre(Contest::Problem{"a", "A", "", "#0f0"}, Contest::Problem{"b", "Y", "", ""}));
  EXPECT_THAT(contest.languages, ElementsAre("cpp"));
  EXPECT_EQ(package.problem_files.at(0).time_limit, Millis{1500});
  EXPECT_EQ(package.problem_files.at(1).path.filename(), "b.zip");
  const std::vector<Team>& teams = package.contents.teams;
  EXPECT_EQ(std::tie(teams.at(0).name, teams.at(0).hidden, teams.at(1).name, teams.at(1).hidden),
            std::tuple("Zé 🦊 /", false, "Test", true));
  EXPECT_THAT(accounts_of(package), ElementsAre("t1/0012/1/student", "boss/ p//staff"));
  EXPECT_THAT(texts_of(package.warnings), ElementsAre(HasSubstr("such as tv")));
}

TEST(ContestPackage, OlderKeysAndTablesFromWindowsAreRead) {
  const TempDir folder;
  folder.add({{"old/config/contest.yaml",
               "\xEF\xBB\xBFshort-name: Old One\r\nduration: 2:00\r\nscoreboard-freeze: 1:30:00\r\npenalty-time: 10\r\n"
               "start-time: 2027-03-06 10:00\r\nproblemset:\r\n  - {letter: P, short-name: sum, color: red}\r\n"},
              {"old/config/sum/problem.yaml", "limits: {timeout: 3}"},
              {"old/config/groups.tsv", "groups\t1\r\n5\tEast\r\n"},
              {"old/config/teams.tsv",
               "File_Version\t2\r\n7\t99\t5\t\"Quoted\" name\tOld University\tOU\tUSA\r\n\r\n8\tnull\t6\tB\tOld "
               "University\tOU\r\n"},
              {"old/config/accounts.tsv", "accounts\t1\r\nteam\tSeven\tteam-007\tsecret\r\njudge\tJ\tjudge1\tj\r\n"}});
  const contest::Package package = contest::read_package(folder / "old", "Asia/Tokyo");
  const Contest& contest = package.contents.contest;
  EXPECT_EQ(std::tie(contest.name, contest.duration, contest.freeze, contest.penalty),
            std::tuple("Old-One", hours{2}, std::chrono::minutes{30}, 10));
  EXPECT_EQ(contest.start, parse_time("2027-03-06T01:00:00Z"));
  EXPECT_EQ(package.problem_files.at(0).path.filename(), "sum");
  EXPECT_EQ(package.problem_files.at(0).time_limit, Millis{3000});
  EXPECT_EQ(package.contents.teams.at(0).name, "\"Quoted\" name");
  EXPECT_EQ(package.contents.organizations.size(), 1U);
  EXPECT_THAT(accounts_of(package), ElementsAre("team-007/secret/7/student", "judge1/j//assistant"));
  EXPECT_THAT(texts_of(package.warnings), ElementsAre(HasSubstr("such as `6`")));
}

TEST(ContestPackage, AMistakeIsNamed) {
  const std::vector<std::pair<Tree, std::string>> cases{
      {{{"contest.yaml", "id: c\nduration: 5\n"}}, "contest.yaml:2: `duration` must be a length like 5:00:00"},
      {{{"contest.yaml", "id: c\nduration: 5h\nstart_time:\n"}}, "has no start time"},
      {{{"contest.yaml", "id: c\nduration: 1h\nstart_time: 2027-03-06 10:00\nscoreboard_freeze_duration: 2h"}},
       "a freeze of 2:00:00 does not fit"},
      {{{"problems.yaml", "- {label: A}\n"}}, "problems.yaml:1: a problem needs an `id`"},
      {{{"problems.yaml", "- {id: a, label: A}\n- {id: b, label: a}\n"}}, "b needs a label of its own"},
      {{{"problems.yaml", "- {id: a, rgb: 'url(x)'}\n"}}, "the `rgb` of a"},
      {{{"teams.json", R"([{"id": "1", "name": "a"},])"}}, "teams.json:1: this is not JSON"},
      {{{"teams.json", R"([{"id": "1", "name": "a"}, {"id": "1", "name": "b"}])"}}, "the team `1` is there twice"},
      {{{"teams.json", R"([{"id": "a\"b", "name": "a"}])"}}, "the id of each team must be"},
      {{{"teams.tsv", "1,2,3,Commas\n"}}, "teams.tsv:1: this needs 4 cells with tabs"}};
  for (const auto& mistake : cases)
    EXPECT_THAT([&] { package_of(mistake.first); }, ThrowsMessage<InputError>(HasSubstr(mistake.second)));
}

TEST(ContestPackage, ASlipThatWouldChangeTheContestIsWarnedOf) {
  const contest::Package package = package_of(
      {{"contest.yaml", kLeastPackage.at("contest.yaml") + "scoreboard_freeze_duraton: 1:00:00\nauthor: A\n"},
       {"teams.csv", ""}});
  EXPECT_THAT(texts_of(package.warnings),
              ElementsAre(HasSubstr("did you mean `scoreboard_freeze_duration`"), HasSubstr("teams.csv is ignored")));
}

TEST(ContestPackage, NothingOutsideItIsRead) {
  for (const char* link : {"package/accounts.yaml", "package/a"}) {
    const TempDir folder;
    folder.add({{"secret", "canary"}, {"package/contest.yaml", "duration: 1h"}, {"package/problems.yaml", "- id: a"}});
    fs::create_symlink(folder / "secret", folder / link);
    EXPECT_THAT([&] { contest::read_package(folder / "package", "UTC"); },
                ThrowsMessage<InputError>(HasSubstr("outside")));
  }
}

}  // namespace judge::test::contest_package_test
