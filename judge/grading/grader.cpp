#include "judge/grading/grader.hpp"

#include <fmt/core.h>

namespace judge {
namespace {

/// A line of `VERDICT SCORE` for each member. The format calls a runtime error RTE.
std::string grader_input(const std::vector<Earned>& members) {
  std::string input;
  for (const auto& [verdict, score] : members)
    input += fmt::format("{} {}\n", verdict == Verdict::RE ? "RTE" : name_of(verdict), score);
  return input;
}

/// Nothing unless it is one `VERDICT SCORE`.
std::optional<Earned> parse_grader_output(const std::string& output) {
  const Strings words = words_of(output);
  if (words.size() != 2) return {};
  const auto verdict = parse_name<Verdict>(words.front() == "RTE" ? "RE" : words.front());
  const auto score = parse_number(words.back());
  if (!verdict || !score) return {};
  return Earned{.verdict = *verdict, .score = *score};
}

}  // namespace

Grader grader_of(Judgehost& judgehost, const Revision& revision, const std::stop_token& stop) {
  if (!revision.programs.contains(ProgramKind::Grader)) return {};
  const auto helper = std::make_shared<Helper>(judgehost, revision.programs.at(ProgramKind::Grader),
                                               ProgramKind::Grader, revision.rules.limits, stop);
  // The tree is scored again and again as results come in, mostly with the same ones for a group.
  const auto known = std::make_shared<std::map<std::string, Earned>>();
  return [helper, known](const Group& group, const std::vector<Earned>& members) {
    const std::string input = grader_input(members);
    const std::string key = fmt::format("{}\n{}\n{}", group.name, join(group.grader_arguments, " "), input);
    if (known->contains(key)) return known->at(key);
    const Helper::Result result = helper->run(group.grader_arguments, sandbox::Input{input});
    const std::optional<Earned> earned = parse_grader_output(read_all(result.output.file(), kKiB));
    if (result.failure || !earned)
      throw std::runtime_error{"the problem's grader gave no verdict and score; it " + result.complaint()};
    known->emplace(key, *earned);
    return *earned;
  };
}

}  // namespace judge
