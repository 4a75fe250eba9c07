#pragma once

#include <optional>
#include <string>

#include "judge/model/text.hpp"
#include "judge/model/verdict.hpp"

namespace judge {

/// An input that a solution fails. It is never a hidden test.
struct Counterexample {
  std::string input, expected, actual;  ///< Cut short if they are long.
  Verdict verdict = Verdict::WA;
  int64_t seed = 0, size = 0;      ///< What the generator was given, before the shrinking.
  bool is_cut = false;             ///< The input or the answer is.
  bool is_inferred = false;        ///< It was made from the format of the tests, and not by a generator.
  bool is_unconfirmed = false;     ///< No validator and no second solution vouches for such an input.
  bool is_unlike_samples = false;  ///< In practice, where only the user can tell whether the statement allows it.
};

enum class CrashKind : uint8_t { Index, Null, Memory, Overflow, Division, Recursion, Assertion, Exception, Undefined };
constexpr auto names_of(CrashKind) {
  return std::array{"index",     "null",      "memory",    "overflow", "division",
                    "recursion", "assertion", "exception", "undefined"};
}

struct Crash {
  static constexpr size_t kLongestCode = 200;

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
  std::string note;      ///< Why there is no counterexample.
  size_t tried = 0;      ///< Inputs, in search of one.
  std::string obstacle;  ///< Why the problem has none to try; for staff only.
};

/// The note where the judge itself failed.
inline constexpr const char* kNotLookedInto = "The judge could not look into this one.";

/// What must be said beside it; empty if nothing.
std::string caution_about(const Counterexample& found);

inline std::string no_counterexamples_because(const std::string& obstacle) {
  return "This problem gives no counterexamples, since " + obstacle + ".";
}

/// For a terminal or a text file.
std::string feedback_text(const Feedback& feedback);

}  // namespace judge
