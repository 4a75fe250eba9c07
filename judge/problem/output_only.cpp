#include "judge/problem/output_only.hpp"

#include <fmt/core.h>

#include <cmath>

#include "judge/model/answer_files.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/native.hpp"

namespace judge {
namespace {

/// Returns by how many points that lowers the group's maximum. `gone` gets the groups of which nothing is left.
double drop_samples(Group& group, const std::vector<TestSource>& tests, Strings& gone) {
  double lost = 0;
  std::vector<Group> kept;
  for (Group& member : group.members) {
    const double points = member.points;
    const double lost_within = member.test ? 0 : drop_samples(member, tests, gone);
    const bool stays = member.test ? !tests[*member.test].sample : !member.members.empty();
    if (member.counts) lost += stays ? lost_within : points;
    if (stays)
      kept.push_back(std::move(member));
    else if (!member.name.empty())
      gone.push_back(member.name);
  }
  group.members = std::move(kept);
  std::erase_if(group.needs, [&](const std::string& need) { return contains(gone, need); });
  if (group.scoring != Scoring::Min) group.stops = false;
  if (group.scoring != Scoring::Each) return 0;
  lost = std::min(lost, group.points);
  group.points -= lost;
  return lost;
}

bool only_adds_up(const Group& group) {
  return group.scoring == Scoring::Each && group.counts && !group.accept_if_any &&
         group.verdict != VerdictRule::AlwaysAccept;
}

}  // namespace

Group group_for_each_test(const std::vector<TestSource>& tests) {
  const auto count = static_cast<double>(std::ranges::count(tests, false, &TestSource::sample));
  Group tree{.points = kUsualFullScore};
  for (size_t i = 0; i < tests.size(); ++i)
    if (!tests[i].sample)
      tree.members.push_back(group_of_tests(tests[i].name, tree.points / count, Scoring::Each, {i}));
  return tree;
}

void fit_groups_to_output_only(Group& tree, const std::vector<TestSource>& tests) {
  Strings gone;
  drop_samples(tree, tests, gone);
}

void split_plain_sum(Group& tree, const std::vector<TestSource>& tests) {
  const Group* inner = &tree;
  while (only_adds_up(*inner) && inner->members.size() == 1 && !inner->members.front().test)
    inner = &inner->members.front();
  if (!only_adds_up(*inner)) return;
  Group each{.points = tree.points};
  double sum = 0;
  for (const Group& member : inner->members) {
    if (!member.test) return;
    each.members.push_back({.name = tests[*member.test].name, .points = member.points, .members = {member}});
    sum += member.points;
  }
  // Otherwise only the checker knows what a test is worth.
  if (std::abs(sum - tree.points) < kPointsTolerance) tree = std::move(each);
}

void name_answer_files(Problem& problem) {
  const auto refuse = [&](const std::string& why) { throw InputError{problem.root.string() + ": " + why}; };
  Strings tests;
  for (const TestSource& test : problem.tests)
    if (!test.sample) tests.push_back(test.name);
  if (tests.empty()) refuse("an output-only problem does not judge its samples, and it has no other test; add one");
  if (tests.size() > kMaxAnswerFiles)
    refuse("an output-only problem can have at most " + counted(kMaxAnswerFiles, "test") + "; remove some");
  if (problem.programs.contains(ProgramKind::Interactor) || problem.rules.task.tool_tests)
    refuse("an output-only problem runs no solution, so a test is only an input and an answer; remove its other parts");

  const AnswerFiles names{answer_file_names(tests)};
  for (size_t i = 0; i < tests.size(); ++i)
    if (const size_t meant = names.meant_by(names.wanted()[i]).value_or(i); meant != i)
      refuse(fmt::format("the tests `{}` and `{}` would both be answered by {}; rename one", tests[meant], tests[i],
                         names.wanted()[i]));
  problem.rules.task.solution_files = names.wanted();
}

}  // namespace judge
