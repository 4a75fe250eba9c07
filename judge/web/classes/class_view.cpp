#include "judge/web/classes/class_view.hpp"

#include <fmt/core.h>

#include <cmath>

#include "judge/classroom/grades/reservations.hpp"
#include "judge/classroom/sheets/statistics.hpp"
#include "judge/classroom/similarity/matches.hpp"
#include "judge/model/unicode.hpp"

namespace judge::web {
namespace {

List distribution_bars(const Sheet& sheet) {
  const auto counts = score_distribution(sheet);
  const size_t tallest = std::max<size_t>(std::ranges::max(counts), 1);
  // In the units of the chart in findings.html.
  constexpr size_t kBarWidth = 40;
  constexpr size_t kTallestBar = 100;
  constexpr size_t kBaseline = 120;
  constexpr size_t kPercentPerBar = 10;
  List bars;
  for (size_t i = 0; i < counts.size(); ++i) {
    const size_t height = counts[i] * kTallestBar / tallest;
    bars.push_back({{"x", i * kBarWidth},
                    {"y", kBaseline - height},
                    {"height", height},
                    {"count", counts[i] ? std::to_string(counts[i]) : ""},
                    {"label", i * kPercentPerBar}});
  }
  return bars;
}

class Names {
 public:
  explicit Names(const Sheet& sheet) {
    for (const Sheet::Row& row : sheet.rows) rows_[row.user.id] = &row;
  }
  std::string operator()(const std::string& user) const { return rows_.contains(user) ? rows_.at(user)->name() : user; }

