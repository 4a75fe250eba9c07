#include <cmath>

#include <boost/regex.hpp>

#include "judge/model/errors.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/native.hpp"

namespace judge {
namespace {

/// Bare numbers are milliseconds and megabytes.
Limits hydro_limits(const Yaml& yaml, Limits limits) {
  if (const Yaml* time = yaml.find("time"))
    limits.time =
        parse_number(time->text()) ? Millis{time->integer(1, 600'000)} : time->duration(std::chrono::minutes{10});
  if (const Yaml* memory = yaml.find("memory"))
    limits.memory = parse_number(memory->text()) ? static_cast<Bytes>(memory->integer(4, 65536)) * kMiB
                                                 : memory->size(4 * kMiB, 64 * kGiB);
  return limits;
}

/// Those with less than 0 share what is left in whole points, and the later ones get the extra points.
void share_points(double total, std::vector<Group>& members) {
  auto open = std::ranges::count_if(members, [](const Group& member) { return member.points < 0; });
  for (const Group& member : members) total -= std::max(member.points, 0.0);
  for (Group& member : members)
    if (member.points < 0) total -= member.points = std::floor(std::max(total, 0.0) / static_cast<double>(open--));
}

Comparison stock_checker(const Yaml& name) {
  const std::map<std::string, double> tolerances{{"rcmp4", 1e-4}, {"rcmp6", 1e-6}, {"rcmp9", 1e-9}, {"dcmp", 1e-6}};
  const std::string& text = name.text();
  if (tolerances.contains(text))
    return {
        .by = CompareBy::Tokens, .absolute_tolerance = tolerances.at(text), .relative_tolerance = tolerances.at(text)};
  if (!contains(words_of("wcmp ncmp yesno nyesno"), text))
    name.fail("the stock checker `" + text + "` is not supported; put its source beside the tests");
  return {.by = CompareBy::Tokens, .ignore_case = has(text, "yesno")};
}

ProgramSource hydro_program(const Yaml& yaml, const Path& data, const Yaml& config, const Languages& languages) {
  const Path path = data / (yaml.is_map() ? yaml.at("file", "checker.cpp") : yaml).text();
  ProgramSource program = program_at(path, languages);
  Strings extras = config.find("judge_extra_files") ? config.find("judge_extra_files")->texts() : Strings{};
  if (has(read_text(path, kMaxProgramFileSize), "testlib.h") && !contains(extras, "testlib.h"))
    extras.emplace_back("testlib.h");
  for (const std::string& name : extras) {
    if (!fs::exists(data / name)) yaml.fail("it needs " + name + ", which the export lacks; put that beside the tests");
    program.files.push_back({name, data / name});
  }
  return program;
}

void read_checking(const Yaml& config, const Path& data, const Languages& languages, Problem& problem) {
  const auto text = [&](const char* key) { return config.find(key) ? config.find(key)->text() : "default"; };
  if (text("type") != "default" && text("type") != "interactive")
    refuse_feature(data, "the type `" + text("type") + "`");
  for (const char* key : {"multi_pass", "time_limit_rate", "memory_limit_rate"})
    if (config.find(key)) refuse_feature(data, std::string{"`"} + key + "`");
  const std::string kind = text("checker_type");
  if (!contains(words_of("default strict testlib kattis"), kind))
    refuse_feature(data, "the checker type `" + kind + "`");

  problem.rules.protocol = {kind == "kattis" ? ProtocolKind::Icpc : ProtocolKind::Testlib, Scores::Optional};
  if (text("type") == "interactive") {
    problem.programs[Duty::Interactor] =
        hydro_program(config.at("interactor", "interactor.cpp"), data, config, languages);
  } else if (kind == "strict") {
    problem.rules.comparison.by = CompareBy::Strict;
  } else if (kind != "default") {
    const Yaml& checker = config.at("checker", "checker.cpp");
    if (checker.is_scalar() && !has(checker.text(), "."))
      problem.rules.comparison = stock_checker(checker);
    else
      problem.programs[Duty::Checker] = hydro_program(checker, data, config, languages);
  }
}

double stated_points(const Yaml& owner) { return owner.find("score") ? owner.find("score")->number(0, 1e6) : -1; }

std::vector<Group> read_cases(const Yaml& yaml, const Path& data, Problem& problem) {
  std::vector<Group> leaves;
  const Limits limits = hydro_limits(yaml, problem.rules.limits);
  for (const Yaml& item : yaml.at("cases", "[{input: 1.in, output: 1.out}]").items()) {
    const Path input = data / item.at("input", "1.in").text();
    TestSource test{.name = input.stem(), .input = input};
    if (std::ranges::count(problem.tests, test.name, &TestSource::name))
      test.name += "-" + std::to_string(problem.tests.size() + 1);
    if (item.find("output") && item.find("output")->text() != "/dev/null")
      test.answer = data / item.find("output")->text();
    test.rules.limits = hydro_limits(item, limits);
    leaves.push_back({.points = stated_points(item), .test = problem.tests.size()});
    problem.tests.push_back(std::move(test));
  }
  return leaves;
}

Group read_subtask(const Yaml& yaml, size_t number, const Path& data, Problem& problem) {
  const std::string type = yaml.find("type") ? yaml.find("type")->text() : "min";
  if (!contains(words_of("min max sum"), type)) yaml.fail("a subtask's `type` is min, max or sum");
  Group group{.name = yaml.find("id") ? yaml.find("id")->text() : std::to_string(number),
              .points = stated_points(yaml),
              .scoring = parse_name<Scoring>(type).value_or(Scoring::Each)};
  if (const Yaml* needs = yaml.find("if")) group.needs = needs->texts();
  group.members = read_cases(yaml, data, problem);
  return group;
}

/// Without a list of cases, names like 2-1.in make subtasks, and any others one that is summed.
std::vector<Group> detect_subtasks(const Path& data, Problem& problem) {
  const boost::regex in_subtask{R"([^\d]*(\d+)[-_]\d+)"};
  problem.tests = paired_tests(data);
  std::vector<Group> groups;
  for (size_t i = 0; i < problem.tests.size(); ++i) {
    boost::smatch match;
    const bool grouped = boost::regex_match(problem.tests[i].name, match, in_subtask);
    const std::string name = grouped ? match[1].str() : "";
    auto group = std::ranges::find(groups, name, &Group::name);
    if (group == groups.end())
      group = groups.insert(group, {.name = name, .points = -1, .scoring = grouped ? Scoring::Min : Scoring::Each});
    group->members.push_back({.points = -1, .test = i});
  }
  return groups;
}

Group read_subtasks(const Yaml& config, const Path& data, Problem& problem) {
  Group tree;
  const Yaml* subtasks = config.find("subtasks");
  for (const Yaml& item : subtasks ? subtasks->items() : std::vector<Yaml>{})
    tree.members.push_back(read_subtask(item, tree.members.size() + 1, data, problem));
  if (!subtasks && config.find("cases")) tree.members = {{.points = -1, .members = read_cases(config, data, problem)}};
  if (tree.members.empty()) tree.members = detect_subtasks(data, problem);
  share_points(100, tree.members);
  for (Group& group : tree.members) {
    tree.points += group.points;
    group.stops =
        group.scoring == Scoring::Min && problem.programs.empty();  // Only a checker gives part of a test's points.
    if (group.scoring == Scoring::Each) share_points(group.points, group.members);
    for (Group& leaf : group.members) leaf.points = group.scoring == Scoring::Each ? leaf.points : group.points;
  }
  require_earlier_needs(tree, data);
  return tree;
}

}  // namespace

void read_hydro(const Path& folder, const Surroundings& surroundings, Problem& problem) {
  const Path data = fs::exists(folder / "testdata") ? folder / "testdata" : folder;
  const Path file = data / (fs::exists(data / "config.yml") ? "config.yml" : "config.yaml");
  const Yaml config = fs::exists(file) ? Yaml::load(file) : Yaml::parse("", file);
  if (fs::exists(folder / "problem.yaml"))
    if (const Yaml about = Yaml::load(folder / "problem.yaml"); about.find("title"))
      problem.title[""] = about.find("title")->text();
  for (const Path& statement : entries_of(folder))
    if (const std::string name = statement.stem();
        name.starts_with("problem") && statement.extension() == ".md" && !fs::is_symlink(statement))
      problem.statement[name.substr(std::min<size_t>(8, name.size()))] = read_text(statement, kMiB);

  Rules& rules = problem.rules;
  rules.limits = hydro_limits(config, {std::chrono::seconds{1}, 256 * kMiB});
  if (const Yaml* name = config.find("filename")) {
    rules.input_file = checked_file_name(name->text() + ".in", file);
    rules.output_file = checked_file_name(name->text() + ".out", file);
  }
  if (const Yaml* allowed = config.find("langs"))
    for (const std::string& code : allowed->texts()) {
      const std::map<std::string, std::string> families{
          {"cc", "cpp"}, {"py", "python"}, {"pas", "pascal"}, {"rs", "rust"}, {"js", "javascript"}};
      const std::string family = split(code, '.').front();
      rules.languages.push_back(families.contains(family) ? families.at(family) : family);
    }
  if (const Yaml* extras = config.find("user_extra_files"))
    for (const std::string& name : extras->texts()) {
      if (name.ends_with(".sh")) refuse_feature(file, "the script `" + name + "`");
      problem.supplied[""].push_back({name, data / name});
    }
  read_checking(config, data, surroundings.languages, problem);
  rules.scoring = read_subtasks(config, data, problem);
}

}  // namespace judge
