// How a problem is judged, apart from its files. Every problem format is read into these.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/names.hpp"
#include "judge/model/task_rules.hpp"
#include "judge/model/units.hpp"

namespace judge {

struct Limits {
  Millis time{};
  Bytes memory = 0;
  Bytes output = 64 * kMiB;
};

enum class CompareBy : uint8_t { Lines, Exact, Tokens, Strict, Contains, Regex };
constexpr auto names_of(CompareBy) { return std::array{"lines", "exact", "tokens", "strict", "contains", "regex"}; }

struct Comparison {
  CompareBy by = CompareBy::Lines;
  bool ignore_case = false;  ///< For tokens, contains and regex.
  // For tokens only. A number passes if it is within either tolerance.
  std::optional<double> absolute_tolerance, relative_tolerance;
  bool exact_spaces = false;
  bool ignore_prompts = false;
  bool as_github_classroom = false;  ///< Exact, contains or regex, as that has them.
};

enum class Scoring : uint8_t {
  All,   ///< The group's points if every member passes. It stops at its first failure.
  Each,  ///< The sum of what its members earn.
  Min,
  Max,
  Average,
  Grader,  ///< As the problem's grader says.
};
constexpr auto names_of(Scoring) { return std::array{"all", "each", "min", "max", "average", "grader"}; }

/// Which member's verdict a group takes. The worst is RE, then MLE, TLE, OLE and WA.
enum class VerdictRule : uint8_t { First, Worst, AlwaysAccept };
constexpr auto names_of(VerdictRule) { return std::array{"first", "worst", "always_accept"}; }

/// A node in the tree of tests: a group of members, or a leaf that stands for one test.
struct Group {
  std::string name;
  double points = 0;
  Scoring scoring = Scoring::Each;
  std::vector<Group> members;
  std::optional<size_t> test;

  bool stops = false;  ///< At its first failure.
  VerdictRule verdict = VerdictRule::First;
  bool accept_if_any = false;
  bool counts = true;  ///< Otherwise it is run, and its parent ignores it.
  Strings needs;       ///< Earlier groups; unless they all pass, it is not run.
  Strings grader_arguments;

  double reject_points = 0;  ///< For a leaf.
  bool bounded = false;      ///< The problem states `points` as a bound: a checker or grader that gives more is broken.
  bool unscored = false;     ///< For a leaf: a checker that gives any score is broken.
  bool whole_points = false;  ///< For a leaf: a part of `points` is rounded down.
};

enum class ProtocolKind : uint8_t { Icpc, Testlib };
constexpr auto names_of(ProtocolKind) { return std::array{"icpc", "testlib"}; }

/// Whether a checker gives scores. With testlib, required scores are points, and optional ones are fractions of the
/// test's points.
enum class Scores : uint8_t { None, Optional, Required };
constexpr auto names_of(Scores) { return std::array{"none", "optional", "required"}; }

/// How the checker and the interactor are called, and how they answer.
struct Protocol {
  ProtocolKind kind = ProtocolKind::Icpc;
  Scores scores = Scores::None;
  bool percent = false;  ///< testlib's points are percentages of the test's.
  bool hydro = false;    ///< The message may state the score and the verdict, as in `ok score(20)`.
};

/// Where one test departs from the problem's rules.
struct TestRules {
  std::optional<Limits> limits;
  std::optional<Comparison> comparison;
  Strings arguments, checker_arguments, validator_arguments;
  std::map<std::string, Strings> arguments_by_validator;  ///< In place of `validator_arguments`, by name.
  bool secret = false;                                    ///< A sample whose files only the interactor may know.

  std::string command;  ///< A shell line that runs in place of the program, or that is the check.
  std::string setup;    ///< One that runs before it.
  int exit_code = 0;
  bool any_output = false;
  CheckKind check = CheckKind::None;
  Strings checked_tests;  ///< Patterns of the tests that a memory check runs; empty for all.
};

/// Limits from the command line, for a problem that states none.
struct GivenLimits {
  std::optional<Millis> time;
  std::optional<Bytes> memory;
};

/// Texts by language code; the empty code is for a text in no stated language.
using Translations = std::map<std::string, std::string>;

/// The text in that language, else in English, else any.
std::string translated(const Translations& texts, const std::string& language = "en");

struct Rules {
  Limits limits;
  std::optional<Limits> other_languages;  ///< For all but C and C++.
  Comparison comparison;
  Group scoring;
  Strings languages;                     ///< Ids or families; empty allows all.
  std::map<std::string, Strings> flags;  ///< More compiler flags, by language id or family.

  Strings preferred;  ///< Languages to use for their family, where they are installed; for its own programs too.
  Protocol protocol;
  std::string input_file, output_file;   ///< Empty for standard input and output.
  std::string encoding;                  ///< Of the tests and solutions that are not UTF-8; empty if nobody has said.
  std::optional<Bytes> code_limit;       ///< For a submission's sources together.
  std::optional<Limits> checker_limits;  ///< The least that the checker and the interactor are given.
  TaskRules task;

  [[nodiscard]] const Limits& limits_for(bool native) const {
    if (native || !other_languages) return limits;
    return *other_languages;
  }
};

/// What a problem's own programs do.
enum class ProgramKind : uint8_t { Reference, Validator, Generator, Shrinker, Checker, Interactor, Grader };
constexpr auto names_of(ProgramKind) {
  return std::array{"reference", "validator", "generator", "shrinker", "checker", "interactor", "grader"};
}

}  // namespace judge
