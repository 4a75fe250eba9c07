#include "judge/cli/dispatch.hpp"

#include <csignal>

#include "judge/cli/command.hpp"
#include "judge/model/errors.hpp"

namespace judge::cli {
namespace {

Commands all_commands() {
  Commands all{submit_command(), grade_command(), verdicts_command(), show_command()};
  append(all, problem_commands());
  all.push_back(doctor_command());
  return all;
}

void print_overview(const Commands& commands, const std::string& prefix, const Terminal& out) {
  out.block("Grades programs: compiles them, runs them in a sandbox, and keeps the verdicts.\n\nCommands:");
  std::vector<Spans> rows;
  for (const Command& command : commands)
    if (command.name.starts_with(prefix)) rows.push_back({"", {"judge " + command.name, Style::Bold}, command.summary});
  out.table(rows, "l");
  out.block("\nExample:\n  judge submit false-coin solution.cpp\n\n`judge COMMAND --help` tells more.");
}

void print_help(const Command& command, const Options& options, const Terminal& out) {
  out.line({"Usage: ",
            {"judge " + command.name, Style::Bold},
            command.operands.empty() ? "" : " " + command.operands,
            " [OPTIONS]"});
  out.block("\n" + command.summary + ".\n" + (command.details.empty() ? "" : "\n" + command.details + "\n") +
            "\nOptions:");
  std::vector<Spans> rows;
  for (const Option& option : options)
    rows.push_back({"", "--" + option.name + " " + option.value + (option.takes == Option::Takes::Several ? "..." : ""),
                    option.help});
  out.table(rows, "l");
  out.block(command.examples.size() == 1 ? "\nExample:" : "\nExamples:");
  out.block(join(command.examples, "\n"), "  ");
}

void check_operands(const Command& command, const Strings& given) {
  const Strings wanted = words_of(command.operands);
  const std::string usage = "; usage: judge " + command.name + " " + command.operands;
  if (given.size() < wanted.size() && !wanted[given.size()].starts_with('['))
    throw InputError{replace_all(wanted[given.size()], "...", "") + " is missing" + usage};
  if (given.size() > wanted.size() && !has(command.operands, "..."))
    throw InputError{"`" + given[wanted.size()] + "` is one word too many" + usage};
}

/// Lets the common options stand before the command too.
void move_options_back(Strings& words) {
  const Options options = common_options();
  size_t count = 0;
  while (count < words.size() && words[count].starts_with("--")) {
    const auto option = std::ranges::find(options, words[count].substr(2), &Option::name);
    count += option != options.end() && !option->value.empty() ? 2U : 1U;
  }
  if (count < words.size()) std::rotate(words.begin(), words.begin() + static_cast<long>(count), words.end());
}

Exit run_command(Strings words) {
  const Commands commands = all_commands();
  const Terminal out{stdout};
  if (words == Strings{"--version"}) {
    out.line({"judge " JUDGE_VERSION});
    return Exit::Done;
  }
  if (!words.empty() && (words.front() == "help" || words.front() == "-h")) words.front() = "--help";
  move_options_back(words);

  for (const Command& command : commands) {
    const Strings name = words_of(command.name);
    if (words.size() < name.size() || !std::equal(name.begin(), name.end(), words.begin())) continue;
    Options options = command.options;
    append(options, common_options());
    Context context{Arguments{{words.begin() + std::ssize(name), words.end()}, options}};
    if (context.arguments.has("help")) {
      print_help(command, options, out);
      return Exit::Done;
    }
    check_operands(command, context.arguments.operands);
    return command.run(context);
  }

  const bool in_family = !words.empty() && std::ranges::any_of(commands, [&](const Command& command) {
    return command.name.starts_with(words.front() + " ");
  });
  const std::string prefix = in_family ? words.front() + " " : "";
  const std::string unknown = words.size() > (in_family ? 1U : 0U) ? words[in_family ? 1 : 0] : "";
  if (unknown.empty() || unknown == "--help" || unknown == "-h") {
    print_overview(commands, prefix, unknown.empty() ? Terminal{stderr} : out);
    return unknown.empty() ? Exit::BadInput : Exit::Done;
  }
  Strings names;
  for (const Command& command : commands)
    if (command.name.starts_with(prefix)) names.push_back(command.name.substr(prefix.size()));
  throw InputError{"unknown command `" + prefix + unknown + "`; " + suggest(unknown, names)};
}

}  // namespace

int dispatch(Strings words) noexcept {
  const auto report = [](const std::string& message, Exit status) {
    const Terminal err{stderr};
    err.progress(0, 0);
    err.block("judge: " + message);
    return static_cast<int>(status);
  };
  try {
    return static_cast<int>(run_command(std::move(words)));
  } catch (const InputError& error) {
    return report(error.what(), Exit::BadInput);
  } catch (const sandbox::Cancelled&) {
    report("interrupted; the verdicts so far are kept", Exit::JudgeFailed);
    std::raise(Interrupts::signal());  // A shell stops its own loop only if the signal ended the command.
    return static_cast<int>(Exit::JudgeFailed);
  } catch (const std::exception& error) {
    return report(error.what() + std::string{is_disk_full(error) ? "; free some space and try again" : ""},
                  Exit::JudgeFailed);
  }
}

}  // namespace judge::cli
