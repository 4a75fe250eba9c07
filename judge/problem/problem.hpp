#pragma once

#include <map>
#include <optional>
#include <vector>

#include "judge/files/io.hpp"
#include "judge/language/language.hpp"
#include "judge/model/revision.hpp"
#include "judge/problem/example.hpp"
#include "judge/problem/warnings.hpp"

namespace judge {

inline constexpr size_t kMaxTests = 10'000;
inline constexpr Bytes kMaxTestSize = 512 * kMiB;
inline constexpr Bytes kMaxProgramFileSize = 64 * kMiB;

struct ProgramSource {
  /// A plugin is a library, or else the source of one in `language`.
  bool plugin = false;
  std::string language;
  std::vector<SourceFile> files;
  std::string name;  ///< What a package calls it.
};

struct TestSource {
  /// The same test under another name, as when it is linked into a second group. Validators may be told otherwise
  /// there.
  struct Alias {
    std::string name;
    TestRules rules;
  };

  std::string name;
  bool sample = false;
  std::optional<Path> input;  ///< Without one, the generator makes it from `arguments`, if there are any.
  Strings arguments;
  std::optional<Path> answer;  ///< Without one, the reference gives it; without that too, it is empty.
  TestRules rules;
  std::vector<Alias> aliases;

  bool is_case = false;  ///< Of unit tests.
  std::string title;
  std::optional<Path> errors;
  std::vector<SourceFile> files, expected;
  std::vector<Path> read_files;  ///< Those whose text is in its rules or its title.
  std::string input_text;        ///< For a format that has the tests within its settings.
  std::optional<std::string> answer_text;

  [[nodiscard]] bool is_generated() const { return !input && !arguments.empty(); }
};

/// A problem as its author keeps it, checked, and with its files still in its folder.
struct Problem : Specification {
  Path folder;
  Path root;  ///< What the paths of its files start with: the folder as it was named, or where an archive is unpacked.
  std::vector<TestSource> tests;
  std::map<ProgramKind, ProgramSource> programs;
  std::vector<ProgramSource> more_validators;
  std::vector<ProgramSource> accepted;                  ///< The examples that must be right on every test.
  std::map<std::string, std::string> unrun_validators;  ///< By name, why they cannot be run.
  std::map<std::string, std::vector<SourceFile>> supplied;
  std::map<FileRole, std::vector<SourceFile>> task_files;
  /// For unit tests, whose cases only the reference can list: gives a copy of the problem those as its tests.
  std::function<void(const Strings& cases, Problem& copy)> add_cases;
  std::vector<Path> shown_files;  ///< Those that `shown` or the rules were read from, apart from problem.yaml.
  Path statement_folder;          ///< What the statement's references start from, if that is not `root`.
  Path attachment_folder;         ///< Where a statement may link to files of any kind, if that is not attachments/.
  std::vector<SourceFile> statement_files;
  std::set<std::string> pdf_figures;  ///< Those of them that it shows as pictures, although they are PDFs.
  std::map<std::string, std::string> whole_samples;  ///< The texts of a revision's `whole_samples`.
  bool raw_tests = false;                            ///< Test files are passed on byte for byte, not cleaned.
  bool has_own_format = false;
  bool has_exact_rules = false;  ///< They are those of a revision, and nothing more is to be worked out.
  bool is_native = false;        ///< A folder in the judge's own format, to which tests can be added.
  /// The time limit is the slowest example's time, multiplied and then rounded up to a multiple of `resolution`.
  struct Inference {
    double multiplier = 1;
    Millis resolution{};
    Path rules;  ///< A file that says which submissions count, if there is one.
  };
  std::optional<Inference> inferred_time;  ///< Set if the time limit is to come from the example submissions.
  double safety_margin = 1;  ///< A solution that must be too slow should be so at this many times the limit.
  /// Read on demand, since judging has no use for them.
  std::function<std::vector<Example>()> examples;

  Strings warnings;
  std::vector<Path> explained_files;  ///< Not used, and a warning has said why.
  Guesses guesses;

  /// Adds it, unless it is empty or there already.
  void warn(std::string warning);
  [[nodiscard]] bool has_checker_or_interactor() const;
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

/// Whether a test of this name is a sample, where nothing else says which are.
bool is_sample_name(const std::string& name);

/// Whether a package means that program by `word`: its name, with or without the extension.
bool is_called(const std::string& program, const std::string& word);

/// Its tests, programs, supplied files and shown samples, and the files of its statement.
std::vector<Path> files_of(const Problem& problem);

/// A folder in any of the formats, or an archive.
bool is_problem(const Path& path);
/// The same for a folder that is merely come across. Loose names, like input.txt and output.txt, are not enough then.
bool is_unmistakable_problem(const Path& path);
/// The name of its folder, of the link to it, or of its archive without the extension.
std::string id_of_problem(const Path& path);

/// Throws an InputError with the file, the line and the remedy.
Problem load_problem(const Path& path, const Surroundings& surroundings);

}  // namespace judge
