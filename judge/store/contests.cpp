#include "judge/store/contests.hpp"

#include "judge/store/assignments.hpp"
#include "judge/wire/json.hpp"

namespace judge::store {
namespace {

void put_teams(Connection& db, const std::string& contest, const std::vector<Team>& teams) {
  db.run("DELETE FROM teams WHERE contest = ?", {contest});
  db.run("DELETE FROM team_members WHERE contest = ?", {contest});
  for (Team team : teams) {
    for (const std::string& member : std::exchange(team.members, {}))
      db.run("INSERT INTO team_members VALUES (?, ?, ?)", {member, contest, team.id});
    db.run("INSERT INTO teams VALUES (?, ?, ?)", {contest, team.id, to_json(team)});
  }
}

std::vector<Team> teams_of(Connection& db, const std::string& contest) {
  std::map<std::string, Strings> members;
  db.each("SELECT team, user FROM team_members WHERE contest = ? ORDER BY user", {contest}, [&](Row& row) {
    const auto team = row.next<std::string>();
    members[team].push_back(row.next<std::string>());
  });
  std::vector<Team> teams;
  db.each("SELECT definition FROM teams WHERE contest = ? ORDER BY id", {contest}, [&](Row& row) {
    Team& team = teams.emplace_back(from_json<Team>(row.next<std::string>()));
    team.members = std::move(members[team.id]);
  });
  return teams;
}

}  // namespace

void put_contest(Connection& db, const ContestSetup& setup) {
  const std::string& name = setup.contest.name;
  const bool was_removed = db.one<bool>("SELECT removed FROM assignments WHERE name = ?", {name}).value_or(false);
  db.run("INSERT INTO assignments VALUES (?, '{}', 0) ON CONFLICT DO UPDATE SET removed = 0", {name});
  db.run(R"sql(
    INSERT INTO contests VALUES (?1, 1, ?2, ?3, ?4)
    ON CONFLICT DO UPDATE SET version = version + 1, definition = ?2, groups = ?3, organizations = ?4)sql",
         {name, to_json(setup.contest), to_json(setup.groups), to_json(setup.organizations)});
  put_teams(db, name, setup.teams);
  if (was_removed) bring_back_work(db, name);
}

std::vector<Contest> all_contests(Connection& db) {
  std::vector<Contest> all;
  db.each("SELECT contests.definition FROM contests CROSS JOIN assignments USING (name) WHERE NOT removed", {},
          [&](Row& row) { all.push_back(from_json<Contest>(row.next<std::string>())); });
  std::ranges::stable_sort(all, std::greater{}, &Contest::start);
  return all;
}

std::optional<Contest> find_contest(Connection& db, const std::string& name) {
  const auto definition = db.one<std::string>(
      "SELECT contests.definition FROM contests JOIN assignments USING (name) WHERE name = ? AND NOT removed", {name});
  if (!definition) return {};
  return from_json<Contest>(*definition);
}

std::optional<ContestSetup> setup_of_contest(Connection& db, const std::string& name) {
  std::optional<ContestSetup> found;
  db.each("SELECT definition, groups, organizations FROM contests WHERE name = ?", {name}, [&](Row& row) {
    found = {.contest = from_json<Contest>(row.next<std::string>()),
             .groups = from_json<std::vector<TeamGroup>>(row.next<std::string>()),
             .organizations = from_json<std::vector<Organization>>(row.next<std::string>())};
  });
  if (found) found->teams = teams_of(db, name);
  return found;
}

bool is_name_of_contest(Connection& db, const std::string& name) {
  return db.one<bool>("SELECT 1 FROM contests WHERE name = ?", {name}).has_value();
}

bool is_name_of_assignment(Connection& db, const std::string& name) {
  return db.one<bool>("SELECT 1 FROM assignments WHERE name = ?", {name}) && !is_name_of_contest(db, name);
}

std::vector<TeamPlace> team_places_of(Connection& db, const std::string& user) {
  constexpr const char* kQuery = R"sql(
    SELECT c.definition, m.team, t.definition ->> 'disqualified'
    FROM team_members AS m
    CROSS JOIN contests AS c ON c.name = m.contest
    CROSS JOIN assignments AS a ON a.name = m.contest
    CROSS JOIN teams AS t ON t.contest = m.contest AND t.id = m.team
    WHERE m.user = ? AND NOT a.removed)sql";
  std::vector<TeamPlace> all;
  db.each(kQuery, {user}, [&](Row& row) {
    TeamPlace& own = all.emplace_back(from_json<Contest>(row.next<std::string>()));
    row.read(own.team, own.disqualified);
  });
  std::ranges::stable_sort(all, std::greater{}, [](const TeamPlace& own) { return own.contest.start; });
  return all;
}

