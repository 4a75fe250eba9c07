// The commands about a contest as a whole.
#include <fmt/format.h>

#include "judge/cli/command.hpp"
#include "judge/cli/contests/display.hpp"
#include "judge/contest/rules.hpp"
#include "judge/problem/transfer.hpp"
#include "judge/service/contests/import.hpp"

namespace judge::cli {
namespace {

Options contest_setting_options() {
  return {{"title", "TEXT", "what people see"},
          {"start", "TIME", "when it starts, or `now`"},
          {"duration", "LENGTH", "such as 5:00:00 or 90min"},
          {"freeze", "LENGTH", "how long before the end the scoreboard freezes (default 0)"},
          {"style", "icpc|ioi", "how teams are ranked (default icpc)"},
          {"penalty", "MINUTES", "for each rejection (default 20)"},
          {"compile-penalty", "yes|no", "whether a compilation error counts as one (default no)"},
          {"languages", "ID,ID", "those that teams may use (default all)"},
          {"public", "yes|no", "whether anyone may see the scoreboard (default yes)"},
          {"practice", "yes|no", "whether teams may submit after the end (default yes)"}};
}

const std::string& contest_operand(const Context& context) { return context.arguments.operands.front(); }

Exit run_contest_import(Context& context) {
  const Arguments& arguments = context.arguments;
  const ImportedContest imported =
      import_contest(context.backend(), {.path = arguments.operands.front(),
                                         .name = arguments.value("name").value_or(""),
                                         .start = arguments.value("start").value_or(""),
                                         .time = arguments.value("time").value_or(""),
                                         .memory = arguments.value("memory").value_or(""),
                                         .replace = arguments.has("replace"),
                                         .with_jury = arguments.has("jury-accounts"),
                                         .largest_problem = context.server() ? kLargestSentUpload : kLargestUpload,
                                         .on_progress = context.progress_bar()});
  const ShownContest& shown = imported.contest;
  report_on_contest(context, shown,
                    fmt::format("Imported {}, with {} and {}. It starts at {}.", shown.contest.name,
                                counted(shown.contest.problems.size(), "problem"), counted(shown.teams.size(), "team"),
                                format_local_time(shown.contest.start, context.zone())));
  if (imported.failures.empty()) return Exit::Done;
  context.warn(imported.failures);
  throw InputError{"the contest is set, but " + counted(imported.failures.size(), "problem") +
                       " could not be added; mend the package, and import it again",
                   Remedy::Replace};
}

Exit run_contest_set(Context& context) {
  std::map<std::string, std::string> fields;
  for (const Option& option : contest_setting_options())
    if (const auto value = context.arguments.value(option.name)) fields[option.name] = *value;
  ContestChange change = contest::parse_change(fields, context.zone(), now());
  const Strings& operands = context.arguments.operands;
  if (operands.size() > 1) change.problems = Strings{operands.begin() + 1, operands.end()};
  const ShownContest shown =
      context.backend().contests()->change(contest_operand(context), change, /*may_create=*/true);
  return report_on_contest(
      context, shown,
      fmt::format("{} runs from {} for {}.", shown.contest.name, format_local_time(shown.contest.start, context.zone()),
                  contest::format_length(shown.contest.duration)));
}

Exit run_contest_list(Context& context) {
  const ContestList list = context.backend().contests()->list();
  if (context.printed_as_json(list)) return Exit::Done;
  std::vector<Spans> rows{headings({"contest", "title", "start", "duration", ""})};
  for (const ShownContest& shown : list.contests)
    rows.push_back({shown.contest.name, shown.contest.title, format_local_time(shown.contest.start, context.zone()),
                    contest::format_length(shown.contest.duration), phase_words(shown)});
  if (list.contests.empty())
    context.out.line({"There is no contest. `judge contest import` and `judge contest set` make one."});
  else
    context.out.table(rows, "lllrl");
  return Exit::Done;
}

Exit run_contest_show(Context& context) {
  const ShownContest shown = context.backend().contests()->show(contest_operand(context));
  context.warn(shown.warnings);
  if (!context.printed_as_json(shown)) print_contest(context, shown);
  return Exit::Done;
}

Exit run_contest_standings(Context& context) {
  const Arguments& arguments = context.arguments;
  const Standings standings = context.backend().contests()->standings(contest_operand(context), arguments.has("public"),
                                                                      arguments.value("group").value_or(""));
  if (context.printed_as_json(standings)) return Exit::Done;
  if (arguments.has("csv"))
    context.out.csv(standings_csv(standings));
  else
    print_standings(context.out, standings);
  return Exit::Done;
}

Exit change_ending(Context& context, const ContestChange& change, const std::string& news) {
  const ShownContest shown =
      context.backend().contests()->change(contest_operand(context), change, /*may_create=*/false);
  return report_on_contest(context, shown, shown.contest.name + " " + news);
}

Exit run_contest_thaw(Context& context) {
  const bool thawed = !context.arguments.has("undo");
  return change_ending(context, {.thawed = thawed}, thawed ? "is thawed, so all see its results." : "is not thawed.");
}

Exit run_contest_finalize(Context& context) {
  const bool finalized = !context.arguments.has("undo");
  return change_ending(context, {.finalized = finalized}, finalized ? "is final." : "is not final.");
}

Exit run_contest_remove(Context& context) {
  const Removal removal = context.backend().contests()->remove(contest_operand(context), /*dry_run=*/false);
  if (!context.printed_as_json(removal))
    context.out.line({fmt::format("Removed {0}, and kept its {1}. `judge contest set {0}` brings it back.",
                                  removal.name, counted(removal.submissions, "submission"))});
  return Exit::Done;
}

}  // namespace

Commands contest_commands() {
  const Option undo{"undo", "", "take that back"};
  return {
      {.name = "contest import",
       .operands = "PATH",
       .summary = "Set a contest from an ICPC contest package, with its problems, teams and accounts",
       .details = "PATH is a folder or an archive. A team without an account gets one, whose password is shown once.",
       .examples = {"judge contest import regional", "judge contest import regional.zip --start now"},
       .options =
           with_server_options({{"start", "TIME", "when it starts, or `now`, in place of what the package says"},
                                {"name", "NAME", "in place of the package's id"},
                                {"jury-accounts", "", "make its admins staff of the course, and its judges assistants"},
                                {"replace", "", "update a contest that is there already, which keeps its work"}}),
       .run = run_contest_import},
      {.name = "contest set",
       .operands = "CONTEST [PROBLEM...]",
       .summary = "Make a contest, or change its settings",
       .details =
           "A new one needs --start and --duration. Problems replace its list. What is not given stays as it is.",
       .examples = {"judge contest set spring false-coin tic-tac-toe --start now --duration 2h"},
       .options = with_server_options(contest_setting_options()),
       .run = run_contest_set},
      {.name = "contest list",
       .summary = "List the contests",
       .examples = {"judge contest list"},
       .options = with_server_options({}),
       .run = run_contest_list},
      {.name = "contest show",
       .operands = "CONTEST",
       .summary = "Show a contest's settings, problems and teams",
       .examples = {"judge contest show spring"},
       .options = with_server_options({}),
       .run = run_contest_show},
      {.name = "contest standings",
       .operands = "CONTEST",
       .summary = "Show a contest's scoreboard",
       .details = "`2/41` is solved with two tries, in minute 41, and `*` marks the first to solve. `+1?` is pending.",
       .examples = {"judge contest standings spring"},
       .options = with_server_options({{"public", "", "as the public sees it, which may be frozen"},
                                       {"group", "GROUP", "only its teams"},
                                       {"csv", "", "for a spreadsheet"}}),
       .run = run_contest_standings},
      {.name = "contest thaw",
       .operands = "CONTEST",
       .summary = "End the freeze of a contest that is over",
       .examples = {"judge contest thaw spring"},
       .options = with_server_options({undo}),
       .run = run_contest_thaw},
      {.name = "contest finalize",
       .operands = "CONTEST",
       .summary = "Declare a contest's results final, which resolvers wait for",
       .examples = {"judge contest finalize spring"},
       .options = with_server_options({undo}),
       .run = run_contest_finalize},
      {.name = "contest remove",
       .operands = "CONTEST",
       .summary = "Take a contest out of sight; its submissions stay",
       .examples = {"judge contest remove spring"},
       .options = with_server_options({}),
       .run = run_contest_remove}};
}

}  // namespace judge::cli
