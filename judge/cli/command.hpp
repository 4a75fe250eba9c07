#pragma once

#include <cstdint>

#include "judge/cli/context.hpp"

namespace judge::cli {

struct Command {
  std::string name;  ///< One word, or two.
  /// As the help shows them. `[X]` is optional and `X...` repeats; the count is checked by this.
  std::string operands;
  std::string summary;
  std::string details;
  Strings examples;
  Options options;
  Exit (*run)(Context&);
};
using Commands = std::vector<Command>;

Commands all_commands();

// Each is in the folder of its subject.
Command submit_command();
Command grade_command();
Command verdicts_command();
Command show_command();
Command mark_command();
Commands comment_commands();
Commands regrade_commands();
Command rejudge_command();
Command cancel_command();
Command report_command();
Commands batch_commands();
Commands course_commands();
Command course_copy_command();
Command record_command();
Commands assignment_commands();
Commands decision_commands();
Command similar_command();
Command test_command();
Command stress_command();
Command audit_command();
Command infer_command();
Command verify_command();
Commands problem_commands();
Command serve_command();
Command worker_command();
Commands user_commands();
Commands contest_commands();
Commands contest_team_commands();
Commands clarification_commands();
Commands lti_commands();
Command backup_command();
Command doctor_command();

/// Shared by the commands that take a PROBLEM into the course.
inline Option replace_option() { return {"replace", "", "let the problem take over an id that a different one has"}; }

/// For the commands that read people's files.
inline Option encoding_option() { return {"encoding", "NAME", "of files that are not UTF-8, such as cp1251 or Big5"}; }

/// For the commands that a daemon can carry out.
inline Options with_server_options(Options options) {
  append(options, {{"server", "URL", "use this daemon and not the data folder (JUDGE_SERVER)"},
                   {"key", "KEY", "your key for it (JUDGE_KEY, which other users cannot see)"}});
  return options;
}

/// For those that need the flag to use one: see `Context::backend_by_flag`.
inline Options with_server_flag(Options options) {
  append(options, {{"server", "URL", "use this daemon and not the data folder; JUDGE_SERVER alone does not"},
                   {"key", "KEY", "your key for it (JUDGE_KEY, which other users cannot see)"}});
  return options;
}

/// For the commands that take a PROBLEM in any format.
inline Options with_limit_options(Options options) {
  append(options, {{"time", "TIME", "the time limit, for a problem that states none"},
                   {"memory", "SIZE", "the memory limit, likewise"}});
  return options;
}

}  // namespace judge::cli
