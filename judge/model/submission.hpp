#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "judge/model/feedback.hpp"
#include "judge/model/judgement.hpp"
#include "judge/model/message.hpp"
#include "judge/model/review.hpp"

namespace judge {

inline constexpr Bytes kMaxSubmissionSize = kMiB;
inline constexpr size_t kMaxSubmissionFiles = 100;

struct File {
  std::string name;  ///< May hold folders, separated by `/`.
  std::string bytes;

  bool operator==(const File&) const = default;
};
using Files = std::vector<File>;

/// Work as it is handed in.
struct Entry {
  std::string user;
  std::string problem;
  std::string language;  ///< Empty: tell it from the files' names.
  Files files;           ///< Empty if `spooled_files` is set. Of an entry of a batch, use `read_files` instead.
  std::optional<Time> submitted_at;
  bool late = false;       ///< The course site marked it so.
  Strings paths;           ///< Where in a class's folder or archive its files were.
  std::string assignment;  ///< Empty: the open one that has the problem, if any.
  /// In a batch with much source, this gives the files in place of `files`. Whoever sets those must clear this.
  std::function<Files()> spooled_files;

  [[nodiscard]] Files read_files() const { return spooled_files ? spooled_files() : files; }
  /// A copy whose files are in `files`.
  [[nodiscard]] Entry with_files() const {
    Entry whole = *this;
    if (spooled_files) whole.files = std::exchange(whole.spooled_files, nullptr)();
    return whole;
  }
};

enum class Status : uint8_t { Queued, Running, Done };
constexpr auto names_of(Status) { return std::array{"queued", "running", "done"}; }

/// The start of the input of the test that gave a verdict.
struct FailingInput {
  std::string test, text;
  Bytes size = 0;  ///< Of the whole.
};

struct Submission {
  SubmissionId id = 0;
  std::string user, problem, language;
  std::optional<std::string> batch, assignment;
  std::optional<Time> submitted_at;  ///< When the student handed it in, if that is known.
  Time received_at;
  Status status = Status::Queued;
  bool time_stated = false;  ///< `submitted_at` was given by staff, who may correct it.
  bool late = false;
  bool withdrawn = false;   ///< Taken out of the queue before it had a verdict.
  bool stale = false;       ///< The problem has changed since, in a way that could change the verdict or the score.
  bool explaining = false;  ///< Feedback is on its way.
  Strings paths;

  Judgement judgement;               ///< The current one.
  std::optional<Feedback> feedback;  ///< On the current judgement.
  std::string stranded;              ///< Why no worker can run its job.

  std::string name;  ///< The user's; may be empty.

  // Read with its tests.
  std::vector<LineComment> comments;  ///< By file and line.
  std::vector<Regrade> regrades;

  // Filled only when asked for.
  Message counts;     ///< What it is worth to its assignment.
  Messages warnings;  ///< Such as that it counts for nothing, or that its user is unknown.
  std::optional<FailingInput> failing_input;
  std::optional<Files> files;
  std::optional<std::vector<Judgement>> history;  ///< Oldest first.
};

/// What to read of a submission besides its verdict.
struct Extras {
  bool files = false, history = false;
  bool tests = true;
  bool worth = false;  ///< `counts` and `warnings`.
  bool input = false;  ///< `failing_input`, for staff.
};

using OnTest = std::function<void(const TestResult&)>;

}  // namespace judge
