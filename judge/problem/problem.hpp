#pragma once

#include <map>
#include <optional>
#include <vector>

#include "judge/files/io.hpp"
#include "judge/language/language.hpp"
#include "judge/model/revision.hpp"

namespace judge {

inline constexpr size_t kMaxTests = 10'000;
inline constexpr Bytes kMaxTestSize = 512 * kMiB;
inline constexpr Bytes kMaxProgramFileSize = 64 * kMiB;

struct SourceFile {
  std::string name;
  Path path;
};

struct ProgramSource {
  /// A plugin is a library, or else the source of one in `language`.
  bool plugin = false;
  std::string language;
  std::vector<SourceFile> files;
};

struct TestSource {
  std::string name;
  bool sample = false;
  std::optional<Path> input;  ///< Without one, the generator makes it from `arguments`.
  Strings arguments;
  std::optional<Path> answer;  ///< Without one, the reference gives it; without that too, it is empty.
  TestRules rules;
};

enum class ExpectedScore : uint8_t { Any, Full, Partial };

/// A solution that comes with a problem.
struct Example {
  std::string name, language;  ///< The language is empty if the files' names tell it.
  std::vector<SourceFile> files;
  std::vector<Verdict> verdicts;  ///< Any of these is right. With none, nothing is expected, and it is not judged.
  ExpectedScore score = ExpectedScore::Any;
};

/// A problem as its author keeps it, checked, and with its files still in its folder.
struct Problem : Specification {
  Path folder;
  std::vector<TestSource> tests;
  std::map<Duty, ProgramSource> programs;
  std::map<std::string, std::vector<SourceFile>> supplied;
  bool raw_tests = false;  ///< Test files are passed on byte for byte, not cleaned.
  bool is_native = false;  ///< A folder in the judge's own format, to which tests can be added.
  struct Inference {
    double multiplier = 1;
    Millis resolution{};
  };
  std::optional<Inference> inferred_time;  ///< Set if the time limit is to come from the accepted submissions.
  /// Read on demand, since judging has no use for them.
  std::function<std::vector<Example>()> examples;
};

/// What a problem may refer to outside its folder.
struct Surroundings {
  const Languages& languages;
  Path plugins;
  Path cache;
  GivenLimits given;
};

/// A file, or the files of a folder under their names within it.
std::vector<SourceFile> source_files(const Path& path);

/// Its tests, programs and supplied files.
std::vector<Path> files_of(const Problem& problem);

/// A folder in any of the formats, or an archive.
bool is_problem(const Path& path);
/// The name of its folder, or of the link to it.
std::string id_of_problem(const Path& path);

/// Throws an InputError with the file, the line and the remedy.
Problem load_problem(const Path& path, const Surroundings& surroundings);

}  // namespace judge
