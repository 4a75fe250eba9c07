// Where the files of a course's problem are, and having them at hand wherever that is.
#pragma once

#include "judge/service/course.hpp"
#include "judge/service/problems/draft.hpp"

namespace judge {

struct Whereabouts {
  ProblemOrigin origin = ProblemOrigin::Database;
  Path folder;  ///< Or its archive; empty if it has neither.
  /// A copy in the course would outrank a folder that somebody edits, or put on offer what is not.
  bool needs_take_over = false;
};

/// Throws an InputError if the course has no such problem.
Whereabouts whereabouts_of(Course& course, const std::string& id);

/// Where the problems are that were added or edited.
inline const Path& own_problem_dir(const Course& course) { return course.problem_dirs.back(); }

/// Changes when any file of the problem is published with other contents.
Hash version_of_problem(Course& course, const std::string& id);

/// A folder with a problem's files, to be read: its own, or a passing copy of what the course has stored. It takes no
/// path for an id, so a daemon passes what a client names through here.
class ReadableProblem {
 public:
  ReadableProblem(Course& course, const std::string& id);

  /// What to load the problem by. It may be an archive.
  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] const Path& folder() const { return folder_; }
  /// Names the problem's files by its id, unless they are somewhere that staff need to be told.
  [[nodiscard]] Message in_authors_terms(const Message& message) const;

 private:
  Course& course_;
  std::optional<ProblemDraft> copy_;
  Path path_, folder_;
};

/// Names the files in the course's own folder of problems by their problem's id.
Message without_data_folder(const Course& course, const Message& message);

}  // namespace judge
