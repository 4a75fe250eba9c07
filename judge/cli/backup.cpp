#include "judge/store/backup.hpp"

#include "judge/cli/command.hpp"

namespace judge::cli {
namespace {

Exit run_backup(Context& context) {
  const Path target = context.arguments.operands.front();
  store::back_up(context.existing_course().database, target);
  if (!context.printed_as_json(std::map<std::string, std::string>{{"file", target}}))
    context.out.line({"Wrote " + target.string() + " (" + format_size(fs::file_size(target)) + ")."});
  return Exit::Done;
}

}  // namespace

Command backup_command() {
  return {"backup",
          "FILE",
          "Copy the whole course into one file, even while the daemon runs",
          "It holds the submissions, verdicts, accounts and problem revisions. To restore it, copy it into an empty\n"
          "data folder as judge.db.",
          {"judge backup course-2027-01-15.db"},
          {},
          run_backup};
}

}  // namespace judge::cli
