#include <fmt/core.h>

#include <boost/regex.hpp>
#include <cmath>
#include <numeric>

#include "judge/model/errors.hpp"
#include "judge/problem/hydro.hpp"
#include "judge/problem/native.hpp"
#include "judge/problem/pairing.hpp"

namespace judge {
namespace {

// As in Hydro, a score of 0 is one that is not stated.
struct HydroCase {
  std::optional<int64_t> id;
  double score = 0;
  TestSource test;
};

struct HydroSubtask {
  std::optional<int64_t> id;
  double score = 0;
  Scoring scoring = Scoring::Min;
  Strings needs;
  std::optional<Limits> limits;
  std::vector<HydroCase> cases;
  bool anonymous = false;  ///< It stands for the whole problem.
};

double stated_score(const Yaml& owner) { return owner.find("score") ? owner.find("score")->number(0, 1e6) : 0; }

std::optional<int64_t> stated_id(const Yaml& owner) {
  return owner.find("id") ? std::optional{owner.find("id")->integer(0, 1'000'000'000)} : std::nullopt;
}

std::vector<HydroCase> read_cases(const Yaml& list, const Path& data, const Limits& limits) {
  std::vector<HydroCase> cases;
  for (const Yaml& item : list.items()) {
    const Path input = data / item.at("input", "1.in").text();
    TestSource test{.name = input.stem(), .input = input, .rules = {.limits = hydro_limits(item, limits)}};
    if (const Yaml* output = item.find("output"); output && output->text() != "/dev/null")
      test.answer = data / output->text();
    cases.push_back({.id = stated_id(item), .score = stated_score(item), .test = std::move(test)});
  }
  return cases;
}

HydroSubtask read_subtask(const Yaml& yaml, const Path& data, const Limits& limits) {
  const std::string type = yaml.find("type") ? yaml.find("type")->text() : "min";
  if (!contains(words_of("min max sum"), type)) yaml.fail("a subtask's `type` is min, max or sum");
  HydroSubtask subtask{.id = stated_id(yaml),
                       .score = stated_score(yaml),
                       .scoring = parse_name<Scoring>(type).value_or(Scoring::Each),
                       .limits = hydro_limits(yaml, limits)};
  if (const Yaml* needs = yaml.find("if")) subtask.needs = needs->texts();
  if (const Yaml* cases = yaml.find("cases")) subtask.cases = read_cases(*cases, data, *subtask.limits);
  return subtask;
}

/// The format comes from Vijos, which kept the files in Input/ and Output/, and on Windows.
Path ini_file_named(const Path& data, const std::string& folder, std::string_view name) {
  if (fs::exists(data / name)) return data / name;
  std::vector<Path> files = entries_of(data);
  for (const Path& entry : entries_of(data))
    if (lower(entry.filename().native()) == folder) append(files, entries_of(entry));
  const auto found =
      std::ranges::find_if(files, [&](const Path& file) { return lower(file.filename().native()) == lower(name); });
  return found == files.end() ? data / name : *found;
}

/// The number of tests, and then a line for each: INPUT|OUTPUT|SECONDS|SCORE|KILOBYTES.
std::vector<HydroSubtask> read_ini_subtasks(const Path& file, Problem& problem) {
  const Strings lines = lines_of(trim(read_own_text(file, kMiB, problem)));
  const auto count = lines.empty() ? std::nullopt : parse_integer(trim(lines.front()));
  if (!count || *count < 1 || static_cast<size_t>(*count) >= lines.size())
    throw InputError{file.string() + ":1: this must be the number of tests, each of which has a line below it"};
  if (const size_t extra = lines.size() - 1 - static_cast<size_t>(*count); extra > 0)
    problem.warn(fmt::format("{} announces {}; what follows them is ignored", file.native(),
                             counted(static_cast<size_t>(*count), "test")));

  std::vector<HydroSubtask> subtasks;
  subtasks.reserve(lines.size());
  for (size_t i = 1; i <= static_cast<size_t>(*count); ++i) {
    Strings fields = split(lines[i], '|');
    fields.resize(5);
    const double seconds = parse_number(trim(fields[2])).value_or(0);
    const double score = parse_number(trim(fields[3])).value_or(-1);
    const int64_t megabytes = parse_integer(trim(fields[4])).value_or(256 * 1024) / 1024;
    if (seconds < 0.001 || seconds > 600 || score < 0 || score > 1e6 || megabytes < 4 || megabytes > 65536)
      throw InputError{
          fmt::format("{}:{}: write a test like `1.in|1.out|1|10|262144`: its files, seconds, score and kilobytes",
                      file.native(), i + 1)};
    const Path input = ini_file_named(file.parent_path(), "input", trim(fields[0]));
    TestSource test{
        .name = input.stem(), .input = input, .answer = ini_file_named(file.parent_path(), "output", trim(fields[1]))};
    test.rules.limits = {.time = Millis{std::llround(seconds * 1000)}, .memory = static_cast<Bytes>(megabytes) * kMiB};
    subtasks.push_back({.score = std::floor(score), .cases = {{.test = std::move(test)}}});
  }
  problem.rules.limits = *subtasks.front().cases.front().test.rules.limits;
  return subtasks;
}

struct PlaceByName {
  std::optional<int64_t> subtask;  ///< Without one, it is in the first, whose tests are summed.
  std::optional<int64_t> id;
};

/// Hydro's rules, in its order. They pass over a name without a number.
std::optional<PlaceByName> place_by_name(const std::string& name) {
  static const std::array kRules{
      boost::regex{R"([\w.-]*?(?:(?<subtask>\d*)[-_])?(?<id>\d+)\.(?:in|txt|in\.txt))", boost::regex::icase},
      boost::regex{R"(\D*\.in\d+)", boost::regex::icase},
      boost::regex{R"(\D*(?<subtask>\d+)[-_](?<id>\d+)\.in)", boost::regex::icase},
      boost::regex{R"((?<id>\d+)[-_].*\.in)", boost::regex::icase}};
  for (const boost::regex& rule : kRules)
    if (boost::smatch match; boost::regex_match(name, match, rule))
      return PlaceByName{parse_integer(match["subtask"].str()), parse_integer(match["id"].str())};
  return {};
}

/// Puts the files of the folder into the subtasks that their names give, adding those that are not listed.
void detect_cases(const Path& data, std::vector<HydroSubtask>& subtasks) {
  const bool listed = !subtasks.empty();
  std::vector<TestSource> tests = standard_tests(data);
  const auto has_place = [](const TestSource& test) { return place_by_name(test.input->filename()).has_value(); };
  if (std::ranges::any_of(tests, has_place)) std::erase_if(tests, std::not_fn(has_place));
  for (TestSource& test : tests) {
    const PlaceByName place = place_by_name(test.input->filename()).value_or(PlaceByName{});
    const int64_t id = place.subtask.value_or(1);
    auto subtask = std::ranges::find(subtasks, std::optional{id}, &HydroSubtask::id);
    if (subtask == subtasks.end())
      subtask = subtasks.insert(subtask, {.id = id, .scoring = place.subtask ? Scoring::Min : Scoring::Each});
    test.rules.limits = subtask->limits;
    subtask->cases.push_back({.id = place.id, .test = std::move(test)});
  }
  if (!listed && subtasks.size() == 1) subtasks.front().anonymous = subtasks.front().scoring == Scoring::Each;
}

std::vector<HydroSubtask> find_subtasks(const Yaml& config, const Path& ini, const Path& data, Problem& problem) {
  if (!ini.empty()) return read_ini_subtasks(ini, problem);
  const Limits& limits = problem.rules.limits;
  if (const Yaml* cases = config.find("cases"); cases && !cases->items().empty()) {
    if (config.find("subtasks"))
      problem.warn(data.string() + ": `subtasks` is ignored, as in Hydro, because there is `cases`");
    return {{.scoring = Scoring::Each, .cases = read_cases(*cases, data, limits), .anonymous = true}};
  }
  std::vector<HydroSubtask> subtasks;
  if (const Yaml* listed = config.find("subtasks"))
    for (const Yaml& item : listed->items()) subtasks.push_back(read_subtask(item, data, limits));
  if (std::ranges::all_of(subtasks, [](const HydroSubtask& subtask) { return subtask.cases.empty(); }))
    detect_cases(data, subtasks);
  return subtasks;
}

template <class Part>
void sort_by_id(std::vector<Part>& parts) {
  if (std::ranges::all_of(parts, [](const Part& part) { return part.id.has_value(); }))
    std::ranges::stable_sort(parts, {}, [](const Part& part) { return *part.id; });
}

/// Those without a score share what is left in whole points, and the later ones get the extra points.
template <class Part>
void share_points(double total, std::vector<Part>& parts) {
  auto open = std::ranges::count(parts, 0.0, &Part::score);
  for (const Part& part : parts) total -= part.score;
  for (Part& part : parts)
    if (part.score == 0) total -= part.score = std::floor(std::max(total, 0.0) / static_cast<double>(open--));
}

Group group_of_subtask(HydroSubtask subtask, size_t number, std::set<std::string>& names, Problem& problem) {
  Group group{.name = subtask.anonymous ? "" : std::to_string(subtask.id.value_or(static_cast<int64_t>(number))),
              .points = subtask.score,
              .scoring = subtask.scoring,
              .stops = subtask.scoring == Scoring::Min,
              .needs = subtask.needs};
  sort_by_id(subtask.cases);
  if (group.scoring == Scoring::Each) share_points(subtask.score, subtask.cases);
  const bool checked = problem.programs.contains(Duty::Checker) || problem.programs.contains(Duty::Interactor);
  double sum = 0;
  for (HydroCase& own : subtask.cases) {
    if (group.scoring != Scoring::Each && own.score == 0) own.score = subtask.score;
    if (group.scoring == Scoring::Min) own.score = std::min(own.score, subtask.score);
    group.points = std::max(group.points, group.scoring == Scoring::Each ? sum += own.score : own.score);
    group.members.push_back(
        {.points = own.score, .test = problem.tests.size(), .bounded = checked, .whole_points = checked});
    if (!names.insert(own.test.name).second) own.test.name.append("-").append(std::to_string(problem.tests.size() + 1));
    problem.tests.push_back(std::move(own.test));
  }
  return group;
}

}  // namespace

Limits hydro_limits(const Yaml& yaml, Limits limits) {
  if (const Yaml* time = yaml.find("time"))
    limits.time =
        parse_number(time->text()) ? Millis{time->integer(1, 600'000)} : time->duration(std::chrono::minutes{10});
  if (const Yaml* memory = yaml.find("memory"))
    limits.memory = parse_number(memory->text()) ? static_cast<Bytes>(memory->integer(4, 65536)) * kMiB
                                                 : memory->size(4 * kMiB, 64 * kGiB);
  return limits;
}

void read_hydro_subtasks(const Yaml& config, const Path& ini, const Path& data, Problem& problem) {
  std::vector<HydroSubtask> subtasks = find_subtasks(config, ini, data, problem);
  sort_by_id(subtasks);
  share_points(100, subtasks);
  Group& tree = problem.rules.scoring;
  std::set<std::string> names;
  for (HydroSubtask& subtask : subtasks) {
    const Group& group =
        tree.members.emplace_back(group_of_subtask(std::move(subtask), tree.members.size() + 1, names, problem));
    if (group.members.empty())
      throw InputError{
          fmt::format("{}: subtask {} has no tests; list its `cases`, or remove it", data.native(), group.name)};
    tree.points += group.points;
  }
  order_by_needs(tree, data);
}

}  // namespace judge
