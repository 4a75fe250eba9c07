#include <fmt/core.h>

#include <cmath>

#include "judge/model/errors.hpp"
#include "judge/problem/native.hpp"
#include "judge/problem/polygon.hpp"

namespace judge {
namespace {

double polygon_points(pugi::xml_node node, double otherwise, const Path& file) {
  const std::string_view text = trim(node.attribute("points").value());
  if (text.empty()) return otherwise;
  const auto points = parse_number(text);
  if (!points || *points < 0)
    throw InputError{fmt::format("{}: `points` must be a number like 2.5, not `{}`", file.native(), text)};
  return *points;
}

/// A group that needs every test to pass, where the checker can pass one with part of its points.
void score_complete_group(Group& group, bool percent) {
  double sum = 0;
  for (const Group& leaf : group.members) sum += leaf.points;
  const bool shared = std::abs(sum - group.points) < kPointsTolerance &&
                      std::ranges::none_of(group.members, [](const Group& leaf) { return leaf.points == 0; });
  group.scoring = Scoring::Min;
  group.stops = true;
  if (shared && !percent) {
    // Each test has points of its own to give: their sum, but no more than all or nothing would give.
    const Group all_or_nothing{.points = group.points, .scoring = Scoring::All, .members = group.members};
    const Group summed{.points = group.points, .scoring = Scoring::Each, .members = group.members};
    group.members = {all_or_nothing, summed};
    return;
  }
  for (Group& leaf : group.members) leaf.points = group.points;
}

Group without_points(size_t tests, bool partial, Protocol& protocol) {
  Group tree = tree_without_groups(Scoring::All, all_test_indices(tests));
  // Less than 100% fails the test. A number of points has nothing to be measured against.
  if (protocol.percent) protocol.scores = Scores::Optional;
  for (Group& leaf : tree.members) leaf.unscored = partial && !protocol.percent;
  return tree;
}

}  // namespace

void read_polygon_groups(pugi::xml_node testset, bool partial, const Path& file, Rules& rules) {
  Group tree;
  size_t count = 0;
  for (const pugi::xml_node test : testset.child("tests").children("test")) {
    const std::string name = test.attribute("group").value();
    auto group = std::ranges::find(tree.members, name, &Group::name);
    if (group == tree.members.end()) group = tree.members.insert(group, Group{.name = name});
    const double points = polygon_points(test, 0, file);
    group->members.push_back({.points = points, .test = count, .bounded = partial});
    group->points += points;
    ++count;
  }
  for (Group& group : tree.members) {
    const pugi::xml_node stated = testset.child("groups").find_child_by_attribute("group", "name", group.name.c_str());
    const std::string policy = stated.attribute("points-policy").as_string("each-test");
    if (policy != "each-test" && policy != "complete-group")
      refuse_feature(file, fmt::format("the points policy `{}`", policy));
    if (policy == "complete-group") {
      group.scoring = Scoring::All;
      group.points = polygon_points(stated, group.points, file);
      if (partial) score_complete_group(group, rules.protocol.percent);
    }
    for (const pugi::xml_node need : stated.child("dependencies").children("dependency"))
      group.needs.emplace_back(need.attribute("group").value());
    tree.points += group.points;
  }
  rules.scoring = tree.points > 0 ? std::move(tree) : without_points(count, partial, rules.protocol);
  order_by_needs(rules.scoring, file);
}

}  // namespace judge
