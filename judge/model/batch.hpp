#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "judge/model/account.hpp"
#include "judge/model/marks.hpp"
#include "judge/model/message.hpp"
#include "judge/model/submission.hpp"

namespace judge {

struct Skipped {
  std::string path;
  Message reason;
  bool other_attempt = false;  ///< Nothing is wrong with it, but another of the student's attempts was graded.

  bool operator==(const Skipped&) const = default;
};

enum class HandIn : uint8_t {
  Nothing,
  Unclear,  ///< Some of it could not be graded, so a missing grade must not count as zero.
  Work,
};
constexpr auto names_of(HandIn) { return std::array{"nothing", "unclear", "work"}; }

/// Before grading, someone as the course site names them; after it, the user that they are.
struct Student {
  std::string id, name;
  Strings aliases;
  bool named_only = false;  ///< The id is good for this batch alone, as Moodle's numbers are.
  HandIn state = HandIn::Work;
  Identities identities;
  /// What a list says of their hand-in, where the download itself does not tell.
  std::optional<Time> submitted_at;
  bool late = false;
  std::string section;
  bool left_out = false;  ///< Staff have left out all their files. That is no doubt about their other hand-ins.
};

/// A student who could not be matched for sure, and who stays a user of their own until the teacher merges or
/// confirms them.
struct Doubt {
  std::string user;
  Strings candidates;   ///< Who they may be. If empty, anyone who handed in nothing.
  std::string profile;  ///< What a course site says of them, if one does. It is not stored.
};

/// What staff say of a student in doubt, who is named as a preview of the batch names them.
struct SettledMatch {
  std::string user;
  std::optional<std::string> into;  ///< The user that they are. Without one, they are a person of their own.
};

/// Files of one hand-in that a mapping could settle.
struct UnclearFiles {
  enum class Kind : uint8_t {
    Problem,     ///< One file, which may be for any of the `problems`.
    Program,     ///< Several, of which any may be the program for the one problem.
    Unreadable,  ///< One file, which can only be left out.
  };

  Kind kind = Kind::Problem;
  std::string student;  ///< As the download names them.
  std::string name;     ///< The file's path within the hand-in, if its problem is unclear.
  Strings paths;        ///< In the download.
  Strings problems;
  std::string reason;      ///< Why it is unreadable.
  bool exclusive = false;  ///< Mapping the program would not do: the others must be left out too.
};

/// What importing a roster would do.
struct RosterPreview {
  struct Row {
    User user;                   ///< As they would be, without a key.
    std::optional<User> before;  ///< Empty if they are new to the course.
    Strings takes_over;          ///< The users, made from hand-ins, who turn out to be them.
    bool gets_key = false;
  };

  std::vector<Row> rows;
  std::vector<Doubt> doubts;   ///< All that would be open.
  std::vector<User> unlisted;  ///< Students with an account who are not on it. They stay as they are.
};

/// Which of a student's attempts counts.
enum class Attempt : uint8_t { Latest, First, Best };
constexpr auto names_of(Attempt) { return std::array{"latest", "first", "best"}; }

/// A class's work, ready to be graded.
struct Batch {
  /// A batch that the teacher named goes on under that name. One without is an earlier batch only if it is the same
  /// download or holds the very same work, and otherwise gets a new name that starts with the suggested one.
  std::optional<std::string> name;
  std::string suggested_name = "batch";
  std::string layout;
  Strings problems;  ///< Those that were set, even if nobody handed one in.
  Attempt attempt = Attempt::Latest;
  std::vector<Entry> entries;     ///< Of a student's entries for a problem, the last counts, or else the best.
  std::vector<Student> students;  ///< Says more about the entries' users, and adds those without any.
  std::vector<User> roster;
  std::vector<Skipped> skipped;
  std::optional<std::string> assignment;
  Hash download;  ///< Of the folder or archive. Grading the same one again replaces what was read from it before.
  Messages warnings;
  Hash place;              ///< Of the download's path. A later download at the same path is the newer one.
  std::optional<Time> at;  ///< When the work that has no time was handed in, as staff say.
  std::vector<SettledMatch> matches;
  std::vector<UnclearFiles> unclear;  ///< For whoever has read the download. It is neither sent nor stored.
};

struct GradedBatch {
  std::string name, layout;
  Strings problems;
  std::vector<Submission> submissions;  ///< The one that counts for each student and problem.
  std::vector<Student> students;
  std::vector<Doubt> doubts;
  std::vector<Skipped> skipped;
  std::optional<std::string> assignment;
  Messages warnings;
  std::map<std::string, double> points;  ///< Of the problems that were set and that nobody handed in.
  std::vector<Unmarked> unmarked;        ///< For its own scores; an assignment's grades have their own.
};

struct BatchProgress {
  std::string name;
  Time created_at;
  size_t done = 0, total = 0;
  std::optional<std::string> assignment;
};

using OnProgress = std::function<void(size_t done, size_t total)>;

}  // namespace judge
