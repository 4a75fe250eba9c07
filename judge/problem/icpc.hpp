// The parts of the reader of ICPC and Kattis packages.
#pragma once

#include "judge/problem/formats.hpp"

namespace judge {

/// What a package's problem.yaml says about how the rest is to be read.
struct IcpcSettings {
  enum class Version : uint8_t { Legacy, Draft, Final };

  Version version = Version::Legacy;
  bool scoring = false, interactive = false, multi_pass = false, submit_answer = false, custom_validator = false;
  Strings validator_flags;

  [[nodiscard]] bool legacy() const { return version == Version::Legacy; }
};

/// The settings in domjudge-problem.ini that have a value.
using DomjudgeKeys = std::map<std::string, std::string>;

/// No score is larger, nor smaller than its negative.
inline constexpr double kLargestIcpcScore = 1e15;

/// The settings of a folder of data/. Each key is inherited by itself from the closest folder that sets it.
class GroupSettings {
 public:
  /// These settings, with those of the file on top if it exists.
  [[nodiscard]] GroupSettings with(const Path& file) const;
  [[nodiscard]] GroupSettings with_folder(const Path& folder) const;

  [[nodiscard]] const Yaml* find(const std::string& key) const;
  [[nodiscard]] Strings words(const std::string& key) const;
  [[nodiscard]] std::string text(const std::string& key, const std::string& otherwise) const;
  [[nodiscard]] double number(const std::string& key, double otherwise) const;

 private:
  std::map<std::string, Yaml> values_;
};

/// Finds the tests of data/, and adds them to the problem.
class IcpcTests {
 public:
  IcpcTests(Path data, const IcpcSettings& settings, Problem& problem)
      : data_{std::move(data)}, settings_{settings}, problem_{problem} {}

  /// Its inputs and folders, in the order in which they are judged.
  [[nodiscard]] std::vector<Path> children_of(const Path& folder) const;
  /// Returns its index. A test that is linked into several groups is added once.
  size_t add(const Path& input, const GroupSettings& above);
  std::vector<size_t> add_all(const Path& folder, const GroupSettings& above);

 private:
  [[nodiscard]] TestRules rules_from(const GroupSettings& own, const Path& folder) const;

  Path data_;
  const IcpcSettings& settings_;
  Problem& problem_;
  std::map<Strings, size_t> index_by_identity_;
  size_t times_added_ = 0;  ///< A linked test counts once for each of its groups.
};

/// `root` is problem.yaml. Call it once the programs have been read.
void read_icpc_limits(const Yaml& root, const DomjudgeKeys& ini, const Path& folder, const IcpcSettings& settings,
                      const GivenLimits& given, Problem& problem);

/// The tests, and the tree by which they score.
void read_icpc_groups(const Path& data, const IcpcSettings& settings, Problem& problem);
/// What is shown of the samples, and which files of data/ play no part.
void read_icpc_extras(const Path& data, const IcpcSettings& settings, const Languages& languages, Problem& problem);

/// The output validator, the input validators and the included files.
void read_icpc_programs(const Path& folder, const IcpcSettings& settings, const Languages& languages, Problem& problem);
/// The grader, if some group is scored by one.
void read_icpc_grader(const Path& folder, const Languages& languages, Problem& problem);

/// Arranges for submissions/ to be read on demand.
void read_icpc_examples(const Path& submissions, const IcpcSettings& settings, Problem& problem);

/// Our id for a code of the format's table of languages.
std::string icpc_language(const std::string& code);
/// Whether the file starts with a `#!` line that names python2.
bool asks_for_python2(const Path& path);

}  // namespace judge
