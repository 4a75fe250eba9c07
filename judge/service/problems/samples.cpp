#include "judge/service/problems/samples.hpp"

#include "judge/language/shell.hpp"

namespace judge {
namespace {

std::string sample_text(Judgehost& judgehost, const Hash& content) {
  return valid_utf8(shorten(read_all(judgehost.open(content), kLongestSample + 1), kLongestSample));
}

std::vector<Sample::Text> sample_files(Judgehost& judgehost, const std::vector<StoredFile>& files) {
  constexpr size_t kMostShown = 10;
  std::vector<Sample::Text> texts;
  for (const StoredFile& file : files) {
    if (texts.size() == kMostShown) break;
    const std::string text = sample_text(judgehost, file.content);
    texts.push_back({.name = file.name, .text = is_binary(text) ? "(not text)" : text});
  }
  return texts;
}

std::string command_of_sample(const TestRules& rules, const TaskRules& task) {
  const std::string program =
      task.run.empty() ? "./" + (task.program_name.empty() ? "program" : task.program_name) : task.run;
  if (!rules.command.empty()) return replace_all(rules.command, "$PROGRAM", program);
  return rules.arguments.empty() ? "" : program + " " + quoted_for_shell(rules.arguments);
}

bool is_shown_as_sample(const Test& test, TaskKind kind) {
  if (!test.sample || test.rules.secret || test.rules.check != CheckKind::None) return false;
  return kind == TaskKind::Program || (kind == TaskKind::GithubClassroom && !test.rules.any_output);
}

Sample sample_from(Judgehost& judgehost, const Test& test, const TaskRules& task) {
  return {.name = test.name,
          .input = sample_text(judgehost, test.input),
          .answer = sample_text(judgehost, test.answer),
          .title = test.title,
          .command = command_of_sample(test.rules, task),
          .exit_code = test.rules.exit_code,
          .errors = test.errors.empty() ? "" : sample_text(judgehost, test.errors),
          .files = sample_files(judgehost, test.files),
          .expected = sample_files(judgehost, test.expected)};
}

}  // namespace

std::vector<Sample> samples_of(Judgehost& judgehost, const Revision& revision) {
  std::vector<Sample> samples;
  std::vector<Sample> stand_ins = revision.shown;
  for (const Test& test : revision.tests) {
    if (const auto shown = std::ranges::find(stand_ins, test.name, &Sample::name); shown != stand_ins.end()) {
      samples.push_back(std::move(*shown));
      stand_ins.erase(shown);
    } else if (is_shown_as_sample(test, revision.rules.task.kind)) {
      samples.push_back(sample_from(judgehost, test, revision.rules.task));
    }
  }
  append(samples, stand_ins);
  return samples;
}

}  // namespace judge
