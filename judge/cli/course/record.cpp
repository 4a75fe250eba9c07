#include "judge/cli/command.hpp"

namespace judge::cli {
namespace {

Options record_filters() {
  return {{"kind", "KIND", "one of " + join(all_names<RecordKind>(), ", ")},
          {"subject", "NAME", "only about this assignment, batch or problem"},
          {"user", "USER", "only about this person's grades, deadlines or account"},
          {"by", "USER", "only what this person did"},
          {"limit", "N", "how many entries (default 100)"},
          {"before", "ENTRY", "go on from an earlier page"}};
}

Exit run_record(Context& context) {
  std::map<std::string, std::string> filter;
  for (const Option& option : record_filters())
    if (const auto value = context.arguments.value(option.name)) filter[option.name] = *value;
  const RecordPage page = context.backend().record(filter);
  if (context.printed_as_json(page)) return Exit::Done;
  if (page.entries.empty()) {
    context.err.line({"The record has no such entry."});
    return Exit::Done;
  }

  std::vector<Spans> rows{headings({"when", "by", "in", "for", "what"})};
  for (const RecordEntry& entry : page.entries)
    rows.push_back({format_local_time(entry.at, context.zone()), entry.by, entry.subject,
                    name_and_id(entry.user, entry.name), replace_all(entry.what, "\n", " ")});
  context.out.table(rows, "l");
  if (page.next) context.err.line({"--before " + std::to_string(*page.next) + " gives earlier entries."});
  return Exit::Done;
}

}  // namespace

Command record_command() {
  return {.name = "record",
          .summary = "Show who changed a grade, a deadline, a problem or an account, and when",
          .examples = {"judge record --user ada", "judge record --subject hw1 --kind deadline"},
          .options = with_server_options(record_filters()),
          .run = run_record};
}

}  // namespace judge::cli
