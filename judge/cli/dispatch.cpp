#include "judge/cli/dispatch.hpp"

#include <csignal>

#include "judge/cli/command.hpp"
#include "judge/cli/queue/long_running.hpp"
#include "judge/model/errors.hpp"

namespace judge::cli {
namespace {

void print_overview(const Commands& commands, const Terminal& out) {
  out.block("Grades programs: compiles them, runs them in a sandbox, and keeps the verdicts.\n\nCommands:");
  std::vector<Spans> rows;
  for (const Command& command : commands) rows.push_back({"", {"judge " + command.name, Style::Bold}, command.summary});
  out.table(rows, "l");
  out.block("\nExample:\n  " + commands.front().examples.front() + "\n\n`judge COMMAND --help` tells more.");
}

void print_help(const Command& command, const Options& options, const Terminal& out) {
  out.line({"Usage: ",
            {"judge " + command.name, Style::Bold},
            command.operands.empty() ? "" : " " + command.operands,
            " [OPTIONS]"});
  out.block("\n" + command.summary + ".");
  if (!command.details.empty()) out.block("\n" + command.details);
  out.block("\nOptions:");
  std::vector<Spans> rows;
  for (const Option& option : options) {
    const std::string dots = option.takes == Option::Takes::Several ? "..." : "";
    rows.push_back({"", "--" + option.name + " " + option.value + dots, option.help});
  }
  out.table(rows, "l");
  out.block(command.examples.size() == 1 ? "\nExample:" : "\nExamples:");
  out.block(join(command.examples, "\n"), "  ");
}

void check_operands(const Command& command, const Arguments& arguments) {
  const Strings& given = arguments.operands;
  const Strings wanted = words_of(command.operands);
  const std::string usage = "; usage: judge " + command.name + (wanted.empty() ? "" : " " + command.operands);
  Strings required = wanted;
  std::erase_if(required, [](const std::string& operand) { return operand.starts_with('['); });
  if (given.size() < required.size()) {
    std::string complaint = replace_all(required[given.size()], "...", "") + " is missing";
    for (const Option& option : command.options)
      if (option.takes == Option::Takes::Several && arguments.values(option.name).size() > 1)
        complaint += " (it goes before --" + option.name + ", which takes all the words after it)";
    throw InputError{complaint + usage};
  }
  if (given.size() > wanted.size() && !has(command.operands, "..."))
    throw InputError{"`" + given[wanted.size()] + "` is one word too many" + usage};
  for (size_t i = 0; i < given.size(); ++i)
    if (given[i].empty())
      throw InputError{replace_all(wanted[std::min(i, wanted.size() - 1)], "...", "") + " is empty" + usage};
}

/// Takes out the first word that is neither an option nor its value, so that options may stand before the command.
std::optional<std::string> take_name(Strings& words, const Commands& commands) {
  Options options = common_options();
  for (const Command& command : commands) append(options, command.options);
  for (size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    if (!words[i].starts_with('-')) {
      std::string name = std::move(words[i]);
      words.erase(words.begin() + static_cast<long>(i));
      return name;
    }
    const auto awaits_value = [&](const Option& option) {
      return words[i] == "--" + option.name && !option.value.empty();
    };
    if (std::ranges::any_of(options, awaits_value)) ++i;
  }
  return {};
}

Exit run_command(const Command& command, const Strings& words) {
  Options options = command.options;
  append(options, common_options());
  Context context{Arguments{words, options}};
  if (context.arguments.has("help")) {
    print_help(command, options, context.out);
    return Exit::Done;
  }
  check_operands(command, context.arguments);
  return command.run(context);
}

Exit run_words(Strings words) {
  if (words == Strings{"--version"}) {
    Terminal{stdout}.line({"judge " JUDGE_VERSION});
    return Exit::Done;
  }
  if (!words.empty() && words.front() == "help") words.front() = "--help";

  Commands candidates = all_commands();
  std::string prefix;
  while (const auto word = take_name(words, candidates)) {
    const std::string name = prefix + *word;
    Strings choices;
    for (const Command& command : candidates) {
      if (command.name == name) return run_command(command, words);
      choices.push_back(command.name.substr(prefix.size()));
    }
    prefix = name + " ";
    std::erase_if(candidates, [&](const Command& command) { return !command.name.starts_with(prefix); });
    if (candidates.empty()) throw InputError{"unknown command `" + name + "`; " + suggest(*word, choices)};
  }
  const bool asked = contains(words, "--help") || contains(words, "-h");
  print_overview(candidates, Terminal{asked ? stdout : stderr});
  return asked ? Exit::Done : Exit::BadInput;
}

int report(const std::string& message, Exit status) noexcept {
  try {
    const Terminal err{stderr};
    err.progress(0, 0);  // Wipes the bar.
    err.block("judge: " + message);
    return static_cast<int>(status);
  } catch (const std::exception&) {
    return static_cast<int>(Exit::JudgeFailed);
  }
}

}  // namespace

Commands all_commands() {
  Commands all{submit_command(), test_command(),    grade_command(),  verdicts_command(), show_command(),
               mark_command(),   rejudge_command(), cancel_command(), report_command(),   similar_command()};
  append(all, comment_commands());
  append(all, regrade_commands());
  append(all, batch_commands());
  append(all, course_commands());
  append(all, {course_copy_command(), record_command()});
  append(all, assignment_commands());
  append(all, decision_commands());
  append(all, contest_commands());
  append(all, contest_team_commands());
  append(all, clarification_commands());
  append(all, problem_commands());
  append(all,
         {verify_command(), infer_command(), stress_command(), audit_command(), serve_command(), worker_command()});
  append(all, user_commands());
  append(all, lti_commands());
  append(all, {backup_command(), doctor_command()});
  return all;
}

int dispatch(const Strings& words) noexcept {
  try {
    return static_cast<int>(run_words(words));
  } catch (const InputError& error) {
    return report(without_credentials(with_remedy(message_of(error)), words), Exit::BadInput);
  } catch (const sandbox::Cancelled&) {
    report("interrupted; the verdicts so far are kept", Exit::JudgeFailed);
    std::raise(Interrupts::signal());  // A shell stops its own loop only if the signal ended the command.
    return static_cast<int>(Exit::JudgeFailed);
  } catch (const std::exception& error) {
    return report(with_remedy(message_of(error)) + (is_disk_full(error) ? "; free some space and try again" : ""),
                  Exit::JudgeFailed);
  }
}

}  // namespace judge::cli
