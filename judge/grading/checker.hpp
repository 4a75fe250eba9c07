#pragma once

#include "judge/grading/helper.hpp"
#include "judge/model/judgement.hpp"

namespace judge {

/// What a checker or an interactor said. JE if it crashed, hung or did not keep to its protocol.
struct Ruling {
  Verdict verdict = Verdict::JE;
  std::optional<double> fraction, points;
  std::string message;
  std::string judge_message;  ///< All of judgemessage.txt.
};

// How a validator says yes and no in the ICPC protocol.
inline constexpr int kIcpcExitAccepted = 42;
inline constexpr int kIcpcExitRejected = 43;

/// The start of what a program said, short enough to keep in a result.
std::string brief_message(std::string_view text);

/// Pure. `files` are those of its feedback files that exist.
Ruling read_ruling(const Helper::Result& run, const std::map<std::string, std::string>& files,
                   const Protocol& protocol);

/// Decides whether an output is right: by comparing it, or by the problem's checker or interactor. Any number of
/// threads may use it at once.
class Checker {
 public:
  struct Dialogue {
    sandbox::Report solution;
    Ruling ruling;
    bool ruled_first = false;  ///< The interactor did not rule merely because the solution had ended.
  };

  Checker(Judgehost& judgehost, const Revision& revision, const std::stop_token& stop);

  [[nodiscard]] bool is_interactive() const { return interactor_.has_value(); }

  /// Fills in the verdict, and the difference or the checker's words.
  void check(const TestRules& rules, const sandbox::Input& input, const Fd& answer, const Fd& output,
             TestResult& result) const;

  /// Runs a solution against the interactor.
  [[nodiscard]] Dialogue interact(const sandbox::Request& solution, const TestRules& rules, const sandbox::Input& input,
                                  const Fd& answer, const sandbox::Turn& turn) const;

 private:
  /// What it means if a testlib checker exits with 0 and no message. Only after an interactor is that enough.
  enum class Silence : uint8_t { IsFault, Accepts };

  [[nodiscard]] Ruling run_checker(const TestRules& rules, const sandbox::Input& input, const Fd& answer,
                                   const Fd& output, Silence silence) const;

  Judgehost& judgehost_;
  const Rules& rules_;
  std::stop_token stop_;
  std::optional<Helper> checker_, interactor_;
};

/// Copies its verdict, score and messages into the result.
void apply(const Ruling& ruling, TestResult& result);

}  // namespace judge
