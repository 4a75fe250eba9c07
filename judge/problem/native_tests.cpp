#include <fmt/core.h>

#include <numeric>
#include <set>

#include "judge/files/encoding.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/coursework/keys.hpp"
#include "judge/problem/coursework/tool_tests.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/native.hpp"
#include "judge/problem/output_only.hpp"

namespace judge {
namespace {

std::map<std::string, TestSource> inputs_and_answers_in(const Path& folder, const std::vector<Path>& files) {
  std::map<std::string, TestSource> tests;
  for (const Path& file : files) {
    const std::string extension = extension_of(file);
    if (extension != ".in" && extension != ".ans" && extension != ".out") continue;
    const std::string name = name_of_test(file, folder);
    TestSource& test = tests[name];
    test.name = name;
    std::optional<Path>& slot = extension == ".in" ? test.input : test.answer;
    if (slot) throw InputError{slot->string() + " and " + file.string() + " are the same part of one test; remove one"};
    slot = file;
  }
  return tests;
}

/// Patterns may leave out the start of a case's name, such as its module.
bool names_test(const std::string& pattern, const TestSource& test) {
  if (pattern == test.name || matches(pattern, test.name) || matches(pattern, test.name + ".in")) return true;
  if (!test.is_case) return false;
  for (size_t at = 0; at < test.name.size(); ++at)
    if (has(".:/", test.name.substr(at, 1)) && matches(pattern, test.name.substr(at + 1))) return true;
  return false;
}

std::vector<int64_t> read_seeds(const Yaml& yaml) {
  std::vector<int64_t> seeds;
  for (const Yaml& item : yaml.items()) {
    const Strings ends = split(item.text(), '-');
    const auto first = parse_integer(trim(ends.front()));
    const auto last = parse_integer(trim(ends.back()));
    if (ends.size() > 2 || !first || !last || *last < *first)
      item.fail("`seeds` takes a number, a range like 1-5, or a list");
    if (static_cast<size_t>(*last - *first) + seeds.size() >= kMaxTests)
      item.fail("a problem can have at most " + counted(kMaxTests, "test"));
    for (int64_t step = 0; step <= *last - *first; ++step) seeds.push_back(*first + step);
  }
  return seeds;
}

void add_generated(const Yaml& yaml, std::vector<TestSource>& tests) {
  constexpr int64_t kUsualSize = 100;
  constexpr int64_t kLargestSize = 1'000'000'000;
  std::set<std::string> taken;
  for (const TestSource& test : tests) taken.insert(test.name);
  for (const Yaml& item : yaml.items()) {
    item.allow_keys({"name", "size", "seeds", "args"});
    const Yaml* stated_size = item.find("size");
    const int64_t size = stated_size ? stated_size->integer(1, kLargestSize) : kUsualSize;
    for (const int64_t seed : read_seeds(item.at("seeds", "1-5"))) {
      TestSource test{.name = item.at("name", "random").text() + "-" + std::to_string(seed),
                      .arguments = {std::to_string(seed), std::to_string(size)}};
      if (const Yaml* more = item.find("args")) append(test.arguments, more->words());
      if (taken.contains(test.name)) item.fail("there is already a test `" + test.name + "`; choose another name");
      taken.insert(test.name);
      tests.push_back(std::move(test));
    }
    if (tests.size() > kMaxTests) break;
  }
}

/// Those that it names, and those in the folder of its name.
std::vector<size_t> members_of(const Yaml& group, const std::string& name, const std::vector<TestSource>& tests) {
  std::set<size_t> found;
  for (size_t i = 0; i < tests.size(); ++i)
    if (tests[i].name.starts_with(name + "/")) found.insert(i);
  if (found.empty() || group.find("tests"))
    for (const size_t index : tests_matching(group.at("tests", "[small-*]"), tests)) found.insert(index);
  return {found.begin(), found.end()};
}

std::optional<Scoring> read_group_scoring(const Yaml& group) {
  const Yaml* stated = group.find("scoring");
  if (!stated) return {};
  const auto scoring = stated->choice<Scoring>();
  if (scoring != Scoring::All && scoring != Scoring::Each && scoring != Scoring::Min)
    stated->fail("`scoring` is all, each or min");
  return scoring;
}

/// `names` are those of the groups above it in the file. It adds its own, and those of its members.
Group read_group(const Yaml& yaml, const std::vector<TestSource>& tests, std::set<std::string>& names) {
  yaml.allow_keys({"name", "points", "scoring", "tests", "groups", "needs"});
  const std::string& name = yaml.at("name", "small").text();
  if (names.contains(name)) yaml.fail("there is already a group `" + name + "`; choose another name");
  const std::optional<Scoring> scoring = read_group_scoring(yaml);
  const Strings needs = texts_under(yaml, "needs");
  for (const std::string& need : needs)
    if (!names.contains(need)) yaml.find("needs")->fail("there is no group `" + need + "` above this one");
  names.insert(name);

  const Yaml* subgroups = yaml.find("groups");
  if (!subgroups) {
    const std::vector<size_t> members = members_of(yaml, name, tests);
    const double points = yaml.at("points", "20").number(0, kMostGroupPoints);
    Group group = group_of_tests(name, points, scoring.value_or(Scoring::All), members);
    group.needs = needs;
    return group;
  }

  if (yaml.find("tests") || yaml.find("points"))
    yaml.fail("a group of groups has their tests and points; remove its own");
  Group group{.name = name, .scoring = scoring.value_or(Scoring::Each), .needs = needs};
  for (const Yaml& item : subgroups->items()) {
    group.members.push_back(read_group(item, tests, names));
    group.points += group.members.back().points;
  }
  return group;
}

Group read_top_groups(const Yaml& groups, const std::vector<TestSource>& tests) {
  Group tree;
  std::set<std::string> names;
  for (const Yaml& item : groups.items()) {
    Group group = read_group(item, tests, names);
    if (group.members.empty()) item.fail("this group has no tests; name some, or remove it");
    tree.points += group.points;
    tree.members.push_back(std::move(group));
  }
  return tree;
}

void check_needs(const Group& group, std::set<std::string>& finished, const Path& where) {
  for (const std::string& need : group.needs)
    if (!finished.contains(need))
      throw InputError{
          fmt::format("{}: group `{}` needs `{}`, which is no group before it", where.native(), group.name, need)};
  for (const Group& member : group.members) check_needs(member, finished, where);
  finished.insert(group.name);
}

void mark_grouped(const Group& group, std::vector<bool>& grouped) {
  if (group.test) grouped[*group.test] = true;
  for (const Group& member : group.members) mark_grouped(member, grouped);
}

Group read_output_only_groups(const Yaml& root, const std::vector<TestSource>& tests) {
  const Yaml* groups = root.find("groups");
  if (!groups || groups->items().empty()) return group_for_each_test(tests);
  Group tree = read_native_groups(root, tests);
  take_points_from_samples(tree, tests);
  fit_groups_to_output_only(tree, tests);
  return tree;
}

}  // namespace

std::vector<size_t> tests_matching(const Yaml& patterns, const std::vector<TestSource>& tests) {
  std::set<size_t> found;
  for (const Yaml& pattern : patterns.items()) {
    Strings others;
    for (size_t i = 0; i < tests.size(); ++i) {
      const std::string& name = tests[i].name;
      if (names_test(pattern.text(), tests[i]))
        found.insert(i);
      else
        others.push_back(name);
    }
    if (others.size() == tests.size())
      pattern.fail("no test is named `" + pattern.text() + "`; " + suggest(pattern.text(), others));
  }
  return {found.begin(), found.end()};
}

Group group_of_tests(std::string name, double points, Scoring scoring, const std::vector<size_t>& tests) {
  Group group{.name = std::move(name), .points = points, .scoring = scoring};
  for (const size_t test : tests) {
    // Where the lowest score counts, each test can earn all of the points.
    const double share = scoring == Scoring::Min ? points : points / static_cast<double>(tests.size());
    group.members.push_back({.points = share, .test = test, .bounded = scoring != Scoring::All});
  }
  return group;
}

Group tree_without_groups(Scoring scoring, const std::vector<size_t>& tests) {
  return group_of_tests("", kUsualFullScore, scoring, tests);
}

std::vector<size_t> all_test_indices(size_t count) {
  std::vector<size_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

std::vector<TestSource> tests_in_files(const Path& folder, Problem& problem) {
  const std::vector<Path> files = files_below(folder);
  const bool as_tools = problem.rules.task.tool_tests || has_tool_test_files(folder, files);
  std::map<std::string, TestSource> by_name =
      inputs_and_answers_in(folder, as_tools ? outside_test_folders(folder, files) : files);
  if (as_tools)
    add_tool_parts(folder, files, by_name, problem);
  else
    warn_of_stray_tool_files(folder, files, problem);

  std::vector<TestSource> tests;
  for (auto& [name, test] : by_name) {
    if (!test.input && !is_tool_test(test))
      throw InputError{test.answer->string() + " has no input; add " + name + ".in, or remove it"};
    tests.push_back(std::move(test));
  }
  return tests;
}

std::vector<TestSource> read_native_tests(const Path& folder, const Yaml& root, Problem& problem) {
  std::vector<TestSource> tests = tests_in_files(folder / "tests", problem);
  if (const Yaml* generate = root.find("generate")) add_generated(*generate, tests);
  if (tests.empty())
    root.fail("the problem has no tests; add inputs such as tests/1.in, whose names must end in .in, or `generate`");
  if (tests.size() > kMaxTests) root.fail("a problem can have at most " + counted(kMaxTests, "test"));
  std::ranges::sort(tests, natural_less, &TestSource::name);
  choose_samples(root, tests);
  return tests;
}

void choose_samples(const Yaml& root, std::vector<TestSource>& tests) {
  if (const Yaml* samples = root.find("samples"))
    for (const size_t index : tests_matching(*samples, tests)) tests[index].sample = true;
  else
    for (TestSource& test : tests) test.sample = test.is_case || is_sample_name(test.name);
  std::ranges::stable_partition(tests, &TestSource::sample);
}

void read_native_scoring(const Yaml& root, Problem& problem) {
  Group& tree = problem.rules.scoring;
  if (problem.rules.task.is_output_only()) {
    tree = read_output_only_groups(root, problem.tests);
  } else {
    tree = read_native_groups(root, problem.tests);
    if (const Yaml* score = root.find("score_samples"); score && !score->flag())
      take_points_from_samples(tree, problem.tests);
  }
  add_checks_and_manual_parts(root, problem);
}

Group read_native_groups(const Yaml& root, const std::vector<TestSource>& tests) {
  const Yaml* groups = root.find("groups");
  if (!groups || groups->items().empty()) return tree_without_groups(Scoring::Each, all_test_indices(tests.size()));
  Group tree = read_top_groups(*groups, tests);

  std::vector<bool> grouped(tests.size());
  mark_grouped(tree, grouped);
  std::vector<size_t> ungrouped_samples;
  for (size_t i = 0; i < tests.size(); ++i) {
    if (grouped[i]) continue;
    if (!tests[i].sample) groups->fail("test `" + tests[i].name + "` is in no group; add it to one");
    ungrouped_samples.push_back(i);
  }
  if (!ungrouped_samples.empty())
    tree.members.insert(tree.members.begin(), group_of_tests("samples", 0, Scoring::Each, ungrouped_samples));
  return tree;
}

void take_points_from_samples(Group& group, const std::vector<TestSource>& tests) {
  for (Group& member : group.members) take_points_from_samples(member, tests);
  const auto is_hidden = [&](const Group& member) { return member.test && !tests[*member.test].sample; };
  const auto hidden = static_cast<double>(std::ranges::count_if(group.members, is_hidden));
  if (group.scoring != Scoring::Each || hidden == 0) return;
  for (Group& member : group.members) member.points = is_hidden(member) ? group.points / hidden : 0;
}

void require_earlier_needs(const Group& tree, const Path& where) {
  std::set<std::string> finished;
  check_needs(tree, finished, where);
}

void order_by_needs(Group& tree, const Path& where) {
  std::set<std::string> placed;
  const auto is_ready = [&](const Group& group) {
    return std::ranges::all_of(group.needs, [&](const std::string& need) { return placed.contains(need); });
  };
  for (auto next = tree.members.begin(); next != tree.members.end(); ++next) {
    const auto ready = std::find_if(next, tree.members.end(), is_ready);
    if (ready == tree.members.end()) break;
    std::rotate(next, ready, ready + 1);
    placed.insert(next->name);
  }
  require_earlier_needs(tree, where);
}

std::string checked_file_name(const std::string& name, const Path& where) {
  if (has(name, "/") || name.starts_with('.') || name == "program")
    throw InputError{where.string() + ": `" + name + "` must be a plain file name, like coin.in"};
  return name;
}

}  // namespace judge
