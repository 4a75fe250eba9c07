#include <fmt/core.h>

#include "judge/classroom/matches.hpp"
#include "judge/cli/classes/comparison_options.hpp"
#include "judge/cli/command.hpp"
#include "judge/cli/submissions/filters.hpp"
#include "judge/model/unicode.hpp"

namespace judge::cli {
namespace {

constexpr Extras kFilesOnly{.files = true, .tests = false};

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

/// A name or an address stands for the id that their submissions have.
std::optional<std::string> id_of_user(Context& context, const std::optional<std::string>& called) {
  if (!called) return {};
  const Page own = context.backend().list({.user = called, .limit = 1});
  context.warn(own.warnings);
  return own.submissions.empty() ? *called : own.submissions.front().user;
}

Exit run_similar(Context& context) {
  const Arguments& arguments = context.arguments;
  Backend& backend = context.backend();
  Filter filter = filter_from(context);
  if (filter.pick == Pick::All) filter.pick = Pick::Latest;
  // One student's work is compared with everyone's.
  const auto user = id_of_user(context, std::exchange(filter.user, std::nullopt));
  const auto id = std::exchange(filter.id, std::nullopt);
  std::vector<Submission> submissions;
  for (const Submission& listed : backend.list(filter).submissions)
    submissions.push_back(backend.show(listed.id, kFilesOnly));
  if (id && !std::ranges::count(submissions, *id, &Submission::id))
    submissions.push_back(backend.show(*id, kFilesOnly));

  for (const Submission& submission : submissions) context.warn(submission.warnings);

  std::vector<const Submission*> chosen;
  std::vector<const Submission*> others;
  for (const Submission& s : submissions)
    (user.value_or(s.user) == s.user && id.value_or(s.id) == s.id ? chosen : others).push_back(&s);
  const Baseline baseline{context};
  Comparable work = baseline.with(chosen);
  append(work.earlier, others);
  const SimilarPairs found =
      find_similar(work, context.languages(), static_cast<size_t>(arguments.number("top", 1, 10'000).value_or(20)));
  if (context.printed_as_json(found)) return Exit::Done;

  std::vector<Spans> rows{
      {{"similar", Style::Bold}, {"problem", Style::Bold}, {"first", Style::Bold}, {"second", Style::Bold}}};
  for (const SimilarPair& pair : found.pairs)
    rows.push_back(
        {fmt::format("{:.0f}%", pair.similarity * 100), pair.problem, side_name(pair.first), side_name(pair.second)});
  if (!found.pairs.empty()) context.out.table(rows, "rl");
  for (size_t i = 0;
       i < std::min(found.pairs.size(), static_cast<size_t>(arguments.number("show", 0, 10'000).value_or(3))); ++i) {
    const SimilarPair& pair = found.pairs[i];
    print_side_by_side(context.out, pair, excerpts_of(pair, work.files_of(pair.first), work.files_of(pair.second)));
  }
  for (const EarlierCourse& course : work.courses)
    context.err.line(
        {"Compared with " + counted(course.submissions.size(), "submission") + " in " + course.name + "."});
  context.err.line({found.pairs.empty()
                        ? "No two of the " + counted(submissions.size(), "submission") + " share much code."
                        : "This is evidence to weigh, not a finding: short programs resemble each other by chance."});
  return Exit::Done;
}

}  // namespace

Command similar_command() {
  Options options = filter_options();
  append(options, Baseline::options());
  append(options, {{"top", "N", "list this many pairs (default 20)"},
                   {"show", "N", "show the matching parts of this many (default 3)"}});
  return {
      "similar",
      "",
      "Rank pairs of submissions by the code that they share",
      "It compares each user's latest submission to each problem. Renaming, reformatting, comments and the order of\n"
      "functions make no difference. It never changes a grade.",
      {"judge similar --batch homework-3 --starter skeleton.cpp --against last-year",
       "judge similar --problem sum --against backups/spring.db"},
      with_server_options(options),
      run_similar};
}

}  // namespace judge::cli
