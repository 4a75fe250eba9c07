#include "judge/service/course/backup.hpp"

#include "judge/cli/command.hpp"

namespace judge::cli {
namespace {

Exit run_backup(Context& context) {
  const Path target = context.arguments.operands.front();
  const BackupReport report = back_up(context.existing_course(), target, context.arguments.has("replace"));
  context.warn(report.warnings);
  if (!context.printed_as_json(std::map<std::string, std::string>{{"file", target}}))
    context.out.line({"Wrote " + target.string() + " (" + format_size(fs::file_size(target)) + ")."});
  if (report.damaged.empty()) return Exit::Done;
  context.err.block("judge: the course has damaged files, and so has this backup: " + join(report.damaged, ", ") +
                    "; check the disk. To repair them, hand in the same files again, or back up over a copy of an "
                    "older backup that has them");
  return Exit::JudgeFailed;
}

}  // namespace

Command backup_command() {
  return {
      .name = "backup",
      .operands = "FILE",
      .summary = "Copy the whole course into one file, even while the daemon runs",
      .details =
          "It holds the submissions, verdicts, accounts, problems and languages, and is checked when written. It\n"
          "replaces only a backup of this course that has nothing more in it. To restore it, copy it into an empty\n"
          "data folder as judge.db.",
      .examples = {"judge backup course-2027-01-15.db"},
      .options = {{"replace", "", "write over FILE even if it is another course's backup, a fuller one, or no backup"}},
      .run = run_backup};
}

}  // namespace judge::cli
