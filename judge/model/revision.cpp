#include "judge/model/revision.hpp"

namespace judge {
namespace {

std::set<size_t> tests_in(const Group& group) {
  std::set<size_t> tests;
  if (group.test) tests.insert(*group.test);
  for (const Group& member : group.members) tests.merge(tests_in(member));
  return tests;
}

}  // namespace

ProblemSummary summary_of(const Specification& problem) {
  const Rules& rules = problem.rules;
  ProblemSummary summary{.id = problem.id,
                         .title = problem.title,
                         .statement = problem.statement,
                         .limits = rules.limits,
                         .other_languages = rules.other_languages,
                         .languages = rules.languages,
                         .max_score = rules.scoring.points,
                         .tests = tests_in(rules.scoring).size()};
  for (const Group& group : rules.scoring.members) {
    const bool is_single_test = group.test.has_value();
    const bool says_nothing_new = group.name.empty() && rules.scoring.scoring == Scoring::All;
    if (is_single_test || says_nothing_new) continue;
    summary.groups.push_back(
        {.name = group.name, .points = group.points, .scoring = group.scoring, .tests = tests_in(group).size()});
  }
  return summary;
}

std::set<Hash> Revision::contents() const {
  std::set<Hash> all;
  for (const Test& test : tests) all.insert({test.input, test.answer});
  for (const auto& [role, program] : programs)
    for (const StoredFile& file : program.files) all.insert(file.content);
  for (const Program& program : more_validators)
    for (const StoredFile& file : program.files) all.insert(file.content);
  for (const auto& [language, files] : supplied)
    for (const StoredFile& file : files) all.insert(file.content);
  return all;
}

}  // namespace judge
