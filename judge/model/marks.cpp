#include "judge/model/marks.hpp"

#include <fmt/core.h>

#include <cmath>

#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

/// As grading rounds a score, so that a mark that is added and taken off again leaves no trace.
double to_six_decimals(double score) { return std::round(score * 1e6) / 1e6; }

/// What the problem is worth without its manual parts.
double points_of_tests(const Judgement& judgement) {
  double points = judgement.max_score;
  for (const Mark& mark : judgement.marks) points -= mark.max_score;
  return std::max(to_six_decimals(points), 0.0);
}

}  // namespace

std::string checked_remark(const std::string& what, const std::string& typed) {
  std::string remark = valid_utf8(trim(replace_all(typed, "\r\n", "\n")));
  if (remark.size() > kLongestComment)
    throw InputError{
        fmt::format("{} may have {} bytes, and this has {}; shorten it", what, kLongestComment, remark.size())};
  return remark;
}

double parse_mark(const std::string& text) {
  constexpr size_t kLongestShown = 40;
  const std::string typed{trim(text)};
  if (typed.starts_with('+')) throw InputError{"a mark replaces the one before it; give the points without `+`"};
  if (const auto points = parse_number(replace_all(typed, ",", "."))) return *points;
  throw InputError{"a mark is a number of points, like 7.5, not `" + shorten(typed, kLongestShown) + "`"};
}

std::vector<Mark> marks_for(const std::vector<ManualPart>& parts, const std::vector<Mark>& given) {
  std::vector<Mark> marks;
  for (const ManualPart& part : parts) {
    const auto found = std::ranges::find(given, part.name, &Mark::name);
    Mark mark = found == given.end() ? Mark{.name = part.name} : *found;
    mark.max_score = part.points;
    if (mark.score) mark.score = std::min(*mark.score, part.points);
    marks.push_back(std::move(mark));
  }
  return marks;
}

std::vector<ManualPart> parts_of(const Judgement& judgement) {
  std::vector<ManualPart> parts;
  parts.reserve(judgement.marks.size());
  for (const Mark& mark : judgement.marks) parts.push_back({.name = mark.name, .points = mark.max_score});
  return parts;
}

Judgement with_marks(Judgement judgement, std::vector<Mark> marks) {
  const double before = marked_points(judgement);
  judgement.marks = std::move(marks);
  const double gain = marked_points(judgement) - before;
  if (judgement.score && gain != 0) judgement.score = to_six_decimals(*judgement.score + gain);
  return judgement;
}

Judgement without_marks(Judgement judgement) {
  std::vector<Mark> blanks = marks_for(parts_of(judgement), /*given=*/{});
  return with_marks(std::move(judgement), std::move(blanks));
}

double marked_points(const Judgement& judgement) {
  double points = 0;
  for (const Mark& mark : judgement.marks) points += mark.score.value_or(0);
  return to_six_decimals(points);
}

double unmarked_points(const Judgement& judgement) {
  double points = 0;
  for (const Mark& mark : judgement.marks)
    if (!mark.score) points += mark.max_score;
  return to_six_decimals(points);
}

bool awaits_marks(const Judgement& judgement) {
  return judgement.score && std::ranges::any_of(judgement.marks, [](const Mark& mark) { return !mark.score; });
}

Unmarked unmarked_in(const Submission& submission, bool counts) {
  Unmarked unmarked{
      .submission = submission.id, .user = submission.user, .problem = submission.problem, .counts = counts};
  for (const Mark& mark : submission.judgement.marks)
    if (!mark.score) unmarked.parts.push_back(mark.name);
  return unmarked;
}

std::optional<double> share_of_tests(const Judgement& judgement) {
  if (!judgement.score || judgement.marks.empty()) return judgement.share();
  const Judgement of_tests{.verdict = judgement.verdict,
                           .score = to_six_decimals(*judgement.score - marked_points(judgement)),
                           .max_score = points_of_tests(judgement)};
  return of_tests.share();
}

double share_with_marks(const Judgement& judgement, double tests_share) {
  if (judgement.marks.empty() || judgement.max_score <= 0) return tests_share;
  return (tests_share * points_of_tests(judgement) + marked_points(judgement)) / judgement.max_score;
}

std::string mark_text(const Mark& mark) {
  if (!mark.score) return "not marked yet, up to " + format_score(mark.max_score);
  return format_score(*mark.score) + " of " + format_score(mark.max_score);
}

std::string unmarked_note(const std::vector<Unmarked>& attempts) {
  constexpr size_t kMostListed = 3;
  Strings listed;
  for (const Unmarked& attempt : attempts)
    if (listed.size() < kMostListed)
      listed.push_back(fmt::format("{} (submission {})", join(attempt.parts, ", "), attempt.submission));
  std::string note = std::ranges::any_of(attempts, &Unmarked::counts) ? "not marked yet: "
                                                                      : "not marked yet, and could count instead: ";
  note += join(listed, ", ");
  if (attempts.size() > kMostListed) note += fmt::format(" and {} more", attempts.size() - kMostListed);
  return note;
}

}  // namespace judge
