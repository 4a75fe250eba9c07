// What staff and a student say to each other about a submission, beside its marks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/model/units.hpp"

namespace judge {

using SubmissionId = int64_t;

inline constexpr size_t kMostLineComments = 200;  ///< On one submission.
inline constexpr size_t kMostOpenRegrades = 20;   ///< Of one student.
inline constexpr size_t kMostRegrades = 5;        ///< For one submission.

/// By staff, on a line of code.
struct LineComment {
  int64_t id = 0;
  SubmissionId submission = 0;
  std::string file;  ///< A new comment may leave it empty if the submission has only one.
  int64_t line = 0;  ///< From 1, in the text as it is shown.
  std::string text, by;
  Time at;
  bool withheld = false;  ///< From the student, while the work is for no assignment: it left one that was not released.
};

/// A student's request that staff look at a submission again. Answering it changes no grade by itself.
struct Regrade {
  int64_t id = 0;
  SubmissionId submission = 0;
  std::string reason;
  Time asked_at;
  std::string answer, answered_by;
  std::optional<Time> answered_at;

  // These are the submission's.
  std::string user, name, problem;
  std::optional<std::string> assignment;

  [[nodiscard]] bool is_open() const { return !answered_at; }
};

struct RegradeList {
  std::vector<Regrade> regrades;  ///< Oldest first.
};

/// The work to mark in an assignment or a batch, problem by problem, and in each by the students' names.
struct MarkingList {
  struct Item {
    SubmissionId submission = 0;
    std::string user, name, problem;
    bool unmarked = false;  ///< A grade waits for its marks.
  };

  std::vector<Item> items;
};

}  // namespace judge
