// Marks by staff, for the manual parts of a problem. Grading leaves those points out of a judgement's score, and they
// are added when it is stored. A part that is not marked yet counts as zero.
#pragma once

#include "judge/model/submission.hpp"
#include "judge/model/task_rules.hpp"

namespace judge {

inline constexpr size_t kLongestComment = 4000;    ///< In bytes.
inline constexpr const char* kMarkCause = "mark";  ///< Of a judgement that marking has added.

/// What staff want done to one part of a submission.
struct MarkChange {
  std::string name;
  std::optional<double> score;         ///< Empty takes the mark back, with its comment.
  std::optional<std::string> comment;  ///< Empty leaves the one that is there.
};

/// A submission whose missing marks a grade waits for.
struct Unmarked {
  SubmissionId submission = 0;
  std::string user, problem;
  Strings parts;
  bool counts = true;  ///< Otherwise another attempt counts for now, which this one could still beat.
};

/// Text that someone typed for another to read, trimmed and with plain line ends. `what` is such as "a comment". Throws
/// an InputError if it is longer than a comment may be.
std::string checked_remark(const std::string& what, const std::string& typed);

/// From `7.5` or `7,5`. Throws an InputError.
double parse_mark(const std::string& text);

/// One for each part, with the given mark of that name, cut down to the part's points.
std::vector<Mark> marks_for(const std::vector<ManualPart>& parts, const std::vector<Mark>& given);
std::vector<ManualPart> parts_of(const Judgement& judgement);

/// With these in place of its own marks, also in its score.
Judgement with_marks(Judgement judgement, std::vector<Mark> marks);
/// As it was before any part was marked.
Judgement without_marks(Judgement judgement);

double marked_points(const Judgement& judgement);
/// The most that the parts that are not marked yet can add.
double unmarked_points(const Judgement& judgement);
/// Whether it has a score, and a part that is not marked yet.
bool awaits_marks(const Judgement& judgement);
Unmarked unmarked_in(const Submission& submission, bool counts);

/// What judging gave of the tests' points, from 0 to 1. Neither includes a manual part. Empty without a score.
std::optional<double> share_of_tests(const Judgement& judgement);
/// Of the problem's points, if judging had given that share of the tests' points. The marks come on top.
double share_with_marks(const Judgement& judgement, double tests_share);

/// "7.5 of 10", or "not marked yet, up to 10".
std::string mark_text(const Mark& mark);
/// "not marked yet: design (submission 12)", for one student's attempts at one problem.
std::string unmarked_note(const std::vector<Unmarked>& attempts);

}  // namespace judge
