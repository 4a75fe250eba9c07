#include <set>

#include "judge/cli/command.hpp"
#include "judge/cli/submissions/display.hpp"
#include "judge/cli/submissions/filters.hpp"
#include "judge/files/csv.hpp"
#include "judge/model/errors.hpp"

namespace judge::cli {
namespace {

constexpr int64_t kRowsOnTerminal = 50;

/// "design: 7.5 of 10 (clear); style: not marked yet, up to 5".
std::string marks_cell(const std::vector<Mark>& marks) {
  Strings texts;
  for (const Mark& mark : marks) {
    texts.push_back(mark.name + ": " + mark_text(mark));
    if (!mark.comment.empty()) texts.back() += " (" + mark.comment + ")";
  }
  return join(texts, "; ");
}

std::string remark_on(const Submission& submission) {
  Strings words;
  if (submission.stale) words.emplace_back("stale");
  if (submission.judgement.close) words.emplace_back("close");
  if (awaits_marks(submission.judgement)) words.emplace_back("unmarked");
  return join(words, ", ");
}

void print_csv(const Terminal& out, const Page& page) {
  std::string text =
      csv_line({"id", "user", "problem", "language", "status", "verdict", "score", "max_score", "time_ms", "memory_kb",
                "submitted_at", "received_at", "batch", "stale", "assignment", "name", "marks"});
  for (const Submission& s : page.submissions) {
    const Judgement& j = s.judgement;
    text += csv_line(
        {std::to_string(s.id), s.user, s.problem, s.language, name_of(s.status), j.verdict ? name_of(*j.verdict) : "",
         j.score ? format_score(*j.score) : "", format_score(j.max_score), std::to_string(j.time.count()),
         std::to_string(j.memory_kb), s.submitted_at ? format_time(*s.submitted_at) : "", format_time(s.received_at),
         s.batch.value_or(""), s.stale ? "true" : "false", s.assignment.value_or(""), s.name, marks_cell(j.marks)});
  }
  out.csv(text);
}

void print_list(const Terminal& out, const Page& page, const std::string& zone) {
  std::vector<Spans> rows{
      headings({"id", "when", "user", "problem", "language", "verdict", "score", "time", "memory"})};
  for (const Submission& s : page.submissions) {
    const Judgement& j = s.judgement;
    rows.push_back({std::to_string(s.id),
                    format_local_time(s.submitted_at.value_or(s.received_at), zone),
                    name_and_id(s.user, s.name),
                    s.problem,
                    s.language,
                    verdict_of(s),
                    score_of(j),
                    j.memory_kb ? std::to_string(j.time.count()) + " ms" : "-",
                    j.memory_kb ? memory_of(j.memory_kb) : "-",
                    {remark_on(s), Style::Warning}});
  }
  out.table(rows, "rlllllr");
}

/// On the rows that are marked stale, close or stranded.
void print_remarks(const Terminal& err, const Page& page) {
  if (std::ranges::any_of(page.submissions, &Submission::stale))
    err.line({"A stale verdict is older than an edit to its problem; `judge rejudge` brings it up to date."});
  if (std::ranges::any_of(page.submissions, [](const Submission& listed) { return listed.judgement.close; }))
    err.line({"A close verdict has a test that ended near the time limit; `judge show ID` gives its times."});
  std::set<std::string> told;
  for (const Submission& submission : page.submissions) {
    if (submission.stranded.empty() || told.contains(submission.stranded)) continue;
    err.line({{"Stranded: " + submission.stranded, Style::Warning}});
    told.insert(submission.stranded);
  }
}

Exit run_verdicts(Context& context) {
  const bool csv = context.arguments.has("csv");
  if (csv && context.wants_json()) throw InputError{"ask for --csv or --json, not both"};
  Filter filter = filter_from(context);
  filter.cursor = context.arguments.value("cursor");
  if (!filter.limit && !csv && !context.wants_json() && context.out.is_interactive()) filter.limit = kRowsOnTerminal;

  const Page page = context.backend().list(filter);
  context.warn(page.warnings);
  if (context.printed_as_json(page)) return Exit::Done;
  if (csv)
    print_csv(context.out, page);
  else if (page.submissions.empty())
    context.err.line({"No submission matches."});
  else
    print_list(context.out, page, context.zone());
  if (!csv) print_remarks(context.err, page);
  if (page.next)
    context.err.line({{"There are older ones: raise --limit, or go on with --cursor " + *page.next, Style::Dim}});
  return Exit::Done;
}

}  // namespace

Command verdicts_command() {
  Options options = filter_options();
  append(options, {{"cursor", "CURSOR", "go on where an earlier list ended"}, {"csv", "", "print the list as CSV"}});
  return {.name = "verdicts",
          .summary = "List past verdicts, newest first",
          .details = "A terminal gets the newest 50 unless --limit says otherwise; a file or a pipe gets all.",
          .examples = {"judge verdicts --user ada --since 7d",
                       "judge verdicts --problem false-coin --best --csv > best.csv"},
          .options = with_server_options(options),
          .run = run_verdicts};
}

}  // namespace judge::cli
