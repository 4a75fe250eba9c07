#include "judge/problem/example.hpp"

#include <fmt/core.h>

namespace judge {
namespace {

std::string one_of_verdicts(const std::vector<Verdict>& verdicts) {
  Strings names;
  names.reserve(verdicts.size());
  for (const Verdict verdict : verdicts) names.push_back(name_of(verdict));
  return join(names, " or ");
}

std::optional<std::string> breach_of_score(const Requirement& requirement, const std::string& whose, double score) {
  constexpr double kSlack = 1e-6;
  const auto [least, most] = *requirement.score;
  if (score >= least - kSlack && score <= most + kSlack) return {};
  const std::string wanted = least == most ? format_score(least) : format_score(least) + " to " + format_score(most);
  return fmt::format("{} scores {}, and {} asks for {}", whose, format_score(score), requirement.origin, wanted);
}

std::optional<std::string> breach_of_scores(const Requirement& requirement, const Judgement& judgement) {
  if (requirement.groups.empty()) return breach_of_score(requirement, "it", judgement.score.value_or(0));
  for (const std::string& name : requirement.groups) {
    const auto group = std::ranges::find(judgement.groups, name, &GroupResult::name);
    const double score = group == judgement.groups.end() ? 0 : group->score;
    if (auto breach = breach_of_score(requirement, "group " + name, score)) return breach;
  }
  return {};
}

}  // namespace

std::optional<std::string> breach_of(const Requirement& requirement, const Judgement& judgement,
                                     const std::vector<TestResult>& results) {
  bool has_required = requirement.required.empty();
  bool has_message = requirement.message.empty();
  for (const size_t index : requirement.tests) {
    const TestResult& test = results.at(index);
    const Verdict verdict = test.verdict.value_or(Verdict::JE);
    if (!requirement.permitted.empty() && !contains(requirement.permitted, verdict))
      return fmt::format("test {} gets {}, and {} permits only {}", test.name, name_of(verdict), requirement.origin,
                         one_of_verdicts(requirement.permitted));
    has_required = has_required || contains(requirement.required, verdict);
    has_message = has_message || has(test.judge_message, requirement.message);
  }
  if (!has_required)
    return fmt::format("no test gets {}, which {} requires", one_of_verdicts(requirement.required), requirement.origin);
  if (!has_message)
    return fmt::format("no judgemessage.txt has the message `{}`, which {} requires", requirement.message,
                       requirement.origin);
  if (!requirement.score) return {};
  return breach_of_scores(requirement, judgement);
}

}  // namespace judge
