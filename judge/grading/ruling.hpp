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
/// The feedback file with which it asks for another pass, and that pass's input.
inline constexpr const char* kNextPassFile = "nextpass.in";

/// The start of what a program said, short enough to keep in a result.
std::string brief_message(std::string_view text);

/// Pure. `files` are those of its feedback files that exist. A pass that is not the last gets AC, and no score.
Ruling read_ruling(const Helper::Result& run, const std::map<std::string, std::string>& files, const Protocol& protocol,
                   bool is_multi_pass = false);

}  // namespace judge
