#include <fmt/format.h>

#include "judge/cli/command.hpp"
#include "judge/cli/context.hpp"

namespace judge::cli {
namespace {

void print_clarification(Context& context, const Clarification& own) {
  const std::string audience = own.to_team.empty() ? "all" : "team " + own.to_team;
  std::string head = own.from_team.empty() ? "the jury to " + audience : "team " + own.from_team + " asks";
  if (!own.problem.empty()) head += ", about " + own.problem;
  if (own.reply_to) head += fmt::format(", in answer to {}", *own.reply_to);
  context.out.line({{fmt::format("{}: {}", own.id, head), Style::Bold},
                    {" (" + format_local_time(own.at, context.zone()) + ")", Style::Dim}});
  context.out.block(own.text, "  ");
}

Exit run_clarifications(Context& context) {
  const ClarificationList list = context.backend().contests()->clarifications(context.arguments.operands.front());
  if (context.printed_as_json(list)) return Exit::Done;
  if (list.clarifications.empty()) context.out.line({"There is no clarification."});
  for (const Clarification& own : list.clarifications) print_clarification(context, own);
  return Exit::Done;
}

Exit run_clarify(Context& context) {
  const Arguments& arguments = context.arguments;
  const NewClarification wanted{.text = arguments.operands.at(1),
                                .problem = arguments.value("problem").value_or(""),
                                .to_team = arguments.value("team").value_or(""),
                                .reply_to = arguments.number("answer", 1, INT64_MAX),
                                .to_all = arguments.has("to-all"),
                                .quote = arguments.has("to-all")};
  const Clarification added = context.backend().contests()->clarify(arguments.operands.front(), wanted);
  if (!context.printed_as_json(added)) print_clarification(context, added);
  return Exit::Done;
}

}  // namespace

Commands clarification_commands() {
  return {{.name = "contest clarifications",
           .operands = "CONTEST",
           .summary = "List a contest's questions, answers and announcements",
           .examples = {"judge contest clarifications spring"},
           .options = with_server_options({}),
           .run = run_clarifications},
          {.name = "contest clarify",
           .operands = "CONTEST TEXT",
           .summary = "Make an announcement or answer a question; as a team, ask one",
           .examples = {"judge contest clarify spring 'Lunch is at noon.'"},
           .options = with_server_options({{"problem", "PROBLEM", "the id or label of what it is about"},
                                           {"answer", "N", "the question that it answers, to the team that asked"},
                                           {"to-all", "", "give the answer to all, with the question"},
                                           {"team", "TEAM", "write only to this team"}}),
           .run = run_clarify}};
}

}  // namespace judge::cli
