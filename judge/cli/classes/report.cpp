#include "judge/classroom/term.hpp"
#include "judge/cli/classes/display.hpp"
#include "judge/cli/classes/report_files.hpp"
#include "judge/cli/command.hpp"
#include "judge/model/unicode.hpp"

namespace judge::cli {
namespace {

/// A batch that is for an assignment shows that assignment's grades, as `judge grade` does.
Exit report_batch(Context& context, const Outputs& outputs) {
  GradedBatch batch = context.backend().batch(context.arguments.operands.front(), {.files = outputs.wanted()});
  const bool by_policy = batch.assignment && !context.arguments.has("of-batch");
  Term term;
  if (by_policy) term = term_of({context.backend().grades(*batch.assignment, {.files = outputs.wanted()})});
  const Sheet sheet = by_policy ? sheet_of(term) : sheet_of(batch);
  context.warn(batch.warnings);
  warn_of_doubts(context, term);
  if (batch.assignment && !by_policy)
    context.warn("these are the tests' own scores; `" + context.command_line({"report", *batch.assignment}) +
                 "` gives the grades");
  if (!by_policy && std::ranges::any_of(batch.submissions, &Submission::stale))
    context.warn("some verdicts are older than an edit to their problem; run `" +
                 context.command_line({"rejudge", "--batch", batch.name}) + "`");
  if (outputs.wanted()) {
    outputs.write(sheet, &batch);
    outputs.record(term, false);
  }
  for (Submission& submission : batch.submissions) submission.files.reset();
  if (context.printed_as_json(batch)) return Exit::Done;
  print_sheet(context.out, sheet);
  print_loose_ends(context.out, batch, false);
  return Exit::Done;
}

Exit report_term(Context& context, const Outputs& outputs) {
  const Arguments& arguments = context.arguments;
  std::vector<Grades> all;
  for (const std::string& name : arguments.operands) {
    if (std::ranges::count(arguments.operands, name) > 1) throw InputError{name + " is named twice; name each once"};
    all.push_back(context.backend().grades(name, {outputs.wanted(), arguments.has("no-lower")}));
  }
  Term term = term_of(std::move(all), context.backend().settings());
  const Sheet sheet = sheet_of(term);
  if (outputs.wanted()) {
    outputs.write(sheet, nullptr);
    outputs.record(term, arguments.has("no-lower"));
  }
  for (Grades& grades : term.assignments)
    for (Submission& submission : grades.submissions) submission.files.reset();
  warn_of_doubts(context, term);
  if (context.printed_as_json(term)) return Exit::Done;
  if (!arguments.has("changed")) print_sheet(context.out, sheet);
  for (const Grades& grades : term.assignments)
    if (arguments.has("changed")) print_changes(context.out, grades);
  return Exit::Done;
}

Exit run_report(Context& context) {
  const Arguments& arguments = context.arguments;
  const Outputs outputs{context, context.encoding()};
  if (const auto& book = outputs.gradebook()) context.warn(guess_warning(book->list().file, book->list().encoding));
  const bool of_term = arguments.operands.size() > 1 || arguments.has("changed") || arguments.has("no-lower");
  if (of_term && arguments.has("of-batch"))
    throw InputError{"a batch is reported alone, and its exports are not recorded; leave out --of-batch"};
  Strings names;
  for (const Assignment& assignment : context.backend().assignments().assignments) names.push_back(assignment.name);
  const std::string name = normalised(arguments.operands.front());
  if (of_term || (contains(names, name) && !arguments.has("of-batch"))) return report_term(context, outputs);
  try {
    return report_batch(context, outputs);
  } catch (const InputError& error) {
    if (names.empty() || !has(error.what(), "there is no batch")) throw;
    throw InputError{error.what() + ("\nNor is it an assignment; " + suggest(name, names))};
  }
}

}  // namespace

Command report_command() {
  Options options = Outputs::options();
  append(options, {{"changed", "", "list only the grades that differ from those last exported"},
                   {"no-lower", "", "keep the published marks that judging has lowered since; with --out, for good"},
                   {"of-batch", "", "show the batch's own scores, and not an assignment's grades"},
                   encoding_option()});
  return {"report",
          "NAME...",
          "Show the grades of a batch, an assignment or a term, and write their files",
          "NAME is an assignment or a batch. Several assignments are totalled. What --out writes for an assignment is\n"
          "recorded as published, unless it is a --draft.",
          {"judge report hw3 --out results --gradebook canvas.csv --column 'Homework 3'", "judge report hw3 --changed",
           "judge report hw1 hw2 exam --out term"},
          with_server_options(options),
          run_report};
}

}  // namespace judge::cli
