#include <fmt/core.h>

#include "judge/classroom/similarity/matches.hpp"
#include "judge/cli/classes/comparison_options.hpp"
#include "judge/cli/command.hpp"
#include "judge/cli/submissions/filters.hpp"
#include "judge/model/unicode.hpp"
#include "judge/service/classes/comparison.hpp"

namespace judge::cli {
namespace {

std::string side_name(const SimilarPair::Side& side) {
  const bool has_name = !side.name.empty() && side.name != side.user;
  Strings notes;
  if (has_name) notes.push_back(side.user);
  if (side.staff) notes.emplace_back("staff");
  if (side.batch) notes.push_back(*side.batch);
  notes.push_back(std::to_string(side.id));
  return fmt::format("{} ({}){}", has_name ? side.name : side.user, join(notes, ", "),
                     side.course.empty() ? "" : " in " + side.course);
}

void print_side_by_side(const Terminal& out, const SimilarPair& pair, const Excerpts& excerpts) {
  const auto numbered = [](const Excerpt& side, size_t at) {
    if (at >= side.lines.size()) return std::string{};
    return fmt::format("{:>4}  {}", static_cast<size_t>(side.from) + at,
                       shorten(replace_all(side.lines[at], "\t", "  "), 50));
  };
  std::vector<Spans> rows{{{side_name(pair.first), Style::Bold}, {side_name(pair.second), Style::Bold}}};
  for (const auto& [left, right] : excerpts.sides) {
    rows.push_back({{left.file, Style::Dim}, {right.file, Style::Dim}});
    for (size_t i = 0; i < std::max(left.lines.size(), right.lines.size()); ++i)
      rows.push_back({numbered(left, i), numbered(right, i)});
  }
  out.line();
  out.table(rows, "l");
  if (excerpts.cut) out.line({{"The rest is left out; `judge show ID --source` prints a whole program.", Style::Dim}});
}

void print_pairs(const Terminal& out, const std::vector<SimilarPair>& pairs) {
  if (pairs.empty()) return;
  std::vector<Spans> rows{headings({"similar", "problem", "first", "second"})};
  for (const SimilarPair& pair : pairs)
    rows.push_back(
        {fmt::format("{:.0f}%", pair.similarity * 100), pair.problem, side_name(pair.first), side_name(pair.second)});
  out.table(rows, "rl");
}

Exit run_similar(Context& context) {
  const Arguments& arguments = context.arguments;
  const auto listed = static_cast<size_t>(arguments.number("top", 1, 10'000).value_or(20));
  const auto shown = static_cast<size_t>(arguments.number("show", 0, 10'000).value_or(3));
  const WorkToCompare stored = read_work_to_compare(context.backend(), filter_from(context));
  context.warn(stored.warnings);
  const EarlierWork earlier = earlier_work_from(context);
  const Comparable work = stored.with(earlier);
  const SimilarPairs found = find_similar(work, context.languages(), listed);
  if (context.printed_as_json(found)) return Exit::Done;

  print_pairs(context.out, found.pairs);
  for (size_t i = 0; i < std::min(found.pairs.size(), shown); ++i) {
    const SimilarPair& pair = found.pairs[i];
    print_side_by_side(context.out, pair, excerpts_of(pair, work.files_of(pair.first), work.files_of(pair.second)));
  }
  for (const EarlierCourse& course : work.courses)
    context.err.line(
        {"Compared with " + counted(course.submissions.size(), "submission") + " in " + course.name + "."});
  if (found.pairs.empty())
    context.err.line(
        {"No two of the " + counted(stored.chosen.size() + stored.others.size(), "submission") + " share much code."});
  else
    context.err.line({"This is evidence to weigh, not a finding: short programs resemble each other by chance."});
  return Exit::Done;
}

}  // namespace

Command similar_command() {
  Options options = filter_options();
  append(options, comparison_options());
  append(options, {{"top", "N", "list this many pairs (default 20)"},
                   {"show", "N", "show the matching parts of this many (default 3)"}});
  return {.name = "similar",
          .summary = "Rank pairs of submissions by the code that they share",
          .details =
              "It compares each user's latest submission to each problem. Renaming, reformatting, comments and the "
              "order of\n"
              "functions make no difference. It never changes a grade.",
          .examples = {"judge similar --batch homework-3 --starter skeleton.cpp --against last-year",
                       "judge similar --problem sum --against backups/spring.db"},
          .options = with_server_options(options),
          .run = run_similar};
}

}  // namespace judge::cli
