// Adding a problem to a course, editing it there, and how that went.
#pragma once

#include "judge/model/problem_export.hpp"
#include "judge/model/reports.hpp"

namespace judge {

/// Has `files`, or else the `inputs` and usually the `solution` to make a problem of.
struct ProblemUpload {
  std::string id;  ///< By default the name of its folder or archive, or else from its title.
  Files files;     ///< Those of a folder, or one archive.
  FileLinks links;
  Files solution, inputs;
  std::string title, statement, encoding;  ///< Of a problem that is made.
  std::string time, memory;                ///< With their units. Also for files that state no limits.
  bool replace = false;
  bool check_answers = false;  ///< Warn if the reference contradicts one. A problem that is made always does.
};

/// What is not given stays as it is.
struct TestEdit {
  std::string name;  ///< A new test without one gets a number.
  bool add = false, remove = false;
  std::optional<std::string> group;  ///< Of a new test; by default the last.
  std::optional<std::string> input;
  std::optional<std::string> answer;  ///< An empty one is left to the reference, if there is one.
  std::optional<bool> sample;
};

/// All of it is published, or nothing. What is not given stays as it is.
struct ProblemEdit {
  Hash version;            ///< If it is given, the edit is refused unless the problem still has it.
  bool take_over = false;  ///< Lets the course make its own copy, where that needs leave.
  Files files;             ///< To be written. This and `remove` come before the rest.
  Strings remove;
  Translations title, statement;
  std::string time, memory;
  std::vector<TestEdit> tests;
};

/// The input on which an audit caught a submission, as a new test.
struct CaughtInput {
  SubmissionId submission = 0;
  std::optional<std::string> group;
  std::string saved;  ///< In the answer: the input's file.
};

enum class Publishing : uint8_t { Published, InProgress, Failed };
constexpr auto names_of(Publishing) { return std::array{"published", "in_progress", "failed"}; }

enum class ProblemOrigin : uint8_t {
  Course,    ///< It is in the data folder.
  Bundled,   ///< It comes with the judge.
  Folder,    ///< It is elsewhere on the server.
  Database,  ///< It has no folder any more, as after a backup was restored.
};
constexpr auto names_of(ProblemOrigin) { return std::array{"course", "bundled", "folder", "database"}; }

struct ProblemState {
  std::string id;
  Publishing state = Publishing::Published;
  std::optional<Message> error;
  Messages warnings;
  std::string change, changed_by;         ///< The last change that this process was given, if any: its id, and whose.
  std::optional<ProblemSummary> problem;  ///< As it is judged, without its statement; empty if it never worked.
  Hash version;                           ///< Changes with each of its files.
  size_t stale = 0;                       ///< Verdicts.
  ProblemOrigin origin = ProblemOrigin::Course;
  std::string folder;
  std::string unused_folder;  ///< A watched one of the same id, which the course's own copy outranks.
  bool needs_take_over = false;
};

enum class ProblemFormat : uint8_t { None, Own, Icpc, Polygon, Hydro, Plain, Coursework };
constexpr auto names_of(ProblemFormat) {
  return std::array{"none", "own", "icpc", "polygon", "hydro", "plain", "coursework"};
}

/// A problem as its files now are.
struct ProblemSource {
  struct Entry {
    std::string name;
    Bytes size = 0;
  };
  struct Test {
    std::string name;
    bool sample = false;
    std::string input, answer;  ///< The names of its files; empty for those that it has not got.
    bool generated = false;
  };

  Hash version;
  ProblemFormat format = ProblemFormat::None;
  std::vector<Entry> files;
  std::optional<Message> error;  ///< Why they cannot be read as a problem. The rest is empty then.

  bool edits_settings = false;  ///< Whether an edit may give a title, a statement and limits.
  bool edits_tests = false;     ///< Whether it may add and remove tests, and choose the samples.
  bool has_reference = false;
  Translations title, statement;
  std::string time, memory;  ///< The time is empty if it is inferred.
  Strings groups;            ///< Those that a new test can join.
  std::vector<Test> tests;
};

struct PastVerification {
  Hash version;
  Time at;
  Verification report;
};

struct Verifying {
  bool running = false;
  size_t done = 0, total = 0;    ///< Example solutions.
  std::optional<Message> error;  ///< Why the last one came to no result.
  std::optional<PastVerification> last;
  bool outdated = false;  ///< The problem has changed since that.
};

}  // namespace judge
