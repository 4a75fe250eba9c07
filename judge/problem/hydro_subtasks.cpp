#include <fmt/core.h>

#include <boost/regex.hpp>
#include <cmath>

#include "judge/files/confinement.hpp"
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

constexpr auto kLeastHydroMegabytes = static_cast<int64_t>(kLeastMemory / kMiB);
constexpr auto kMostHydroMegabytes = static_cast<int64_t>(kMostLimits.memory / kMiB);

double stated_score(const Yaml& owner) {
  const Yaml* score = owner.find("score");
  return score ? score->number(0, kMostGroupPoints) : 0;
}

std::optional<int64_t> stated_id(const Yaml& owner) {
  constexpr int64_t kLargestId = 1'000'000'000;
  const Yaml* id = owner.find("id");
  if (!id) return {};
  return id->integer(0, kLargestId);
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
  static const std::map<std::string, Scoring> kScorings{
      {"min", Scoring::Min}, {"max", Scoring::Max}, {"sum", Scoring::Each}};
  const std::string type = text_under(yaml, "type", "min");
  if (!kScorings.contains(type)) yaml.fail("a subtask's `type` is min, max or sum");
  HydroSubtask subtask{.id = stated_id(yaml),
                       .score = stated_score(yaml),
                       .scoring = kScorings.at(type),
                       .limits = hydro_limits(yaml, limits)};
  subtask.needs = texts_under(yaml, "if");
  if (const Yaml* cases = yaml.find("cases")) subtask.cases = read_cases(*cases, data, *subtask.limits);
  return subtask;
}

/// The format comes from Vijos, which kept the files in Input/ and Output/, and on Windows.
Path ini_file_named(const Path& data, const std::string& folder, std::string_view name) {
  Confinement::check(data / name);
  if (fs::exists(data / name)) return data / name;
  std::vector<Path> files = entries_of(data);
  for (const Path& entry : entries_of(data))
    if (lower(entry.filename().native()) == folder) append(files, entries_of(entry));
  const auto found =
      std::ranges::find_if(files, [&](const Path& file) { return lower(file.filename().native()) == lower(name); });
  return found == files.end() ? data / name : *found;
}

/// From INPUT|OUTPUT|SECONDS|SCORE|KILOBYTES, where the last may be missing. Nothing if the line is not like that.
std::optional<HydroSubtask> subtask_of_ini_line(const std::string& line, const Path& data) {
  constexpr int64_t kUsualKilobytes = 256 * kKiB;
  constexpr double kLeastSeconds = 0.001;
  constexpr double kMostSeconds = std::chrono::duration<double>{kMostLimits.time}.count();
  std::array<std::string, 5> fields;
  const Strings written = split(line, '|');
  for (size_t i = 0; i < std::min(fields.size(), written.size()); ++i) fields[i] = trim(written[i]);
  const auto& [input_name, answer_name, seconds_text, score_text, kilobytes_text] = fields;

  const auto seconds = parse_number(seconds_text);
  if (!seconds || *seconds < kLeastSeconds || *seconds > kMostSeconds) return {};
  const auto score = parse_number(score_text);
  if (!score || *score < 0 || *score > kMostGroupPoints) return {};
  const int64_t megabytes = parse_integer(kilobytes_text).value_or(kUsualKilobytes) / 1024;
  if (megabytes < kLeastHydroMegabytes || megabytes > kMostHydroMegabytes) return {};

  const Path input = ini_file_named(data, "input", input_name);
  TestSource test{.name = input.stem(), .input = input, .answer = ini_file_named(data, "output", answer_name)};
  test.rules.limits = {.time = from_seconds(*seconds), .memory = static_cast<Bytes>(megabytes) * kMiB};
  return HydroSubtask{.score = std::floor(*score), .cases = {{.test = std::move(test)}}};
}

