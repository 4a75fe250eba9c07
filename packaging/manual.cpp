// Writes judge.1, judge.bash and judge.fish into the working folder.

#include <fmt/format.h>

#include <iostream>
#include <set>

#include "judge/cli/command.hpp"

namespace judge::cli {
namespace {

std::string roff(const std::string& text) {
  std::string lines;
  for (const std::string& line : lines_of(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-")))
    lines.append("\\&").append(replace_all(replace_all(line, "'", "\\(aq"), "`", "\\(ga")).append("\n");
  return lines;
}

std::string roff_options(const Options& options) {
  std::string text;
  for (const Option& option : options)
    text += fmt::format(".TP\n\\fB\\-\\-{}\\fR \\fI{}\\fR\n{}", replace_all(option.name, "-", "\\-"), option.value,
                        roff(option.help));
  return text;
}

std::string man_page() {
  std::string page = R"(.TH JUDGE 1
.SH NAME
judge \- grade programs in a sandbox
.SH SYNOPSIS
.B judge
.I COMMAND
.RI [ OPTIONS ]
.SH DESCRIPTION
It compiles and runs solutions under a problem's limits, compares their output, and keeps every verdict.
Results go to standard output, and messages to standard error.
.SH OPTIONS
Every command takes these.
)" + roff_options(common_options()) +
                     ".SH COMMANDS\n";
  for (const Command& command : all_commands())
    page += fmt::format(".SS judge {} {}\n{}.PP\n{}{}.PP\n.nf\n{}.fi\n", command.name, command.operands,
                        roff(command.summary + "."), replace_all(roff(command.details), "\n\\&  ", "\n.br\n\\&  "),
                        roff_options(command.options), roff(join(command.examples, "\n")));
  return page + R"(.SH EXIT STATUS
0 when done; 1 if the program or problem under test is wrong; 2 for bad usage or input; 3 if the judge failed.
.SH SEE ALSO
The manual is in
.I share/judge/docs
below the same prefix, usually
.IR /usr .
)";
}

/// What may follow `judge`, `judge problem`, `judge problem show` and so on.
std::map<std::string, std::set<std::string>> next_words() {
  std::map<std::string, std::set<std::string>> next;
  for (const Command& command : all_commands()) {
    const Strings words = words_of(command.name);
    next[""].insert(words.front());
    if (words.size() > 1) next[words.front()].insert(words.back());
  }
  return next;
}

Options options_of(const Command& command) {
  Options options = command.options;
  append(options, common_options());
  return options;
}

std::string bash_completion() {
  std::string commands;
  for (const auto& [before, words] : next_words())
    commands += fmt::format("    '{}') words='{}' ;;\n", before, fmt::join(words, " "));
  std::string options;
  for (const Command& command : all_commands()) {
    Strings names;
    for (const Option& option : options_of(command)) names.push_back("--" + option.name);
    options += fmt::format("      '{} '*) words='{}' ;;\n", command.name, join(names, " "));
  }
  return R"(_judge() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[*]:1:COMP_CWORD-1} words=
  case $before in
)" + commands +
         R"(  esac
  if [[ $word == -* ]]; then
    case "$before " in
)" + options +
         R"(    esac
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _judge judge
)";
}

std::string fish_completion() {
  std::string script;
  for (const auto& [before, words] : next_words())
    script += fmt::format("complete -c judge -f -n '{0}' -a '{1}'\n",
                          before.empty()
                              ? "__fish_use_subcommand"
                              : fmt::format("__fish_seen_subcommand_from {}; and not __fish_seen_subcommand_from {}",
                                            before, fmt::join(words, " ")),
                          fmt::join(words, " "));
  for (const Command& command : all_commands())
    for (const Option& option : options_of(command))
      script += fmt::format("complete -c judge -n '__fish_seen_subcommand_from {}' -l {}{} -d '{}'\n",
                            replace_all(command.name, " ", "; and __fish_seen_subcommand_from "), option.name,
                            option.value.empty() ? "" : " -r", replace_all(option.help, "'", "\\'"));
  return script;
}

}  // namespace
}  // namespace judge::cli

int main() try {
  judge::write_file("./judge.1", judge::cli::man_page());
  judge::write_file("./judge.bash", judge::cli::bash_completion());
  judge::write_file("./judge.fish", judge::cli::fish_completion());
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
