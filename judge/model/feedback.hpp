#pragma once

#include <optional>
#include <string>

#include "judge/model/text.hpp"
#include "judge/model/verdict.hpp"

namespace judge {

/// A freshly generated input that a solution fails. It is not derived from any test, so it gives none away.
struct Counterexample {
  std::string input, expected, actual;  ///< Cut short if they are long.
  Verdict verdict = Verdict::WA;
  int64_t seed = 0, size = 0;  ///< What the generator was given, before the shrinking.
};

enum class CrashKind : uint8_t { Index, Null, Memory, Overflow, Division, Recursion, Assertion, Exception, Undefined };
constexpr auto names_of(CrashKind) {
  return std::array{"index",     "null",      "memory",    "overflow", "division",
                    "recursion", "assertion", "exception", "undefined"};
}

struct Crash {
  CrashKind kind = CrashKind::Undefined;
  std::string file;
  std::optional<int> line;
  std::string code;     ///< That line of the source.
  std::string message;  ///< Has nothing from a run on a hidden test.
  std::string detail;   ///< What such a run said; for staff only.
};

/// Why a submission failed. It never changes a verdict.
struct Feedback {
  std::optional<Counterexample> counterexample;
  std::optional<Crash> crash;
  Strings hints;
  std::string note;  ///< Why there is no counterexample.
};

/// The note where the judge itself failed.
inline constexpr const char* kNotLookedInto = "The judge could not look into this one.";

/// For a terminal or a text file.
std::string feedback_text(const Feedback& feedback);

}  // namespace judge
