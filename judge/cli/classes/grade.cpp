#include <fmt/core.h>

#include "judge/classroom/intake.hpp"
#include "judge/classroom/term.hpp"
#include "judge/cli/classes/display.hpp"
#include "judge/cli/classes/report_files.hpp"
#include "judge/cli/command.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge::cli {
namespace {

Batch find_work(Context& context, IntakeOptions options) {
  const Arguments& arguments = context.arguments;
  for (const std::string& problem : arguments.values("problem"))
    if (const std::string id = context.backend().admit(problem, arguments.has("replace"));
        !contains(options.chosen, id))
      options.chosen.push_back(id);
  std::string which = "latest";
  options.zone = context.zone();
  if (const auto name = arguments.value("assignment")) {
    const Assignment assignment = context.backend().assignment(*name);
    for (const std::string& problem : options.chosen)
      if (!contains(assignment.problems(), problem))
        throw InputError{assignment.name + " has no problem `" + problem + "`; " +
                         suggest(problem, assignment.problems())};
    if (options.chosen.empty()) options.chosen = assignment.problems();
    options.due = assignment.deadline();
    options.zone = assignment.zone;
    which = "best";  // Every attempt is kept, and the assignment says which counts.
  }
  options.problems = context.backend().problem_ids();
  options.users = context.backend().users().users;
  for (const std::string& text : arguments.values("map")) options.mappings.push_back(parse_mapping(text, options));
  const auto attempt = parse_name<Attempt>(arguments.value("attempt").value_or(which));
  if (!attempt) throw InputError{"--attempt takes latest, first or best"};
  options.attempt = *attempt;

  std::optional<ClassList> roster;
  if (const auto file = arguments.value("roster"))
    options.roster = &roster.emplace(read_class_list(*file, options.encoding));
  const auto at = context.time("at", arguments.value("assignment"));
  Batch batch = read_class(arguments.operands.front(), options);
  batch.at = at;
  batch.name = arguments.value("name");
  batch.assignment = arguments.value("assignment");
  return batch;
}

Exit preview(Context& context, Batch batch) {
  const GradedBatch found = context.backend().preview(std::move(batch));
  context.warn(found.warnings);
  if (context.printed_as_json(found)) return Exit::Done;
  print_findings(context.out, found);
  print_loose_ends(context.out, found, true);
  context.err.block(fmt::format("\nLayout: {}. {} would be graded as batch {}. Nothing was stored.", found.layout,
                                counted(found.submissions.size(), "submission"), found.name));
  return Exit::Done;
}

void look_into(Context& context, const std::string& batch, bool for_files) {
  const bool explain = context.explains(for_files);
  const bool audit = context.arguments.has("audit");
  if (!explain && !audit) return;
  std::vector<SubmissionId> failed;
  std::vector<SubmissionId> accepted;
  for (const Submission& submission : context.backend().batch(batch, {.tests = false}).submissions)
    (submission.judgement.verdict == Verdict::AC ? accepted : failed).push_back(submission.id);
  const auto on_progress = [&](size_t done, size_t total) { context.err.progress(done, total); };
  if (explain) context.backend().explain(failed, false, on_progress);
  if (audit) context.backend().explain(accepted, true, on_progress);
}

Exit report_failures(const Context& context, const GradedBatch& graded) {
  Exit status = Exit::Done;
  for (const Submission& submission : graded.submissions) {
    if (submission.judgement.verdict != Verdict::JE) continue;
    context.err.block(fmt::format("judge: {} has no grade for {}, through no fault of theirs: {}",
                                  name_and_id(submission.user, submission.name), submission.problem,
                                  submission.judgement.message));
    status = Exit::JudgeFailed;
  }
  return status;
}

Exit run_grade(Context& context) {
  IntakeOptions intake{.languages = context.languages()};
  for (const std::string& name : context.arguments.values("encoding")) add_encoding(name, intake);
  const Outputs outputs{context, intake.encoding};
  if (outputs.gradebook()) intake.gradebook = &outputs.gradebook()->list();
  Batch batch = find_work(context, intake);
  if (context.arguments.has("dry-run")) return preview(context, std::move(batch));
  if (batch.entries.empty()) {
    context.warn(batch.warnings);
    print_loose_ends(context.err, {.skipped = batch.skipped}, false);
    throw InputError{"there is nothing to grade in " + context.arguments.operands.front() +
                     "; `judge grade --help` shows the layouts"};
  }

  const std::string name =
      context.backend().grade(std::move(batch), [&](size_t done, size_t total) { context.err.progress(done, total); });
  look_into(context, name, outputs.wanted());
  GradedBatch graded =
      context.backend().batch(name, {.files = outputs.wanted(), .tests = outputs.wanted() || context.wants_json()});
  Term term;
  if (graded.assignment) term = term_of({context.backend().grades(*graded.assignment, {.files = outputs.wanted()})});
  const Sheet sheet = graded.assignment ? sheet_of(term) : sheet_of(graded);
  if (!context.wants_json()) {
    print_sheet(context.out, sheet);
    print_loose_ends(context.out, graded, false);
    if (context.arguments.has("audit")) print_audit(context.out, graded);
    context.err.block(fmt::format(
        "\nBatch {}: {}. `{}` lists them, and `{}` tells why.", name, counted(graded.submissions.size(), "submission"),
        context.command_line({"verdicts", "--batch", name}), context.command_line({"show", "ID"})));
  }
  context.warn(graded.warnings);
  warn_of_doubts(context, term);
  if (outputs.wanted()) {
    outputs.write(sheet, &graded);
    outputs.record(term, false);
  }
  for (Submission& submission : graded.submissions) submission.files.reset();
  context.printed_as_json(graded);
  return report_failures(context, graded);
}

}  // namespace

Command grade_command() {
  Options options{
      {"problem", "PROBLEM", "grade only this problem; repeatable", Option::Takes::Repeated},
      {"name", "BATCH", "name the batch, or add to the one of this name"},
      {"assignment", "NAME", "count the work for this assignment, and show its grades"},
      {"at", "TIME", "when the work was really handed in, where the download does not say"},
      {"dry-run", "", "show who and what was found, and grade nothing"},
      {"roster", "FILE", "match students to the permanent ids in this CSV file"},
      {"map", "PATTERN=PROBLEM", "say what the matching files are for, or =skip; repeatable", Option::Takes::Repeated},
      {"attempt", "WHICH", "which of several attempts counts: latest (default), first or best"},
      {"encoding", "NAME", "of sources, lists and names that are not UTF-8; a DOS code page is for names alone",
       Option::Takes::Repeated},
      {"explain", "", "find out why each failed, for `judge show` and the files (default with --out)"},
      {"no-explain", "", "do not"},
      {"audit", "", "stress the accepted submissions, and list the wrong ones that the tests let through"},
      replace_option()};
  append(options, Outputs::options());
  return {"grade",
          "PATH",
          "Grade a class's work",
          "PATH is a folder, zip, tar.gz or 7z from Canvas, Moodle, Blackboard, Brightspace, Gradescope, Autolab or "
          "Lemon,\n"
          "or of cloned repositories. Or it holds STUDENT/PROBLEM.ext or STUDENT/PROBLEM/any.ext; with one --problem, "
          "also\n"
          "STUDENT.ext. "
          "Grading the same work again, as after Ctrl-C, does only what is left.",
          {"judge grade submissions.zip --problem false-coin --out results",
           "judge grade week3 --roster class.csv --dry-run"},
          with_limit_options(with_server_options(options)),
          run_grade};
}

}  // namespace judge::cli
