#include "judge/classroom/people/site_members.hpp"

#include <gmock/gmock.h>

#include "judge/classroom/people/matching.hpp"
#include "tests/support/property.hpp"

namespace judge::test::site_members_test {
namespace {

using lti::Member;

constexpr const char* kSite = "lti/https://lms.invalid";

User listed(const std::string& number, const std::string& name, Identities more = {}) {
  more.push_back({issuer::kNumber, number});
  return {.id = number, .name = name, .identities = std::move(more), .on_roster = true};
}

/// As Moodle's roster has them.
Member student(const std::string& subject, const std::string& name, const std::string& number = "") {
  Member member{.subject = subject, .name = name, .number = number, .role = Role::Student};
  if (!number.empty()) member.own_ids = {{issuer::kNumber, lower(number)}};
  return member;
}

Member with_login(Member member, const std::string& login) {
  member.fixed_ids = {{issuer::kLogin, login}};
  return member;
}

std::vector<Arrival> arrivals(const std::vector<Member>& members, const std::vector<User>& users,
                              bool is_whole = true) {
  return arrivals_of(members, {.issuer = kSite, .everyone = members, .is_whole = is_whole}, users);
}

/// "=1001" for one who joins, and "+ada?1001" for a new user with a candidate.
std::string fates(const std::vector<Member>& members, const std::vector<User>& users, bool is_whole = true) {
  Strings all;
  for (const Arrival& arrival : arrivals(members, users, is_whole)) {
    Strings parts{(arrival.joins ? "=" : "+") + arrival.user.id};
    append(parts, arrival.candidates);
    all.push_back(join(parts, "?"));
  }
  return join(all, ", ");
}

}  // namespace

TEST(SiteMembers, ANumberJoinsOnlyWithTheWholeRosterAndANameNever) {
  const std::vector<User> users{listed("1001", "Ada Ash"), listed("1002", "Bo Berg")};
  const std::vector<Member> members{student("6", "Ash, Ada", "1001"), student("7", "Bo Berg"),
                                    student("8", "Cy", "X9")};
  EXPECT_EQ(fates(members, users), "=1001, +Bo Berg?1002, +X9");
  EXPECT_EQ(fates({members.front()}, users, /*is_whole=*/false), "+Ash, Ada?1001");
}

TEST(SiteMembers, ALoginJoinsWhateverAClassmateCopies) {
  const std::vector<User> users{listed("1001", "Ada Ash", {{issuer::kLogin, "ada"}})};
  EXPECT_EQ(
      fates({with_login(student("8", "Ada Ash", "1001"), "eve"), with_login(student("6", "Ada Ash", "1001"), "ada")},
            users),
      "+eve?1001, =1001");
}

TEST(SiteMembers, EvidenceThatContradictsItselfJoinsNobody) {
  const User ada = listed("1001", "Ada Ash", {{issuer::kLogin, "ada"}});
  EXPECT_EQ(fates({student("6", "Eve Evans", "1001")}, {ada}), "+Eve Evans?1001");
  EXPECT_EQ(fates({with_login(student("6", "Ada Ash", "2002"), "ada")}, {ada}), "+2002?1001");
  EXPECT_EQ(fates({student("6", "Ada Ash", "01001")}, {ada}), "+01001?1001");
  EXPECT_EQ(fates({student("6", "Ada Ash", "2002")}, {ada}), "+2002");
}

TEST(SiteMembers, NobodyJoinsAUserWhoHasMoreRightsOrIsAnotherMemberAlready) {
  const User teacher{.id = "ada", .role = Role::Staff};
  Member member = with_login(student("6", "Ada Ash"), "ada");
  EXPECT_EQ(fates({member}, {teacher}), "+Ada Ash");
  member.role = Role::Staff;
  EXPECT_EQ(fates({member}, {teacher}), "=ada");
  EXPECT_EQ(fates({student("6", "Ada Ash", "1001")}, {listed("1001", "Ada Ash", {{kSite, "5"}})}), "+Ada Ash");
  EXPECT_EQ(fates({student("6", "Ada Ash", "1001")}, {listed("1001", "Ada Ash", {{"lti/other", "6"}})}), "=1001");
}

TEST(SiteMembers, ANumberUnderAnotherNameJoinsOnlyIfNoStudentIsWithoutOne) {
  const Member eve = student("7", "Eve Ash", "1001");
  for (const User& user : {listed("1001", "Ada Ash"), listed("1001", "")}) {
    EXPECT_THAT(fates({eve, student("6", "Ada Ash")}, {user}), testing::StartsWith("+Eve Ash?1001"));
    EXPECT_EQ(fates({eve, student("6", "Bo Berg", "1002")}, {user}), "=1001, +1002");
  }
}

TEST(SiteMembers, AnotherAddressSpeaksAgainstANumberWhereTheOthersAgree) {
  const std::vector<User> users{listed("1001", "Ada Ash", {{issuer::kEmail, "ada@x"}}),
                                listed("1002", "Bo Berg", {{issuer::kEmail, "bo@x"}})};
  const auto at = [](Member member, const std::string& address) {
    member.own_ids.push_back({issuer::kEmail, address});
    return member;
  };
  const Member ada = at(student("6", "Ada Ash", "1001"), "eve@y");
  EXPECT_EQ(fates({ada, at(student("7", "Bo Berg", "1002"), "bo@x")}, users), "+eve@y?1001, =1002");
  EXPECT_EQ(fates({ada, at(student("7", "Bo Berg", "1002"), "bo@y")}, users), "=1001, =1002");
}

TEST(SiteMembers, NoKeyGainsRightsByAMatch) {
  Member teacher = with_login(student("3", "Tess Tam"), "tess");
  teacher.role = Role::Staff;
  EXPECT_EQ(fates({teacher}, {{.id = "tess", .has_account = true}}), "+Tess Tam?tess");
  EXPECT_EQ(fates({teacher}, {{.id = "tess", .role = Role::Assistant, .has_account = true}}), "+Tess Tam?tess");
  EXPECT_EQ(fates({teacher}, {{.id = "tess"}}), "=tess");
}

TEST(SiteMembers, AnIdHasALetterOrADigit) {
  EXPECT_EQ(fates({student("6", "Ada Ash", ".."), student("7", ".", "/")}, {}), "+Ada Ash, +unnamed");
}

TEST(SiteMembers, NamesakesWithNumbersOfTheirOwnBothJoin) {
  EXPECT_EQ(fates({student("6", "Li Wei", "1002"), student("7", "Li Wei", "1001")},
                  {listed("1001", "Li Wei"), listed("1002", "Li Wei")}),
            "=1002, =1001");
}

TEST(SiteMembers, AStudentWhoCopiesAClassmatesProfileNeverBecomesThemNotEvenByALaterRoster) {
  for_all([](bool victim_has_number, bool copies_name, bool copies_number, bool comes_first, bool roster_is_first) {
    const User victim = listed("1001", "Ada Ash");
    std::vector<Member> members{student("6", "Ada Ash", victim_has_number ? "1001" : ""),
                                student("7", copies_name ? "Ada Ash" : "Eve Evans", copies_number ? "1001" : "")};
    if (comes_first) std::ranges::reverse(members);
    const std::vector<Arrival> found = arrivals(members, roster_is_first ? std::vector{victim} : std::vector<User>{});
    const Arrival& copier = found[comes_first ? 0 : 1];
    RC_ASSERT_FALSE(copier.joins);
    if (!roster_is_first) RC_ASSERT(enrol({victim}, {found[0].user, found[1].user}).users.front().id != copier.user.id);
  });
}

}  // namespace judge::test::site_members_test
