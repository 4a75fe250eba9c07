// Contests, their teams and their clarifications. One that has been removed is seen only where that is said.
#pragma once

#include "judge/model/contest.hpp"
#include "judge/store/sqlite.hpp"

namespace judge::store {

/// Replaces its teams too. One that had been removed gets its submissions back.
void put_contest(Connection& db, const ContestSetup& setup);
/// The latest first.
std::vector<Contest> all_contests(Connection& db);
std::optional<Contest> find_contest(Connection& db, const std::string& name);
/// Also of one that has been removed.
std::optional<ContestSetup> setup_of_contest(Connection& db, const std::string& name);
/// Both count those that have been removed.
bool is_name_of_contest(Connection& db, const std::string& name);
bool is_name_of_assignment(Connection& db, const std::string& name);

struct TeamPlace {
  Contest contest;
  std::string team;
  bool disqualified = false;
};
/// The latest first.
std::vector<TeamPlace> team_places_of(Connection& db, const std::string& user);
bool is_guest(Connection& db, const std::string& user);

int64_t add_clarification(Connection& db, const std::string& contest, const Clarification& clarification);
/// Oldest first.
std::vector<Clarification> clarifications_of(Connection& db, const std::string& contest);

/// Each part changes when that part of a contest does.
struct ContestStamp {
  int64_t version = 0;
  std::string revisions;  ///< Of its problems.
  int64_t last_run_change = 0, last_clarification = 0;
};
/// Empty if there is no such contest.
std::optional<ContestStamp> stamp_of_contest(Connection& db, const std::string& name);

/// One that has a team already keeps it.
void put_run(Connection& db, SubmissionId id, const std::string& team, bool is_practice);
bool is_practice(Connection& db, SubmissionId id);

struct StoredRun {
  ContestRun run;  ///< Without subtasks. It has no team if it is not among the contest's runs, as when it is withdrawn.
  Hash revision;
  std::vector<GroupResult> groups;  ///< Only in a contest with scores.
};
/// By id: all of a contest's submissions, or those that have changed since a stamp's `last_run_change`.
std::vector<StoredRun> runs_of(Connection& db, const Contest& contest, std::optional<int64_t> changed_after = {});

}  // namespace judge::store
