#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "judge/model/message.hpp"
#include "judge/model/rules.hpp"

namespace judge {

struct StoredFile {
  std::string name;
  Hash content;
};

struct Program {
  std::string language;  ///< Empty for a plugin, whose one file is its library.
  std::vector<StoredFile> files;
  std::string name;  ///< What a package calls it, if it is a validator or an example.
};

struct Test {
  std::string name;
  bool sample = false;
  Hash input, answer;
  TestRules rules;
  std::string title;
  Hash errors;                       ///< The standard error that is wanted; empty for any.
  std::vector<StoredFile> files;     ///< What the working folder has before the run.
  std::vector<StoredFile> expected;  ///< What it must have afterwards.
};

inline constexpr size_t kLongestSample = 16 * kKiB;

/// A sample as students are shown it.
struct Sample {
  struct Text {
    std::string name, text;
  };

  std::string name, input, answer;
  /// Lines from the judge start with `<`, and are also in `input`; the solution's start with `>`, and are in `answer`.
  /// In a multi-pass problem, all three have a line `---` between passes.
  std::string interaction;
  std::string title;
  std::string command;  ///< How the program is called, unless that is with no arguments.
  int exit_code = 0;
  std::string errors;
  std::vector<Text> files, expected;  ///< What its folder has before the run, and must have after it.
  Strings cut;                        ///< The keys of its parts of which only the start is here. Never stored.
};

/// A text of a sample beside its input and its answer, whose keys are `input` and `answer`.
struct SamplePart {
  std::string key;  ///< `errors`, `files/NAME` or `expected/NAME`; empty for what is no file.
  std::string heading, text;
};

/// The part of a problem that is the same before and after it is prepared.
struct Specification {
  std::string id;
  Translations title, statement;
  Translations statement_pdf;  ///< By language, the name of one of the statement's files.
  Strings attachments;         ///< Those of the statement's files that are offered beside it.
  Rules rules;
  bool feedback = true;       ///< Off for exams.
  std::string input_format;   ///< As its author states it; empty if it is to be learnt from the tests.
  GivenLimits given;          ///< Remembered, so that these limits need not be given again.
  std::vector<Sample> shown;  ///< Each is shown in place of the sample test of the same name, if there is one.
};

/// A prepared problem: all that judging needs, with files named by their content. It never changes.
struct Revision : Specification {
  std::vector<Test> tests;
  std::map<ProgramKind, Program> programs;
  std::vector<Program> more_validators;
  std::vector<Program> accepted;  ///< Its right example solutions, if it has no generator. They vouch for made inputs.
  /// Files added to submissions, by language id or family; those under the empty key go to all.
  std::map<std::string, std::vector<StoredFile>> supplied;
  std::map<FileRole, std::vector<StoredFile>> task_files;
  /// All that may be handed to whoever reads the statement, by the names that it has for them.
  std::vector<StoredFile> statement_files;
  std::vector<StoredFile> whole_samples;  ///< As SAMPLE/input and SAMPLE/answer, where `shown` has only the start.

  Hash time_basis;  ///< Of what an inferred time limit was measured on.
  Hash hash;        ///< Of all the above.

  [[nodiscard]] bool generates_inputs() const {
    return programs.contains(ProgramKind::Generator) && programs.contains(ProgramKind::Reference);
  }
  /// Every file that it names.
  [[nodiscard]] std::set<Hash> contents() const;
  [[nodiscard]] std::vector<StoredFile> files_for(FileRole role) const;
};

/// What anyone who may attempt a problem may know of it.
struct ProblemSummary {
  using Sample = judge::Sample;
  struct Part {
    std::string name;
    double points = 0;
    Scoring scoring = Scoring::Each;
    size_t tests = 0;
  };

  std::string id;
  Translations title, statement, statement_pdf;
  Strings statement_files, attachments;
  Limits limits;
  std::optional<Limits> other_languages;
  Strings languages;
  double max_score = 0;
  size_t tests = 0;
  std::vector<Part> groups;
  std::vector<Sample> samples;
  int passes = 0;             ///< As in `TaskRules`.
  bool output_only = false;   ///< Then `solution_files` are the answer files.
  bool whole_folder = false;  ///< A submission is all that was handed in, and not only the program among that.
  Strings solution_files, required, forbidden_includes, forbidden_names;
  std::vector<ManualPart> manual;
  std::optional<Message> error;  ///< Why it cannot be used; then only the id is known.
};

/// Without samples.
ProblemSummary summary_of(const Specification& problem);

/// What a submission must and must not have, and what staff mark, as sentences.
Strings demands_of(const ProblemSummary& problem);

/// The parts of a sample beside its input and its answer, each under its heading.
std::vector<SamplePart> extra_parts_of(const Sample& sample);
/// The same without their keys.
std::vector<Sample::Text> extras_of(const Sample& sample);

/// The inputs of the tests that students may not see.
inline std::vector<Hash> hidden_inputs(const Revision& revision) {
  std::vector<Hash> inputs;
  for (const Test& test : revision.tests)
    if (!test.sample || test.rules.secret) inputs.push_back(test.input);
  return inputs;
}

}  // namespace judge
