#pragma once

// Grades are never stored: classroom/policy.hpp works them out. Their points are exact, and rounded only when shown.

#include <map>

#include "judge/model/assignment.hpp"
#include "judge/model/marks.hpp"
#include "judge/model/message.hpp"
#include "judge/model/settings.hpp"

namespace judge {

/// One student's, for one assignment.
struct Grade {
  struct Part {
    std::string problem;
    std::optional<double> score;             ///< Empty without work, with an excuse, or while there is no verdict.
    std::optional<SubmissionId> submission;  ///< The one that counts.
    bool late = false, excused = false;
    std::optional<double> judged;  ///< Its points before the penalty and the teacher's decisions.
    double penalty_percent = 0;
    bool kept = false;       ///< The tests' share of `judged` is as it was published, and judging gives less now.
    bool overruled = false;  ///< A teacher's decision replaces `judged`.
    bool undated = false;    ///< It was imported after the deadline, and nothing says when it was handed in.
    std::optional<Time> submitted_at;
    int64_t attempt = 0, attempts = 0;  ///< Which attempt counts, from 1, and how many they have used.
    double marked = 0;                  ///< How much of `judged` is marks by staff, as it is shown.
    std::vector<Unmarked> unmarked;
  };

  User user;
  Deadlines deadlines;
  std::vector<Part> parts;
  std::optional<double> total;  ///< Empty if they are excused, or a grade is missing through no fault of theirs.
  bool absent = false, excused = false;
  bool voided = false;  ///< In whole or in part.
  std::optional<int64_t> attempts_allowed;
  int64_t slip_days = 0, slip_days_available = 0;  ///< Those used here, and those that could have been.
  Strings explanation;                             ///< Step by step, and fit for the student.
  Strings notes;                                   ///< On all that makes the grade differ from the judged score.
  bool flagged = false;                            ///< A note says that the teacher should look before relying on it.
};

/// "57.5", "excused", or "?" while it is not known.
inline std::string total_text(std::optional<double> total, bool excused) {
  if (excused) return "excused";
  return total ? format_score(*total) : "?";
}

/// What judging had given a submission when an export published it.
struct PublishedMark {
  SubmissionId submission = 0;
  double share = 0;  ///< Of the tests' points, from 0 to 1. Marks by staff are no part of it.
  Time at;
};

/// A grade that is not the one that was last exported.
struct GradeChange {
  std::string user, name;
  std::optional<double> published, total;
  bool excused = false;
  bool keepable = false;  ///< Judging gives less than was published, so `no_lower` would raise it.

  [[nodiscard]] bool is_fall() const { return published && total && *total < *published; }
};

/// What a change to the course does to one grade. A side is empty without a grade, or if nothing was handed in.
struct GradeMove {
  std::string assignment;  ///< Empty for the term's total.
  std::string user, name;
  std::optional<double> before, after;
};

struct ShownSettings : Settings {
  // For whoever has just changed them.
  Messages warnings;
  std::vector<GradeMove> moves;
};

/// What removing an assignment or a batch does.
struct Removal {
  std::string name;
  bool dry_run = false;
  size_t submissions = 0;  ///< They stay in the course, and count for nothing.
  std::vector<GradeMove> moves;
};

struct Grades {
  Assignment assignment;
  std::vector<Grade> students;
  std::vector<Submission> submissions;  ///< Those that count.
  std::optional<Time> published_at;
  std::vector<GradeChange> changes;
};

struct GradeOptions {
  bool files = false;
  bool no_lower = false;  ///< As if every published mark were kept.
};

/// The totals that went into an export, by user.
struct GradeExport {
  std::map<std::string, std::optional<double>> totals;
  bool no_lower = false;
  std::vector<GradeChange> falls;  ///< In the answer: those that are lower than the export before.
};

/// An export of the totals over several assignments.
struct TermExport {
  Strings assignments;
  std::map<std::string, std::optional<double>> totals;
  double max_score = 0;
  bool draft = false;
  std::vector<GradeChange> falls;  ///< In the answer, with what was published scaled to `max_score`.
};

/// An assignment as one viewer sees it.
struct ShownAssignment : Assignment {
  Phase phase = Phase::Open;
  std::optional<Grade> grade;       ///< A student's own.
  std::vector<Decision> decisions;  ///< For staff.
  Messages warnings;                ///< For staff: what in it has no effect.
  std::vector<GradeMove> moves;     ///< For whoever has just changed it.
};

struct AssignmentList {
  std::vector<ShownAssignment> assignments;
};

struct Scoreboard {
  struct Row {
    size_t rank = 0;
    std::string name;
    std::vector<std::optional<double>> scores;
    double total = 0;
    bool own = false;
  };

  Assignment assignment;
  std::vector<Row> rows;
};

/// Several assignments, with each student's sum.
struct Term {
  std::vector<Grades> assignments;
  double max_score = 0;
  std::map<std::string, std::optional<double>> totals;
  std::map<std::string, Strings> dropped;  ///< By user, the assignments that are left out as their lowest.
};

/// One student's whole term, for staff.
struct StudentRecord {
  User user;
  std::vector<ShownAssignment> assignments;  ///< With this student's grade and decisions.
  std::optional<double> total;               ///< Over those that have opened.
  double max_score = 0;
  bool excused = false;  ///< From all of those.
  Strings dropped;
  std::optional<int64_t> slip_days_left;  ///< Empty if the course gives none.
};

}  // namespace judge
