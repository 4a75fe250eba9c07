#pragma once

// What a teacher sets and decides. Grades are never stored: classroom/policy.hpp works them out from these.

#include "judge/model/account.hpp"
#include "judge/model/message.hpp"
#include "judge/model/period.hpp"
#include "judge/model/query.hpp"

namespace judge {

inline constexpr int64_t kMostSlipDays = 100;
inline constexpr int64_t kMostAttempts = 10'000;

struct Assignment {
  struct Part {
    std::string problem;
    double points = 0;
    bool operator==(const Part&) const = default;
  };

  std::string name, title;
  std::vector<Part> parts;
  std::optional<Time> opens, due, closes;  ///< Work at the very moment of `due` or `closes` is in time.
  std::string zone;                        ///< The time zone of its dates. Set it empty to get the course's.
  double late_percent = 0;
  std::optional<Period> late_period;  ///< The percentage is taken for each period begun; without one, once.
  Millis grace{};                     ///< Added to each deadline, and to the end of each late period.
  std::optional<int64_t> slip_days;   ///< How many a student may spend on it; empty for all of theirs.
  std::optional<int64_t> attempts;    ///< The limit for each problem.
  Pick count = Pick::Best;
  std::optional<double> weight;  ///< What it is worth in the term; without it, its points.
  std::string category;          ///< The lowest grades are dropped by category.
  bool exam = false, released = false;
  /// Whether students may see the scoreboard. If it is empty when the assignment is replaced, the old setting stays.
  std::optional<bool> scoreboard;

  bool operator==(const Assignment&) const = default;
  [[nodiscard]] double max_score() const;
  [[nodiscard]] Strings problems() const;
  /// `due`, or else `closes`.
  [[nodiscard]] std::optional<Time> deadline() const { return due ? due : closes; }
  [[nodiscard]] std::string category_or_default() const;
  /// Null if it has no such problem.
  [[nodiscard]] const Part* part_for(const std::string& problem) const;
  [[nodiscard]] bool has_opened(Time moment) const { return !opens || *opens <= moment; }
  [[nodiscard]] bool has_dates() const { return opens || due || closes; }
  /// Publishing its grades also releases it, unless it is an exam.
  [[nodiscard]] bool is_released(bool is_published) const { return released || (is_published && !exam); }
  [[nodiscard]] bool shows_scoreboard() const { return scoreboard.value_or(false); }
};

/// "10% per day"; empty without a penalty.
std::string late_penalty_text(const Assignment& assignment);

enum class DecisionKind : uint8_t {
  Extend,
  Score,
  Excuse,  ///< It is left out, and the rest of the work is scaled to the whole.
  Void,    ///< It counts as zero.
  /// A minimum for a problem: its `submission` may still count with the `share` of the tests' points that was
  /// published, although judging gives less now. Those of release 1.0 name no problem, and their `score` is a minimum
  /// for the total.
  Keep,
  Add,       ///< `score` more points, or fewer if it is negative.
  Attempts,  ///< `attempts` more attempts at each problem.
};
constexpr auto names_of(DecisionKind) {
  return std::array{"extend", "score", "excuse", "void", "keep", "add", "attempts"};
}

/// A teacher's ruling on one student's assignment. It can be undone, and is never removed.
struct Decision {
  int64_t id = 0;
  std::string assignment, user;
  DecisionKind kind = DecisionKind::Score;
  std::optional<std::string> problem;  ///< Empty for the whole assignment.
  std::optional<double> score;
  std::optional<SubmissionId> submission;
  std::optional<double> share;
  // An extension has one of these.
  std::optional<Period> extra;
  std::optional<Time> until;
  std::optional<Time> opens;  ///< An extension may also give the student a start time of their own.
  std::optional<int64_t> attempts;
  std::string reason, by;
  Time at;
  std::optional<Time> undone_at;
  std::string undone_by;
  bool from_schema_1 = false;  ///< It was made by release 1.0, where a keep applied to the total.

  // These are not stored.
  std::string name;       ///< The student's.
  std::string no_effect;  ///< Why it has no effect now, although it has not been undone.
  Messages warnings;      ///< For whoever has just made or undone it.
};

/// Whether it is about time or attempts, as opposed to points. Its reason is then for the staff alone.
inline bool is_allowance(const Decision& d) {
  return d.kind == DecisionKind::Extend || d.kind == DecisionKind::Attempts;
}

/// "score 55 for false-coin", "2 days more".
std::string decision_text(const Decision& decision, const std::string& zone);
/// An extension from `2d` or `2027-01-20 12:00`. Throws an InputError.
Decision parse_extension(const std::string& text, const std::string& zone);

/// A score from `55`, and an addition from `+5` or `-1`. Throws an InputError.
Decision parse_points(const std::string& text);

struct Deadlines {
  std::optional<Time> opens, due, closes;

  bool operator==(const Deadlines&) const = default;
  [[nodiscard]] std::optional<Time> first() const { return due ? due : closes; }
};

enum class Phase : uint8_t { Upcoming, Open, Closed };
constexpr auto names_of(Phase) { return std::array{"upcoming", "open", "closed"}; }

}  // namespace judge
