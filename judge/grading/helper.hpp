#pragma once

#include <memory>
#include <optional>

#include "judge/grading/failure.hpp"
#include "judge/language/executable.hpp"
#include "judge/language/file_tree.hpp"

namespace judge {

/// One of a problem's own programs, built and ready to run in the sandbox. Callers cannot tell a plugin from an
/// ordinary program.
class Helper {
 public:
  static constexpr int kTimeFactor = 10;

  struct Result {
    sandbox::Report report;
    std::optional<Failure> failure;
    sandbox::Output output;

    /// The failure, with what the program said.
    [[nodiscard]] std::string complaint() const;
  };

  /// It gets ten times `limits`' time, and at least 10 s and 2 GB. Throws an InputError if it does not compile.
  Helper(Judgehost& judgehost, const Program& program, ProgramKind kind, const Limits& limits, std::stop_token stop);

  [[nodiscard]] Result run(const Strings& arguments, const sandbox::Input& input) const;

  /// With no more time than that.
  [[nodiscard]] Result run_within(Millis time, const sandbox::Input& input) const;

  /// Puts an ordinary program into a folder, and returns how to run it there.
  [[nodiscard]] sandbox::Request request_in(const sandbox::Folder& folder) const;

  /// The roles that a plugin can take on.
  [[nodiscard]] std::vector<ProgramKind> kinds() const;

 private:
  [[nodiscard]] Result run_with(sandbox::Request request, const Strings& arguments, const sandbox::Input& input) const;

  Judgehost& judgehost_;
  std::stop_token stop_;
  std::optional<Executable> executable_;
  std::optional<sandbox::Folder> plugin_folder_;
  sandbox::Request request_;
  Strings role_;  ///< The first argument of a plugin's host; none for an ordinary program.
};

}  // namespace judge
