// A contest package's teams, groups, organizations and accounts: as JSON or YAML, or as the older tables with tabs.
#include <fmt/format.h>

#include <set>

#include "judge/contest/package_files.hpp"
#include "judge/contest/rules.hpp"
#include "judge/model/errors.hpp"

namespace judge::contest {
namespace {

/// The rows after the one that gives the version. Cells are never quoted. Each has at least `columns` cells.
std::vector<Strings> rows_of_table(const Path& file, size_t needed, size_t columns) {
  constexpr Bytes kLargestTable = 16 * kMiB;
  std::vector<Strings> rows;
  size_t number = 0;
  for (const std::string& line : lines_of(read_text(file, kLargestTable))) {
    ++number;
    Strings cells = split(line, '\t');
    for (std::string& cell : cells) cell = std::string{trim(cell)};
    if (trim(line).empty() || line.starts_with('#')) continue;
    if (rows.empty() && contains(Strings{"file_version", "teams", "groups", "accounts"}, lower(cells.front())))
      continue;
    if (cells.size() < needed)
      throw InputError{fmt::format("{}:{}: this needs {} cells with tabs between them, and has {}",
                                   file.filename().native(), number, needed, cells.size())};
    cells.resize(std::max(cells.size(), columns));
    rows.push_back(std::move(cells));
  }
  return rows;
}

std::string id_in(const Yaml& entry) { return std::string{trim(entry.at("id", "1").text())}; }

std::string country_from(const std::string& text) {
  const bool is_code = text.size() == 3 && std::ranges::all_of(text, [](char c) { return c >= 'A' && c <= 'Z'; });
  return is_code ? text : "";
}

std::vector<TeamGroup> groups_in(const Path& folder) {
  std::vector<TeamGroup> groups;
  if (const auto file = document_in(folder, "groups")) {
    for (const Yaml& entry : load_document(*file).items())
      groups.push_back({.id = id_in(entry),
                        .name = text_in(entry, {"name", "id"}),
                        .type = text_in(entry, {"type"}),
                        .icpc_id = text_in(entry, {"icpc_id"})});
  } else if (fs::exists(folder / "groups.tsv")) {
    for (const Strings& row : rows_of_table(folder / "groups.tsv", 2, 2))
      groups.push_back({.id = row[0], .name = row[1], .icpc_id = row[0]});
  }
  return groups;
}

std::vector<Organization> organizations_in(const Path& folder) {
  std::vector<Organization> organizations;
  if (const auto file = document_in(folder, "organizations")) {
    for (const Yaml& entry : load_document(*file).items())
      organizations.push_back({.id = id_in(entry),
                               .name = text_in(entry, {"name", "formal_name", "id"}),
                               .formal_name = text_in(entry, {"formal_name"}),
                               .country = country_from(text_in(entry, {"country"})),
                               .icpc_id = text_in(entry, {"icpc_id"})});
  }
  return organizations;
}

/// DOMjudge hides whole groups, such as its observers.
std::set<std::string> hidden_groups_in(const Path& folder) {
  std::set<std::string> hidden;
  if (const auto file = document_in(folder, "groups")) {
    for (const Yaml& entry : load_document(*file).items())
      if (text_in(entry, {"hidden"}) == "true") hidden.insert(id_in(entry));
  }
  return hidden;
}

Team team_from(const Yaml& entry, const std::set<std::string>& hidden_groups) {
  Team team{.id = id_in(entry),
            .name = text_in(entry, {"display_name"}),
            .label = text_in(entry, {"label"}),
            .icpc_id = text_in(entry, {"icpc_id"}),
            .organization = text_in(entry, {"organization_id"})};
  if (team.name.empty()) team.name = text_in(entry, {"name"});
  if (const Yaml* groups = value_in(entry, {"group_ids", "group_id"})) team.groups = groups->texts();
  const Yaml* hidden = entry.find("hidden");
  team.hidden = (hidden && hidden->flag()) ||
                std::ranges::any_of(team.groups, [&](const std::string& id) { return hidden_groups.contains(id); });
  return team;
}

/// Its columns are the number, the ICPC id, the group, the name, and the institution's name, short name, country and
/// id.
void read_team_table(const Path& file, ContestSetup& setup) {
  for (Strings& row : rows_of_table(file, 4, 8)) {
    std::ranges::replace(row, std::string{"null"}, std::string{});
    Team team{.id = row[0], .name = row[3], .icpc_id = row[1], .groups = words_of(replace_all(row[2], ",", " "))};
    Organization school{
        .id = row[7], .name = row[5].empty() ? row[4] : row[5], .formal_name = row[4], .country = country_from(row[6])};
    if (!school.name.empty()) {
      std::vector<Organization>& all = setup.organizations;
      const auto known = school.id.empty() ? std::ranges::find(all, school.name, &Organization::name)
                                           : std::ranges::find(all, school.id, &Organization::id);
      if (school.id.empty()) school.id = "org" + std::to_string(all.size() + 1);
      team.organization = known == all.end() ? school.id : known->id;
      if (known == all.end()) all.push_back(std::move(school));
    }
    setup.teams.push_back(std::move(team));
  }
}

void read_teams(const Path& folder, ContestSetup& setup) {
  if (const auto file = document_in(folder, "teams")) {
    const std::set<std::string> hidden_groups = hidden_groups_in(folder);
    for (const Yaml& entry : load_document(*file).items()) setup.teams.push_back(team_from(entry, hidden_groups));
  } else if (fs::exists(folder / "teams2.tsv")) {
    read_team_table(folder / "teams2.tsv", setup);
  } else if (fs::exists(folder / "teams.tsv")) {
    read_team_table(folder / "teams.tsv", setup);
  }
}

/// Packages often name a group or an organization that only another system knows.
void add_what_teams_name(Package& package) {
  ContestSetup& setup = package.contents;
  Strings missing;
  const auto add_to = [&](auto& known, const std::string& id) {
    if (id.empty() || std::ranges::any_of(known, [&](const auto& own) { return own.id == id; })) return;
    known.push_back({.id = id, .name = id});
    missing.push_back(id);
  };
  for (const Team& team : setup.teams) {
    for (const std::string& group : team.groups) add_to(setup.groups, group);
    add_to(setup.organizations, team.organization);
  }
  if (!missing.empty())
    package.warnings.emplace_back(
        fmt::format("the package does not describe {} of its teams' groups and organizations, such as `{}`, so they "
                    "are shown by their ids",
                    missing.size(), missing.front()));
}

/// In a table, `team-007` is the account of team 7.
std::string team_of_username(const std::string& username, const ContestSetup& setup) {
  const std::string digits = username.substr(username.find_last_not_of("0123456789") + 1);
  for (const std::string& id : {username, digits})
    if (setup.team(id)) return id;
  const auto number = parse_integer(digits);
  return number ? std::to_string(*number) : username;
}

/// Each with its type.
std::vector<std::pair<std::string, ContestAccount>> accounts_in(const Path& folder, const ContestSetup& setup) {
  std::vector<std::pair<std::string, ContestAccount>> accounts;
  if (const auto file = document_in(folder, "accounts")) {
    for (const Yaml& entry : load_document(*file).items()) {
      const Yaml* password = entry.find("password");
      ContestAccount account{.username = text_in(entry, {"username", "id"}),
                             .password = password ? password->text() : "",
                             .name = text_in(entry, {"name"}),
                             .team = text_in(entry, {"team_id"})};
      if (account.username.empty()) entry.fail("an account needs a `username`");
      const std::string type = text_in(entry, {"type"});
      accounts.emplace_back(type.empty() && !account.team.empty() ? "team" : type, std::move(account));
    }
  } else if (fs::exists(folder / "accounts.tsv")) {
    for (const Strings& row : rows_of_table(folder / "accounts.tsv", 3, 4))
      accounts.emplace_back(row[0], ContestAccount{.username = row[2], .password = row[3], .name = row[1]});
  }
  for (auto& [type, account] : accounts) {
    if (lower(type) != "team")
      account.team.clear();
    else if (account.team.empty())
      account.team = team_of_username(account.username, setup);
  }
  return accounts;
}

void read_accounts(const Path& folder, Package& package) {
  const std::map<std::string, Role> roles{{"team", Role::Student}, {"judge", Role::Assistant}, {"admin", Role::Staff}};
  ContestImport& contents = package.contents;
  const bool lists_teams = !contents.teams.empty();
  Strings of_other_types;
  Strings of_unknown_teams;
  for (auto& [type, account] : accounts_in(folder, contents)) {
    if (!roles.contains(lower(type))) {
      of_other_types.push_back(account.username);
      continue;
    }
    account.role = roles.at(lower(type));
    if (!account.team.empty() && !contents.team(account.team)) {
      if (lists_teams) {
        of_unknown_teams.push_back(account.username);
        continue;
      }
      contents.teams.push_back({.id = account.team, .name = account.name.empty() ? account.username : account.name});
    }
    contents.accounts.push_back(std::move(account));
  }
  const auto warn_of = [&](const Strings& left_out, const char* why) {
    if (left_out.empty()) return;
    package.warnings.emplace_back(
        fmt::format("left out: {} {}, such as {}", counted(left_out.size(), "account"), why, left_out.front()));
  };
  warn_of(of_other_types, "of another type than team, judge and admin");
  warn_of(of_unknown_teams, "whose team is not in the package");
}

}  // namespace

void read_people(const Path& folder, Package& package) {
  package.contents.groups = groups_in(folder);
  package.contents.organizations = organizations_in(folder);
  read_teams(folder, package.contents);
  if (package.contents.teams.size() > kMostTeams)
    throw InputError{"a contest may have up to " + counted(kMostTeams, "team"), Refusal::TooLarge};
  add_what_teams_name(package);
  read_accounts(folder, package);
}

}  // namespace judge::contest
