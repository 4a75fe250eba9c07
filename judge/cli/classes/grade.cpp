#include <fmt/core.h>

#include "judge/cli/classes/display.hpp"
#include "judge/cli/classes/report_files.hpp"
#include "judge/cli/command.hpp"
#include "judge/cli/submissions/audit.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/classes/intake.hpp"
#include "judge/service/classes/results.hpp"
#include "judge/service/submissions/audit.hpp"

namespace judge::cli {
namespace {

std::vector<SettledMatch> settled_matches(const Arguments& arguments) {
  std::vector<SettledMatch> matches;
  for (const std::string& text : arguments.values("merge")) {
    const size_t equals = text.rfind('=');
    if (equals == std::string::npos) throw InputError{"--merge takes FROM=INTO, not `" + text + "`"};
    matches.push_back({.user = text.substr(0, equals), .into = text.substr(equals + 1)});
  }
  for (const std::string& user : arguments.values("confirm")) matches.push_back({.user = user});
  return matches;
}

IntakeRequest intake_request(Context& context) {
  const Arguments& arguments = context.arguments;
  IntakeRequest request{.name = arguments.value("name"),
                        .assignment = arguments.value("assignment"),
                        .mappings = arguments.values("map"),
                        .encodings = arguments.values("encoding"),
                        .matches = settled_matches(arguments)};
  for (const std::string& problem : arguments.values("problem"))
    request.problems.push_back(context.backend().add_problem(problem, arguments.has("replace")));
  if (const auto which = arguments.value("attempt")) {
    request.attempt = parse_name<Attempt>(*which);
    if (!request.attempt) throw InputError{"--attempt takes latest, first or best"};
  }
  if (const auto file = arguments.value("roster"))
    request.roster = {.name = *file, .bytes = read_file(*file, kMaxSheetSize)};
  request.at = context.time("at", request.assignment);
  return request;
}

Exit preview(Context& context, Batch batch) {
  const GradedBatch found = context.backend().preview(std::move(batch));
  context.warn(found.warnings);
  if (context.printed_as_json(found)) return Exit::Done;
  print_findings(context.out, found);
  print_loose_ends(context.out, found, Listing::Full);
  context.err.block(fmt::format("\nLayout: {}. {} would be graded as batch {}. Nothing was stored.", found.layout,
                                counted(found.submissions.size(), "submission"), found.name));
  if (found.assignment) context.err.block("It would count for the assignment " + *found.assignment + ".");
  return Exit::Done;
}

[[noreturn]] void refuse_empty_batch(const Context& context, const Batch& batch) {
  context.warn(batch.warnings);
  print_loose_ends(context.err, {.skipped = batch.skipped}, Listing::Brief);
  throw InputError{"there is nothing to grade in " + context.arguments.operands.front() +
                   "; `judge grade --help` shows the layouts"};
}

AuditReport audit_of(const ClassResults& results) {
  AuditReport report;
  for (const SubmissionId id : results.in_batch) add_to_audit(results.submissions.without_files(id), report);
  return report;
}

void print_graded(const Context& context, const Sheet& sheet, const ClassResults& results) {
  const GradedBatch& graded = *results.batch;
  print_sheet(context.out, sheet);
  print_loose_ends(context.out, graded, Listing::Brief);
  if (context.arguments.has("audit")) {
    context.out.line();
    context.out.line({{"Audit:", Style::Bold}});
    print_audit(context.out, audit_of(results),
                "`" + context.command_line({"audit", "--batch", graded.name, "--save"}) + "`");
  }
  context.err.block(fmt::format("\nBatch {}: {}. `{}` lists them, and `{}` tells why.", graded.name,
                                counted(results.in_batch.size(), "submission"),
                                context.command_line({"verdicts", "--batch", graded.name}),
                                context.command_line({"show", "ID"})));
}

Exit report_failures(const Context& context, const ClassResults& results) {
  Exit status = Exit::Done;
  for (const SubmissionId id : results.in_batch) {
    if (results.submissions.brief(id).verdict != Verdict::JE) continue;
    const Submission submission = results.submissions.without_files(id);
    context.err.block(fmt::format("judge: {} has no grade for {}, through no fault of theirs: {}",
                                  name_and_id(submission.user, submission.name), submission.problem,
                                  submission.judgement.message));
    status = Exit::JudgeFailed;
  }
  return status;
}

Exit run_grade(Context& context) {
  const Arguments& arguments = context.arguments;
  Backend& backend = context.backend();
  const ReportFiles files{context, text_encoding_among(arguments.values("encoding"), backend.languages())};
  IntakeRequest request = intake_request(context);
  if (files.gradebook()) request.gradebook = &files.gradebook()->list();
  Batch batch = read_download(backend, arguments.operands.front(), request);
  if (arguments.has("dry-run")) return preview(context, std::move(batch));
  if (batch.entries.empty()) refuse_empty_batch(context, batch);

  const std::string name = backend.grade(std::move(batch), context.progress_bar());
  if (context.explains(/*by_default=*/files.wanted()))
    explain_batch(backend, name, FeedbackKind::Explanation, context.progress_bar());
  if (arguments.has("audit")) explain_batch(backend, name, FeedbackKind::Audit, context.progress_bar());

  const ClassResults results = backend.results(
      {.batch = name, .tests = files.wanted() || context.wants_json(), .options = {.files = files.wanted()}});
  const Sheet sheet = results.sheet();
  if (!context.wants_json()) print_graded(context, sheet, results);
  context.warn(results.batch->warnings);
  warn_of_doubts(context, results);
  if (files.wanted()) {
    files.write(results, sheet);
    files.publish(results.term);
  }
  printed_results_as_json(context, results);
  return report_failures(context, results);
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
      {"merge", "FROM=INTO", "say which user someone is who is not matched; repeatable", Option::Takes::Repeated},
      {"confirm", "NAME", "say that someone who is not matched is nobody else; repeatable", Option::Takes::Repeated},
      {"attempt", "WHICH", "which of several attempts counts: latest (default), first or best"},
      {"encoding", "NAME", "of sources, lists and names that are not UTF-8; a DOS code page is for names alone",
       Option::Takes::Repeated},
      {"explain", "", "find out why each failed, for `judge show` and the files (default with --out)"},
      {"no-explain", "", "do not"},
      {"audit", "", "stress the accepted submissions, and list the wrong ones that the tests let through"},
      replace_option()};
  append(options, ReportFiles::options());
  return {
      .name = "grade",
      .operands = "PATH",
      .summary = "Grade a class's work",
      .details =
          "PATH is a folder, zip, tar.gz or 7z from Canvas, Moodle, Blackboard, Brightspace, Gradescope, Autolab or "
          "Lemon,\n"
          "or of cloned repositories. Or it holds STUDENT/PROBLEM.ext or STUDENT/PROBLEM/any.ext; with one --problem, "
          "also\n"
          "STUDENT.ext. "
          "Grading the same work again, as after Ctrl-C, does only what is left.",
      .examples = {"judge grade submissions.zip --problem false-coin --out results",
                   "judge grade week3 --roster class.csv --dry-run"},
      .options = with_limit_options(with_server_options(options)),
      .run = run_grade};
}

}  // namespace judge::cli
