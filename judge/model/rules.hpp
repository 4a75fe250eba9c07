// How a problem is judged, apart from its files. Every problem format is read into these.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "judge/model/names.hpp"
#include "judge/model/units.hpp"

namespace judge {

struct Limits {
  Millis time{};
  Bytes memory = 0;
  Bytes output = 64 * kMiB;
};

enum class CompareBy : uint8_t { Lines, Exact, Tokens };
constexpr auto names_of(CompareBy) { return std::array{"lines", "exact", "tokens"}; }

struct Comparison {
  CompareBy by = CompareBy::Lines;
  // For tokens only. A number passes if it is within either tolerance.
  bool ignore_case = false;
  std::optional<double> absolute_tolerance, relative_tolerance;
};

enum class Scoring : uint8_t {
  All,   ///< The group's points if every member passes. It stops at its first failure.
  Each,  ///< The sum of what its members earn.
};
constexpr auto names_of(Scoring) { return std::array{"all", "each"}; }

/// A node in the tree of tests: a group of members, or a leaf that stands for one test.
struct Group {
  std::string name;
  double points = 0;
  Scoring scoring = Scoring::Each;
  std::vector<Group> members;
  std::optional<size_t> test;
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

  [[nodiscard]] const Limits& limits_for(bool native) const {
    return other_languages && !native ? *other_languages : limits;
  }
};

/// What a problem's own programs do.
enum class Duty : uint8_t { Reference, Validator, Generator, Shrinker };
constexpr auto names_of(Duty) { return std::array{"reference", "validator", "generator", "shrinker"}; }

}  // namespace judge
