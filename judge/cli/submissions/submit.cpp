#include <fmt/core.h>

#include "judge/cli/command.hpp"
#include "judge/cli/submissions/display.hpp"
#include "judge/cli/submissions/sources.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/local_backend.hpp"

namespace judge::cli {
namespace {

Entry entry_from_arguments(Context& context) {
  const Arguments& arguments = context.arguments;
  const Path problem = arguments.operands.front();
  if (context.languages().with_all().is_code(problem) && fs::is_regular_file(problem))
    throw InputError{problem.string() + " is source code, and the problem comes first: judge submit PROBLEM FILE..."};
  require_submitted_paths(context);
  const std::optional<Time> submitted_at = context.time("at", arguments.value("assignment"));
  const std::string id = context.backend().add_problem(problem, arguments.has("replace"));
  Entry entry = read_submitted(context, context.languages(), context.backend().judged_problem(id));
  entry.problem = id;
  entry.user = arguments.value("user").value_or("");
  entry.assignment = arguments.value("assignment").value_or("");
  entry.submitted_at = submitted_at;
  warn_of_guesses(context, entry.files, context.languages(), context.backend().stated_encoding(entry.problem));
  return entry;
}

/// Prints each test as it finishes.
Submission submit_and_watch(Context& context, const Entry& entry) try {
  bool has_printed = false;
  const auto print = [&](const TestResult& test) {
    if (!context.wants_json()) print_test(context.out, test);
    has_printed = true;
  };
  Submission submission = context.backend().submit(entry, print);
  // An autograder's tests are not known until the end.
  if (!has_printed) std::ranges::for_each(submission.judgement.tests, print);
  return submission;
} catch (const SubmissionWithdrawn& withdrawn) {
  context.err.line(
      {fmt::format("Submission {0} is withdrawn; `judge rejudge --id {0}` brings it back.", withdrawn.id)});
  throw;
}

Exit run_submit(Context& context) {
  const bool prints_text = !context.wants_json();
  Submission submission = submit_and_watch(context, entry_from_arguments(context));
  if (prints_text) print_outcome(context.out, submission, /*most_failures=*/5);

  const bool explains = context.explains(/*by_default=*/prints_text && context.out.is_interactive());
  if (explains && submission.judgement.verdict != Verdict::AC) {
    context.backend().explain({submission.id}, FeedbackKind::Explanation, {});
    submission = context.backend().show(submission.id, {.worth = true});
    if (prints_text) print_feedback(context.out, submission);
  }
  if (!context.printed_as_json(submission) && !submission.counts.empty())
    context.out.line({with_remedy(submission.counts)});
  context.warn(submission.warnings);
  if (submission.withdrawn || submission.judgement.verdict == Verdict::JE) return Exit::JudgeFailed;
  return submission.judgement.verdict == Verdict::AC ? Exit::Done : Exit::Wrong;
}

}  // namespace

Command submit_command() {
  return {
      .name = "submit",
      .operands = "PROBLEM FILE...",
      .summary = "Judge one solution",
      .details =
          "PROBLEM is an id from `judge problem list`, or the path of a problem. A FILE may be a project's folder.\n"
          "For a problem that takes the whole folder, it may also be a zip or a tar.gz of that.\n"
          "For an output-only problem, the files are the answers, such as 1.out, or a folder or a zip of them.\n"
          "Exits with 0 for AC, 1 for any other verdict, and 3 if the judge itself failed.",
      .examples = {"judge submit false-coin coin.cpp",
                   "judge submit ./sum main.cpp util.cpp util.h --language cpp17 --user ada"},
      .options = with_limit_options(with_server_options(
          {{"user", "NAME", "whose it is: an id, a name or an address (default: your login name, or the key's user)"},
           {"language", "ID", "such as c11, cpp17, python or java (default: by the file's extension)"},
           {"assignment", "NAME", "what it is for, if several open ones have the problem"},
           {"at", "TIME", "for staff: when it was really handed in"},
           {"explain", "", "say why it failed, with a small input or the crashing line (default on a terminal)"},
           {"no-explain", "", "do not"},
           encoding_option(),
           replace_option()})),
      .run = run_submit};
}

}  // namespace judge::cli
