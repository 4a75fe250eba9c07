#include "judge/cli/command.hpp"
#include "judge/cli/submissions/display.hpp"
#include "judge/cli/submissions/sources.hpp"
#include "judge/model/errors.hpp"

namespace judge::cli {
namespace {

Exit run_submit(Context& context) {
  const Arguments& arguments = context.arguments;
  if (const Path first = arguments.operands.front(); context.languages().is_code(first) && fs::is_regular_file(first))
    throw InputError{first.string() + " is source code, and the problem comes first: judge submit PROBLEM FILE..."};
  Entry entry = read_submitted(context, context.languages());
  entry.user = arguments.value("user").value_or("");
  entry.assignment = arguments.value("assignment").value_or("");
  entry.submitted_at = context.time("at", arguments.value("assignment"));
  entry.problem = context.backend().admit(arguments.operands.front(), arguments.has("replace"));
  warn_of_guesses(context, entry.files, context.languages(), encoding_of_problem(context, entry.problem));

  Submission submission = context.backend().submit(entry, [&](const TestResult& test) {
    if (!context.wants_json()) print_test(context.out, test);
  });
  if (!context.wants_json()) print_outcome(context.out, submission);
  if (submission.judgement.verdict != Verdict::AC &&
      context.explains(context.out.is_interactive() && !context.wants_json())) {
    context.backend().explain({submission.id}, false, {});
    submission = context.backend().show(submission.id, {.standing = true});
    if (!context.wants_json()) print_feedback(context.out, submission);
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
      "submit",
      "PROBLEM FILE...",
      "Judge one solution",
      "PROBLEM is an id from `judge problem list`, or the path of a problem. A FILE may be a project's folder.\n"
      "Exits with 0 for AC, 1 for any other verdict, and 3 if the judge itself failed.",
      {"judge submit false-coin coin.cpp", "judge submit ./sum main.cpp util.cpp util.h --language cpp17 --user ada"},
      with_limit_options(with_server_options(
          {{"user", "NAME", "whose it is: an id, a name or an address (default: your login name, or the key's user)"},
           {"language", "ID", "such as c11, cpp17, python or java (default: by the file's extension)"},
           {"assignment", "NAME", "what it is for, if several open ones have the problem"},
           {"at", "TIME", "for staff: when it was really handed in"},
           {"explain", "", "say why it failed, with a small input or the crashing line (default on a terminal)"},
           {"no-explain", "", "do not"},
           encoding_option(),
           replace_option()})),
      run_submit};
}

}  // namespace judge::cli
