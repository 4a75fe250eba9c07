#include "judge/cli/classes/display.hpp"
#include "judge/cli/classes/report_files.hpp"
#include "judge/cli/command.hpp"
#include "judge/model/unicode.hpp"

namespace judge::cli {
namespace {

void warn_of_own_scores(const Context& context, const ClassResults& results) {
  const GradedBatch& batch = *results.batch;
  if (batch.assignment)
    context.warn("these are the tests' own scores; `" + context.command_line({"report", *batch.assignment}) +
                 "` gives the grades");
  if (results.any_is_stale(results.in_batch))
    context.warn("some verdicts are older than an edit to their problem; run `" +
                 context.command_line({"rejudge", "--batch", batch.name}) + "`");
}

/// A batch that is for an assignment shows that assignment's grades, as `judge grade` does.
Exit report_batch(Context& context, const ReportFiles& files) {
  const ClassResults results = context.backend().results({.batch = context.arguments.operands.front(),
                                                          .of_batch = context.arguments.has("of-batch"),
                                                          .tests = files.wanted() || context.wants_json(),
                                                          .options = {.files = files.wanted()}});
  const Sheet sheet = results.sheet();
  context.warn(results.batch->warnings);
  warn_of_doubts(context, results);
  if (!results.has_grades()) warn_of_own_scores(context, results);
  if (files.wanted()) {
    files.write(results, sheet);
    files.publish(results.term);
  }
  if (printed_results_as_json(context, results)) return Exit::Done;
  print_sheet(context.out, sheet);
  print_loose_ends(context.out, *results.batch, Listing::Brief);
  return Exit::Done;
}

Exit report_term(Context& context, const ReportFiles& files) {
  const Arguments& arguments = context.arguments;
  const ClassResults results =
      context.backend().results({.assignments = arguments.operands,
                                 .tests = files.wanted() || context.wants_json(),
                                 .options = {.files = files.wanted(), .no_lower = arguments.has("no-lower")}});
  const Sheet sheet = results.sheet();
  if (files.wanted()) {
    files.write(results, sheet);
    files.publish(results.term);
  }
  warn_of_doubts(context, results);
  if (printed_results_as_json(context, results)) return Exit::Done;
  if (arguments.has("changed")) {
    for (const Grades& grades : results.term.assignments) print_changes(context.out, grades);
  } else {
    print_sheet(context.out, sheet);
  }
  return Exit::Done;
}

/// The name may as well have been meant for one of the assignments.
void require_batch(Context& context, const std::string& name, const Strings& assignments) {
  Strings batches;
  for (const BatchProgress& batch : context.backend().batches()) batches.push_back(batch.name);
  if (contains(batches, name)) return;
  throw InputError{"there is no batch `" + name + "`; " + suggest(name, batches) + "\nNor is it an assignment; " +
                   suggest(normalised(name), assignments)};
}

Exit run_report(Context& context) {
  const Arguments& arguments = context.arguments;
  const ReportFiles files{context, context.encoding()};
  if (const auto& book = files.gradebook()) context.warn(guess_warning(book->list().file, book->list().encoding));
  const bool of_term = arguments.operands.size() > 1 || arguments.has("changed") || arguments.has("no-lower");
  if (of_term && arguments.has("of-batch"))
    throw InputError{"a batch is reported alone, and its exports are not recorded; leave out --of-batch"};
  if (of_term) return report_term(context, files);

  Strings assignments;
  for (const Assignment& assignment : context.backend().assignments().assignments)
    assignments.push_back(assignment.name);
  const std::string& name = arguments.operands.front();
  if (contains(assignments, normalised(name)) && !arguments.has("of-batch")) return report_term(context, files);
  if (!assignments.empty()) require_batch(context, name, assignments);
  return report_batch(context, files);
}

}  // namespace

Command report_command() {
  Options options = ReportFiles::options();
  append(options, {{"changed", "", "list only the grades that differ from those last exported"},
                   {"no-lower", "", "keep the published marks that judging has lowered since; with --out, for good"},
                   {"of-batch", "", "show the batch's own scores, and not an assignment's grades"},
                   encoding_option()});
  return {
      .name = "report",
      .operands = "NAME...",
      .summary = "Show the grades of a batch, an assignment or a term, and write their files",
      .details =
          "NAME is an assignment or a batch. Several assignments are totalled. What --out writes for an assignment is\n"
          "recorded as published, unless it is a --draft.",
      .examples = {"judge report hw3 --out results --gradebook canvas.csv --column 'Homework 3'",
                   "judge report hw3 --changed", "judge report hw1 hw2 exam --out term"},
      .options = with_server_options(options),
      .run = run_report};
}

}  // namespace judge::cli