bool is_guest(Connection& db, const std::string& user) {
  return db.one<bool>("SELECT guest AND NOT staff FROM users WHERE id = ?", {user}).value_or(false);
}

int64_t add_clarification(Connection& db, const std::string& contest, const Clarification& c) {
  db.run("INSERT INTO clarifications VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
         {contest, c.from_team, c.to_team, c.reply_to, c.problem, c.text, c.at, c.by});
  return db.last_id();
}

std::vector<Clarification> clarifications_of(Connection& db, const std::string& contest) {
  constexpr const char* kQuery = R"sql(
    SELECT id, from_team, to_team, reply_to, problem, text, made_at, made_by FROM clarifications
    WHERE contest = ?
    ORDER BY id)sql";
  std::vector<Clarification> all;
  db.each(kQuery, {contest}, [&](Row& row) {
    Clarification& c = all.emplace_back();
    row.read(c.id, c.from_team, c.to_team, c.reply_to, c.problem, c.text, c.at, c.by);
  });
  return all;
}

std::optional<ContestStamp> stamp_of_contest(Connection& db, const std::string& name) {
  constexpr const char* kQuery = R"sql(
    SELECT version,
      (SELECT group_concat(revision) FROM json_each(contests.definition, '$.problems') AS own
       CROSS JOIN problems ON problems.id = own.value ->> 'id'),
      (SELECT max(id) FROM run_changes WHERE contest = ?1),
      (SELECT max(id) FROM clarifications WHERE contest = ?1)
    FROM contests JOIN assignments USING (name)
    WHERE name = ?1 AND NOT removed)sql";
  std::optional<ContestStamp> found;
  db.each(kQuery, {name}, [&](Row& row) {
    ContestStamp& stamp = found.emplace();
    row.read(stamp.version, stamp.revisions, stamp.last_run_change, stamp.last_clarification);
  });
  return found;
}

void put_run(Connection& db, SubmissionId id, const std::string& team, bool is_practice) {
  db.run("INSERT INTO runs VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET practice = ?3", {id, team, is_practice});
}

bool is_practice(Connection& db, SubmissionId id) {
  return db.one<bool>("SELECT practice FROM runs WHERE submission = ?", {id}).value_or(false);
}

std::vector<StoredRun> runs_of(Connection& db, const Contest& contest, std::optional<int64_t> changed_after) {
  constexpr const char* kSelect = R"sql(
    SELECT s.id, r.team, r.practice, s.user, s.problem, s.language, s.at, j.verdict, j.score, j.judged_at, j.time_ms, j.revision,
      iif(?2, j.groups, NULL)
    FROM submissions AS s
    LEFT JOIN judgements AS j ON j.id = s.judgement
    LEFT JOIN runs AS r ON r.submission = s.id AND s.assignment = ?1
      AND (s.judgement IS NOT NULL OR EXISTS (SELECT 1 FROM jobs WHERE submission = s.id AND kind = 'judge')))sql";
  Values values{contest.name, contest.style == ContestStyle::Ioi};
  std::string condition = " WHERE s.assignment = ?1";
  if (changed_after) {
    condition = " WHERE s.id IN (SELECT submission FROM run_changes WHERE contest = ?1 AND id > ?3)";
    values.emplace_back(*changed_after);
  }
  std::vector<StoredRun> runs;
  db.each(kSelect + condition, values, [&](Row& row) {
    StoredRun& stored = runs.emplace_back();
    ContestRun& run = stored.run;
    row.read(run.id, run.team, run.practice, run.user, run.problem, run.language, run.at);
    const auto verdict = row.next<std::optional<Verdict>>();
    if (!verdict) return;
    run.result = {.verdict = *verdict};
    row.read(run.result->score, run.result->judged_at, run.result->time, stored.revision);
    if (const auto groups = row.next<std::optional<std::string>>())
      stored.groups = from_json<std::vector<GroupResult>>(*groups);
  });
  std::ranges::sort(runs, {}, [](const StoredRun& stored) { return stored.run.id; });
  return runs;
}

}  // namespace judge::store
