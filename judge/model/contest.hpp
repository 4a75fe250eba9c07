// A contest is an assignment with teams and a scoreboard. Its standings are never stored: judge/contest works them out.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <vector>

#include "judge/model/account.hpp"
#include "judge/model/message.hpp"
#include "judge/model/submission.hpp"

namespace judge {

inline constexpr size_t kMostContestProblems = 50;
inline constexpr size_t kMostTeams = 5'000;
inline constexpr size_t kLongestClarification = 4'000;

enum class ContestStyle : uint8_t { Icpc, Ioi };
constexpr auto names_of(ContestStyle) { return std::array{"icpc", "ioi"}; }

enum class ContestPhase : uint8_t { Upcoming, Running, Ended };
constexpr auto names_of(ContestPhase) { return std::array{"upcoming", "running", "ended"}; }

struct Contest {
  struct Problem {
    std::string id, label;
    std::string color, rgb;  ///< Of its balloon; either may be empty.
    bool operator==(const Problem&) const = default;
  };

  std::string name, title;
  ContestStyle style = ContestStyle::Icpc;
  std::vector<Problem> problems;
  Time start;
  Millis duration{};
  Millis freeze{};       ///< How long before the end the scoreboard freezes.
  int64_t penalty = 20;  ///< Minutes for each rejected submission to a problem that is solved later.
  bool compile_penalty = false;
  Strings languages;      ///< Ids or families; empty allows all.
  bool is_public = true;  ///< Anyone may see its scoreboard.
  bool practice = true;   ///< Teams may go on submitting after the end.
  std::optional<Time> thawed_at, finalized_at;

  bool operator==(const Contest&) const = default;

  /// The first moment that is too late.
  [[nodiscard]] Time end() const { return start + duration; }
  [[nodiscard]] Time freeze_start() const { return end() - freeze; }
  [[nodiscard]] const std::string& heading() const { return title.empty() ? name : title; }

  [[nodiscard]] ContestPhase phase_at(Time moment) const {
    if (moment < start) return ContestPhase::Upcoming;
    return moment < end() ? ContestPhase::Running : ContestPhase::Ended;
  }
  /// Whether what is handed in at that moment counts.
  [[nodiscard]] bool runs_at(Time moment) const { return phase_at(moment) == ContestPhase::Running; }
  [[nodiscard]] bool is_frozen_at(Time moment) const {
    return freeze > Millis{} && moment >= freeze_start() && !thawed_at;
  }
  [[nodiscard]] bool has_problem(const std::string& id) const {
    return std::ranges::find(problems, id, &Problem::id) != problems.end();
  }
};

struct Team {
  std::string id, name;
  std::string label;  ///< Usually its seat.
  std::string icpc_id, organization;
  Strings groups;
  bool hidden = false, disqualified = false;
  Strings members;  ///< The users whose submissions are the team's.

  [[nodiscard]] bool is_ranked() const { return !hidden && !disqualified; }
};

struct TeamGroup {
  std::string id, name, type, icpc_id;
};

struct Organization {
  std::string id, name, formal_name, country, icpc_id;
};

/// Signs in with a password. It is a team's if it names one, and else one of the jury's.
struct ContestAccount {
  std::string username, password, name, team;
  Role role = Role::Student;
};

struct ContestSetup {
  Contest contest;
  std::vector<Team> teams;
  std::vector<TeamGroup> groups;
  std::vector<Organization> organizations;

  /// Null if there is none.
  [[nodiscard]] const Team* team(const std::string& id) const {
    const auto found = std::ranges::find(teams, id, &Team::id);
    return found == teams.end() ? nullptr : &*found;
  }
};

/// What a package holds besides its problems.
struct ContestImport : ContestSetup {
  std::vector<ContestAccount> accounts;
};

struct ShownContest : ContestSetup {
  ContestPhase phase = ContestPhase::Upcoming;
  bool frozen = false;
  std::string own_team;                  ///< The viewer's; may be empty.
  std::vector<ContestAccount> accounts;  ///< Those whose password has just been made, and cannot be shown again.
  Messages warnings;
};

struct ContestList {
  std::vector<ShownContest> contests;  ///< The latest first, without their teams.
};

/// What is not given stays as it is. A new contest needs a start and a duration.
struct ContestChange {
  std::optional<std::string> title;
  std::optional<ContestStyle> style;
  std::optional<Strings> problems, languages;
  std::optional<Time> start;
  std::optional<Millis> duration, freeze;
  std::optional<int64_t> penalty;
  std::optional<bool> compile_penalty, is_public, practice, thawed, finalized;
};

struct NewTeams {
  std::vector<Team> teams;  ///< Each needs only a name. One without members gets an account.
};

/// What is not given stays as it is.
struct TeamChange {
  std::optional<std::string> name;
  std::optional<bool> hidden, disqualified;
  std::optional<Strings> members;  ///< Users of the course. The team's own accounts stay.
  bool new_password = false;
};

/// A team's question, or the jury's answer or announcement.
struct Clarification {
  int64_t id = 0;
  std::string from_team;  ///< Empty if it is from the jury.
  std::string to_team;    ///< Empty if it is for the jury, or from the jury to all.
  std::optional<int64_t> reply_to;
  std::string problem;  ///< May be empty.
  std::string text;
  Time at;
  std::string by;

  [[nodiscard]] bool is_for_all() const { return from_team.empty() && to_team.empty(); }
};

struct NewClarification {
  std::string text;
  std::string problem;  ///< Its id or label.
  // For the jury.
  std::string to_team;
  std::optional<int64_t> reply_to;
  bool to_all = false;  ///< Otherwise an answer goes only to the team that asked.
  bool quote = false;   ///< The answer starts with the question.
};

struct ClarificationList {
  std::vector<Clarification> clarifications;  ///< Oldest first.
};

/// A team's submission.
struct ContestRun {
  SubmissionId id = 0;
  std::string team, user, problem, language;
  Time at;
  bool practice = false;  ///< It came after the end, and stays practice if that is moved.

  struct Result {
    Verdict verdict = Verdict::AC;
    double score = 0;
    /// Parts that add up to the score, by the names of their groups. What is in no such group has the empty name.
    std::map<std::string, double> subtasks;
    Time judged_at;
    Millis time{};
    bool operator==(const Result&) const = default;
  };
  std::optional<Result> result;  ///< Empty while it waits, and where it is frozen.

  bool operator==(const ContestRun&) const = default;
  [[nodiscard]] bool counts_in(const Contest& contest) const { return !practice && contest.runs_at(at); }
};

struct Standings {
  struct Cell {
    int64_t judged = 0;  ///< Up to and including the one that solved it.
    int64_t pending = 0;
    bool solved = false, first = false;
    std::optional<int64_t> minute;  ///< When it was solved, or when its score last rose.
    double score = 0;
    bool operator==(const Cell&) const = default;
  };

  struct Row {
    int64_t rank = 0;  ///< Equal for teams that tie.
    std::string team, name;
    int64_t solved = 0, penalty = 0;
    double score = 0;
    std::optional<int64_t> last_minute;  ///< The latest of its cells.
    std::vector<Cell> cells;             ///< One for each problem.
    bool operator==(const Row&) const = default;
  };

  ContestStyle style = ContestStyle::Icpc;
  bool frozen = false;
  std::vector<Contest::Problem> problems;
  std::vector<Row> rows;
};

}  // namespace judge
