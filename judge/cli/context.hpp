#pragma once

#include <memory>
#include <optional>

#include "judge/cli/arguments.hpp"
#include "judge/cli/interrupts.hpp"
#include "judge/cli/terminal.hpp"
#include "judge/files/encoding.hpp"
#include "judge/service/backend.hpp"
#include "judge/service/course.hpp"
#include "judge/wire/json.hpp"

namespace judge::cli {

enum class Exit : uint8_t { Done = 0, Wrong = 1, BadInput = 2, JudgeFailed = 3 };

/// The options that every command takes.
Options common_options();

/// What a command runs with. Nothing is opened until it is asked for.
class Context {
 public:
  explicit Context(Arguments parsed) : arguments{std::move(parsed)} {}

  /// With JUDGE_SERVER set, it says which course it uses.
  Course& course();
  /// Refuses a data folder that has no course yet, as after a slip in --data.
  Course& existing_course();
  /// A daemon if one is named, and else the data folder. --data outweighs JUDGE_SERVER.
  Backend& backend();
  /// The same for a command that only --server sends to a daemon. With JUDGE_SERVER set, it says which course it uses.
  Backend& backend_by_flag();
  /// The daemon that `backend` stands for, if any.
  [[nodiscard]] std::optional<std::string> server() const;
  const Languages& languages();
  /// The course's time zone.
  const std::string& zone();

  /// What --jobs says, or else one for each core.
  [[nodiscard]] size_t jobs(int64_t fewest = 1) const;
  /// What --time and --memory say.
  [[nodiscard]] GivenLimits given_limits() const;
  // For a command that opens its course, or its judgehost, itself.
  Course::Options course_options(size_t jobs);
  [[nodiscard]] Judgehost::Options judgehost_options(size_t jobs) const;
  /// Fires on Ctrl-C and the like.
  std::stop_token interrupts();
  /// Waits for one on a terminal. Ctrl-C ends the wait as it ends all else.
  std::string typed_line();

  /// Otherwise a local backend first finishes the submissions of commands that were killed.
  void leave_queue_alone() { finishes_inherited_ = false; }

  /// A command to suggest, aimed at the same course as this one.
  [[nodiscard]] std::string command_line(const Strings& words) const;

  /// Whether feedback is wanted, by --explain and --no-explain.
  [[nodiscard]] bool explains(bool by_default) const {
    return arguments.has("explain") || (by_default && !arguments.has("no-explain"));
  }
  /// An option's time, in the zone of the assignment if one is named, and else in the course's.
  std::optional<Time> time(const std::string& option, const std::optional<std::string>& assignment);
  /// What --encoding says; empty without it.
  [[nodiscard]] std::string encoding() const { return checked_encoding(arguments.value("encoding").value_or("")); }
  /// Prints it on standard error, unless it is empty.
  void warn(const Message& warning) const { err.warn(warning); }
  void warn(const Messages& warnings) const {
    for (const Message& warning : warnings) warn(warning);
  }

  /// For a use case that tells as it goes.
  [[nodiscard]] OnWarning warner() const {
    return [this](const Message& warning) { warn(warning); };
  }
  [[nodiscard]] OnProgress progress_bar() const {
    return [this](size_t done, size_t total) { err.progress(done, total); };
  }

  [[nodiscard]] bool wants_json() const { return arguments.has("json"); }
  /// Prints the value if JSON is wanted, and returns whether it did.
  bool printed_as_json(const auto& value) const {
    if (wants_json()) out.data(to_json(value) + "\n");
    return wants_json();
  }

  const Arguments arguments;
  const Terminal out{stdout}, err{stderr};

 private:
  Course& open_course();
  void say_which_course(const std::string& remedy) const;
  Backend& start_local_backend();
  void finish_inherited_submissions();

  bool finishes_inherited_ = true;
  std::optional<Interrupts> interrupts_;
  std::optional<Course> course_;
  std::unique_ptr<Backend> backend_;
  std::optional<std::string> zone_;
};

/// The value of an environment variable, unless it is unset or empty.
std::optional<std::string> environment(const char* name);

}  // namespace judge::cli