 private:
  std::map<std::string_view, const Sheet::Row*> rows_;
};

/// The second of a pair can be from elsewhere.
std::string second_in_words(const SimilarPair& pair, const Names& name_of_user) {
  const SimilarPair::Side& side = pair.second;
  std::string name = side.name;
  if (name.empty()) name = side.course.empty() ? name_of_user(side.user) : side.user;
  if (side.course.empty() && side.batch == pair.first.batch) return name;
  if (side.course.empty()) return name + " (" + side.batch.value_or("earlier") + ")";
  Strings notes;
  if (side.staff) notes.emplace_back("staff");
  if (side.batch) notes.push_back(*side.batch);
  notes.push_back("in " + side.course);
  return name + " (" + join(notes, ", ") + ")";
}

/// The ids of another course mean nothing here, so its work has no links.
Object owner_view(const SimilarPair::Side& side, const std::string& name, const ClassLinks& links) {
  const bool is_here = side.course.empty();
  return {{"name", name},
          {"id", side.id},
          {"link", is_here ? links.submission(side.id) : ""},
          {"user_link", is_here ? links.student(side.user) : ""}};
}

List pair_views(const SimilarPairs& similar, const Comparable& compared, const Names& name_of_user,
                const ClassLinks& links) {
  const auto side = [](const Excerpt& excerpt) { return code_view(excerpt.file, excerpt.lines, excerpt.from); };
  List pairs;
  for (const SimilarPair& pair : similar.pairs) {
    List matches;
    const Excerpts excerpts = excerpts_of(pair, compared.files_of(pair.first), compared.files_of(pair.second));
    for (const auto& [left, right] : excerpts.sides) matches.push_back({{"sides", List{side(left), side(right)}}});
    const std::string first = name_of_user(pair.first.user);
    const std::string second = second_in_words(pair, name_of_user);
    pairs.push_back({{"number", pairs.size() + 1},
                     {"percent", std::round(pair.similarity * 100)},
                     {"problem", pair.problem},
                     {"first", first},
                     {"second", second},
                     {"owners", List{owner_view(pair.first, first, links), owner_view(pair.second, second, links)}},
                     {"matches", std::move(matches)},
                     {"cut", excerpts.cut}});
  }
  return pairs;
}

Object mistake_view(const Mistake& mistake, const SubmissionSpool& spool, const Names& name_of_user,
                    const ClassLinks& links, size_t most_students) {
  List students;
  for (const SubmissionId id : mistake.submissions) {
    if (students.size() == most_students) break;
    students.push_back({{"name", name_of_user(spool.brief(id).user)}, {"link", links.submission(id)}});
  }
  const size_t unlisted = mistake.submissions.size() - students.size();
  return with(verdict_view(mistake.verdict), {{"problem", mistake.problem},
                                              {"description", mistake.description},
                                              {"count", mistake.submissions.size()},
                                              {"students", std::move(students)},
                                              {"more_students", unlisted > 0 ? std::to_string(unlisted) : ""}});
}

Object failures_view(const Sheet& sheet, const SubmissionSpool& spool, const Names& name_of_user,
                     const ClassLinks& links, const MostShown& most) {
  constexpr size_t kHardTestsShown = 10;
  FailureTally tally;
  for (const SubmissionId id : ids_in(sheet)) tally.add(spool.without_files(id));
  List hard;
  for (const HardTest& test : tally.hardest_tests(kHardTestsShown))
    hard.push_back({{"problem", test.problem}, {"test", test.test}, {"failed", test.failed}, {"ran", test.ran}});
  const std::vector<Mistake> all = tally.common_mistakes();
  List mistakes;
  for (size_t i = 0; i < std::min(all.size(), most.mistakes); ++i)
    mistakes.push_back(mistake_view(all[i], spool, name_of_user, links, most.students_of_a_mistake));
  const size_t unlisted = all.size() - mistakes.size();
  return {{"hard", std::move(hard)},
          {"mistakes", std::move(mistakes)},
          {"more_mistakes", unlisted > 0 ? counted(unlisted, "rarer mistake") : ""}};
}

std::string listed_paths(const Strings& paths) {
  constexpr size_t kMostListed = 500;
  constexpr size_t kLongestPath = 300;
  std::string text;
  for (size_t i = 0; i < std::min(paths.size(), kMostListed); ++i)
    text.append(shorten(paths[i], kLongestPath)).append("\n");
  if (paths.size() > kMostListed) text += fmt::format("... and {} more", paths.size() - kMostListed);
  return text;
}

}  // namespace

Object findings_view(const Sheet& sheet, const SubmissionSpool& spool, const Comparable& compared,
                     const Languages& languages, const ClassLinks& links, const MostShown& most) {
  List courses;
  for (const EarlierCourse& course : compared.courses)
    courses.push_back({{"name", course.name}, {"count", counted(course.submissions.size(), "submission")}});
  SimilarPairs similar = find_similar(compared, languages, most.pairs + 1);
  const bool has_more_pairs = similar.pairs.size() > most.pairs;
  if (has_more_pairs) similar.pairs.pop_back();
  const Names name_of_user{sheet};
  return with(failures_view(sheet, spool, name_of_user, links, most),
              {{"title", sheet.title},
               {"bars", distribution_bars(sheet)},
               {"earlier_courses", std::move(courses)},
               {"pair_count", similar.pairs.empty() ? "" : counted(similar.pairs.size(), "pair")},
               {"has_more_pairs", has_more_pairs},
               {"pairs", pair_views(similar, compared, name_of_user, links)}});
}

Object class_view(const Sheet& sheet, const SubmissionSpool& spool, const Comparable& compared,
                  const Languages& languages, const ClassLinks& links, size_t most_pairs) {
  return with(grid_view(sheet, links), findings_view(sheet, spool, compared, languages, links, {.pairs = most_pairs}));
}

Object intake_view(const GradedBatch& batch) {
  // A reason may name a student's file, so one hand-in can bring any number of them.
  constexpr size_t kMostReasons = 500;
  std::map<std::string, Strings> paths;
  for (const Skipped& file : batch.skipped) {
    const std::string reason = shorten(file.reason.text, kKiB);
    const bool has_room = paths.size() < kMostReasons || paths.contains(reason);
    paths[has_room ? reason : "other reasons"].push_back(file.path);
  }
  List reasons;
  for (const auto& [reason, own] : paths)
    reasons.push_back({{"reason", reason}, {"count", counted(own.size(), "file")}, {"paths", listed_paths(own)}});
  List doubts;
  for (const Doubt& doubt : batch.doubts) doubts.push_back({{"user", doubt.user}, {"question", doubt_text(doubt)}});
  List warnings;
  for (const Message& warning : batch.warnings) warnings.push_back({{"text", warning.text}});
  return {{"has_intake", true},
          {"reasons", std::move(reasons)},
          {"doubts", std::move(doubts)},
          {"warnings", std::move(warnings)}};
}

}  // namespace judge::web
