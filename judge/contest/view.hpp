// Who may know what of a contest. Pages, routes and streams get a View, never the State, so that what is frozen or has
// not started is kept back in this one place.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "judge/model/contest.hpp"

namespace judge::contest {

struct ProblemFacts : Contest::Problem {
  std::string title;
  bool exists = false;  ///< The course has it. Otherwise the rest is unknown.
  Millis time_limit{};
  size_t tests = 0;
  double max_score = 0;
  bool output_only = false;
};

struct LanguageFacts {
  std::string id, name;
  Strings extensions;
};

/// What seldom changes.
struct Facts : ContestSetup {
  std::vector<ProblemFacts> problems;
  std::vector<LanguageFacts> languages;  ///< Those that can be submitted.
};

/// All of a contest at one moment.
struct Contents {
  std::shared_ptr<const Facts> facts;
  std::shared_ptr<const std::vector<ContestRun>> runs;  ///< By id, with practice.
  std::shared_ptr<const std::vector<Clarification>> clarifications;
  ContestPhase phase = ContestPhase::Upcoming;
  bool is_past_freeze_start = false;

  bool operator==(const Contents&) const = default;
};

/// Never changes, and is shared among threads. It works out each thing once, when it is first wanted.
class State {
 public:
  explicit State(Contents contents) : contents_{std::move(contents)} {}
  [[nodiscard]] const Contents& contents() const { return contents_; }

 private:
  friend class View;

  Contents contents_;
  mutable std::once_flag full_once_, frozen_once_, stamps_once_;
  mutable Standings full_, frozen_;
  mutable std::map<std::string, size_t> stamps_by_team_;
};

/// The jury knows all. Others know what the public does, and a team also its own results and clarifications.
struct Audience {
  bool jury = false;
  std::string team;

  /// `owner` is the only team that may know it; empty if all may.
  [[nodiscard]] bool may_know(const std::string& owner) const { return jury || owner.empty() || owner == team; }
  bool operator==(const Audience&) const = default;
};

/// The only team that may know a run's result; empty if all may.
std::string owner_of_result(const Contest& contest, const ContestRun& run);
/// The same for a clarification.
std::string owner_of(const Clarification& clarification);

class View {
 public:
  View(std::shared_ptr<const State> state, Audience audience);

  [[nodiscard]] const Audience& audience() const { return audience_; }
  /// The same moment, as anyone sees it.
  [[nodiscard]] View for_the_public() const { return {state_, {}}; }
  /// The same without what is one team's.
  [[nodiscard]] View for_all_alike() const { return {state_, {.jury = audience_.jury}}; }
  [[nodiscard]] bool is_same_as(const View& other) const;

  /// Without its problems until it starts.
  [[nodiscard]] const Contest& contest() const { return contest_; }
  [[nodiscard]] ContestPhase phase() const { return contents().phase; }
  [[nodiscard]] bool is_past_freeze_start() const { return contents().is_past_freeze_start; }
  [[nodiscard]] bool is_frozen() const { return is_past_freeze_start() && !contest_.thawed_at; }
  /// Whether both have the same settings, problems and teams, in the same phase.
  [[nodiscard]] bool has_frame_of(const View& other) const;
  [[nodiscard]] std::vector<ProblemFacts> problems() const;
  /// Only the jury learns of members, and of hidden teams.
  [[nodiscard]] ShownContest shown() const;
  /// By name. Only the jury may be told their members.
  [[nodiscard]] const std::vector<Team>& teams() const { return contents().facts->teams; }
  [[nodiscard]] const std::vector<TeamGroup>& groups() const { return contents().facts->groups; }
  [[nodiscard]] const std::vector<Organization>& organizations() const { return contents().facts->organizations; }

  /// During a freeze, a team's own row is frozen too: its rank would tell of others.
  [[nodiscard]] const Standings& standings() const;
  /// As they stood during the freeze, also after the thaw.
  [[nodiscard]] const Standings& frozen_standings() const;
  /// By id, with practice. A team's are its own, and the jury's are all.
  [[nodiscard]] std::vector<ContestRun> own_runs() const;
  [[nodiscard]] std::optional<ContestRun> own_run(SubmissionId id) const;
  /// Their cells, unfrozen, and without a word on who was first.
  [[nodiscard]] std::optional<Standings::Row> own_row() const;
  [[nodiscard]] std::vector<Clarification> clarifications() const;
  /// The id of the last that the viewer has got from the other side; 0 if there is none.
  [[nodiscard]] int64_t last_message() const;

  /// Changes with the viewer's runs and clarifications.
  [[nodiscard]] size_t own_stamp() const;

 private:
  friend class EventLog;

  [[nodiscard]] const Contents& contents() const { return state_->contents(); }
  [[nodiscard]] bool knows_problems() const { return audience_.jury || phase() != ContestPhase::Upcoming; }

  std::shared_ptr<const State> state_;
  Audience audience_;
  Contest contest_;
};

}  // namespace judge::contest