/// The file has the number of tests, and then a line for each. Each test is a subtask.
std::vector<HydroSubtask> read_ini_subtasks(const Path& file, Problem& problem) {
  const Strings lines = lines_of(trim(read_own_text(file, kMiB, problem)));
  const auto announced = lines.empty() ? std::nullopt : parse_integer(trim(lines.front()));
  if (!announced || *announced < 1 || *announced >= std::ssize(lines))
    throw InputError{file.string() + ":1: this must be the number of tests, each of which has a line below it"};
  const auto count = static_cast<size_t>(*announced);
  if (lines.size() > count + 1)
    problem.warn(fmt::format("{} announces {}; what follows them is ignored", file.native(), counted(count, "test")));

  std::vector<HydroSubtask> subtasks;
  subtasks.reserve(count);
  for (size_t i = 1; i <= count; ++i) {
    auto subtask = subtask_of_ini_line(lines[i], file.parent_path());
    if (!subtask)
      throw InputError{
          fmt::format("{}:{}: write a test like `1.in|1.out|1|10|262144`: its files, seconds, score and kilobytes",
                      file.native(), i + 1)};
    subtasks.push_back(std::move(*subtask));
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
      return PlaceByName{.subtask = parse_integer(match["subtask"].str()), .id = parse_integer(match["id"].str())};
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
  auto unscored = std::ranges::count(parts, 0.0, &Part::score);
  double left = total;
  for (const Part& part : parts) left -= part.score;
  for (Part& part : parts) {
    if (part.score != 0) continue;
    part.score = std::floor(std::max(left, 0.0) / static_cast<double>(unscored));
    left -= part.score;
    --unscored;
  }
}

/// Gives each case the score that it earns by passing.
void settle_case_scores(HydroSubtask& subtask) {
  if (subtask.scoring == Scoring::Each) {
    share_points(subtask.score, subtask.cases);
    return;
  }
  for (HydroCase& own : subtask.cases) {
    if (own.score == 0) own.score = subtask.score;
    if (subtask.scoring == Scoring::Min) own.score = std::min(own.score, subtask.score);
  }
}

/// Its cases can be worth more than its own score.
double most_points_of(const HydroSubtask& subtask) {
  double of_cases = 0;
  for (const HydroCase& own : subtask.cases)
    of_cases = subtask.scoring == Scoring::Each ? of_cases + own.score : std::max(of_cases, own.score);
  return std::max(subtask.score, of_cases);
}

/// Adds its tests to the problem. `names` are those that tests have so far.
Group group_of_subtask(HydroSubtask subtask, size_t number, std::set<std::string>& names, Problem& problem) {
  sort_by_id(subtask.cases);
  settle_case_scores(subtask);
  Group group{.points = most_points_of(subtask),
              .scoring = subtask.scoring,
              .stops = subtask.scoring == Scoring::Min,
              .needs = subtask.needs};
  if (!subtask.anonymous) group.name = std::to_string(subtask.id.value_or(static_cast<int64_t>(number)));
  const bool checked = problem.has_checker_or_interactor();
  for (HydroCase& own : subtask.cases) {
    const size_t index = problem.tests.size();
    group.members.push_back({.points = own.score, .test = index, .bounded = checked, .whole_points = checked});
    if (names.contains(own.test.name))
      own.test.name += "-" + std::to_string(index + 1);
    else
      names.insert(own.test.name);
    problem.tests.push_back(std::move(own.test));
  }
  return group;
}

}  // namespace

Limits hydro_limits(const Yaml& yaml, Limits limits) {
  if (const Yaml* time = yaml.find("time")) {
    if (parse_number(time->text()))
      limits.time = Millis{time->integer(1, kMostLimits.time.count())};
    else
      limits.time = time->duration(kMostLimits.time);
  }
  if (const Yaml* memory = yaml.find("memory")) {
    if (parse_number(memory->text()))
      limits.memory = static_cast<Bytes>(memory->integer(kLeastHydroMegabytes, kMostHydroMegabytes)) * kMiB;
    else
      limits.memory = memory->size(kLeastMemory, kMostLimits.memory);
  }
  return limits;
}

void read_hydro_subtasks(const Yaml& config, const Path& ini, const Path& data, Problem& problem) {
  std::vector<HydroSubtask> subtasks = find_subtasks(config, ini, data, problem);
  sort_by_id(subtasks);
  share_points(kUsualFullScore, subtasks);
  Group& tree = problem.rules.scoring;
  std::set<std::string> names;
  for (HydroSubtask& subtask : subtasks) {
    Group group = group_of_subtask(std::move(subtask), tree.members.size() + 1, names, problem);
    if (group.members.empty())
      throw InputError{
          fmt::format("{}: subtask {} has no tests; list its `cases`, or remove it", data.native(), group.name)};
    tree.points += group.points;
    tree.members.push_back(std::move(group));
  }
  order_by_needs(tree, data);
}

}  // namespace judge
