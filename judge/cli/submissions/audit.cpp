#include "judge/cli/submissions/audit.hpp"

#include "judge/cli/command.hpp"
#include "judge/cli/submissions/filters.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/submissions/audit.hpp"

namespace judge::cli {
namespace {

void save_inputs(Context& context, AuditReport& report) {
  for (AuditReport::Caught& caught : report.caught) {
    try {
      caught.saved =
          context.backend().add_caught_input({.submission = caught.id, .group = context.arguments.value("group")});
    } catch (const InputError& error) {
      context.warn(
          prefixed("the input for submission " + std::to_string(caught.id) + " is not saved: ", message_of(error)));
    }
  }
}

Exit run_audit(Context& context) {
  const Arguments& arguments = context.arguments;
  AuditReport report = audit(context.backend(), filter_from(context), context.progress_bar());
  if (arguments.has("save")) save_inputs(context, report);
  const Exit status = report.caught.empty() ? Exit::Done : Exit::Wrong;
  if (context.printed_as_json(report)) return status;
  if (report.audited == 0) context.err.line({"No accepted submission matches."});
  print_audit(context.out, report, "The same command with --save");
  return status;
}

}  // namespace

void print_audit(const Terminal& out, const AuditReport& report, const std::string& to_save) {
  std::set<std::string> saved;
  for (const AuditReport::Caught& caught : report.caught) {
    out.line({{name_and_id(caught.user, caught.name) + " passes every test of " + caught.problem, Style::Bold},
              " (submission " + std::to_string(caught.id) + ")"});
    out.block(feedback_text({.counterexample = caught.counterexample, .crash = caught.crash}), "  ");
    if (caught.saved) saved.insert(*caught.saved);
  }
  for (const auto& [problem, note] : report.notes)
    out.line({{(report.caught.empty() ? "For " : "The others for ") + problem + ": ", Style::Dim}, {note, Style::Dim}});
  if (report.caught.empty()) return;
  const bool is_in_doubt =
      std::ranges::any_of(report.caught, &Counterexample::is_unconfirmed, &AuditReport::Caught::counterexample);
  const std::string tally = (is_in_doubt ? "If the statement allows these inputs, the tests let " : "The tests let ") +
                            counted(report.caught.size(), "wrong program") + " through.\n";
  if (saved.empty())
    out.block(tally + to_save + " adds these inputs to the tests.");
  else
    out.block(tally + (is_in_doubt ? "Delete any that it rules out. Then " : "") +
              "`judge rejudge` applies the new tests:\n  " + join({saved.begin(), saved.end()}, "\n  "));
}

Command audit_command() {
  Options options = filter_options();
  std::erase_if(options, [](const Option& option) { return option.name == "verdict"; });
  append(options, {{"save", "", "add the inputs that catch them to the problems' tests"},
                   {"group", "NAME", "the group of the saved tests (default: the last)"}});
  return {.name = "audit",
          .summary = "Find the wrong programs among the accepted ones",
          .details =
              "It stresses each accepted submission that matches. No verdict changes, and students see nothing of it.\n"
              "Exits with 1 if it catches any.",
          .examples = {"judge audit --problem sorting --latest", "judge audit --batch week3 --save"},
          .options = with_server_options(options),
          .run = run_audit};
}

}  // namespace judge::cli
