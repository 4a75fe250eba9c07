// An ICPC package's submissions/: what its folders expect, and what submissions.yaml adds.
#include <fmt/core.h>
#include <fnmatch.h>

#include <boost/regex.hpp>
#include <queue>

#include "judge/files/confinement.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/icpc.hpp"

namespace judge {
namespace {

using enum Verdict;

/// The results that DOMjudge's `@EXPECTED_RESULTS@:` lists near the start of a source, spelt like folders.
Strings tagged_results(const Path& path) {
  static const boost::regex kTag{R"(@EXPECTED_RESULTS@:([\w, -]+))"};
  if (!fs::is_regular_file(path)) return {};
  const std::string start = read_all(Fd::open(path, O_RDONLY), 4 * kKiB);
  boost::smatch match;
  if (!boost::regex_search(start, match, kTag)) return {};
  return words_of(lower(replace_all(replace_all(match[1], "-", "_"), ",", " ")));
}

Example example_in_folder(const Path& path, const Path& submissions) {
  static const std::map<std::string, std::vector<Verdict>> kVerdicts{{"accepted", {AC}},
                                                                     {"correct", {AC}},
                                                                     {"partially_accepted", {AC}},
                                                                     {"wrong_answer", {WA, PE}},
                                                                     {"no_output", {WA}},
                                                                     {"time_limit_exceeded", {TLE}},
                                                                     {"timelimit", {TLE}},
                                                                     {"run_time_error", {RE, MLE}},
                                                                     {"run_error", {RE, MLE}},
                                                                     {"output_limit", {OLE}},
                                                                     {"compiler_error", {CE}},
                                                                     {"rejected", {WA, PE, TLE, RE, MLE, OLE}},
                                                                     {"brute_force", {TLE, RE, MLE}}};
  Example example{.name = path.lexically_relative(submissions), .files = source_files(path)};
  const std::string folder = path.parent_path().filename();
  const Strings expected = kVerdicts.contains(folder) ? Strings{folder} : tagged_results(path);
  for (const std::string& name : expected)
    if (kVerdicts.contains(name)) append(example.verdicts, kVerdicts.at(name));
  if (folder == "accepted") example.score = ExpectedScore::Full;
  if (folder == "partially_accepted") example.score = ExpectedScore::Partial;
  if (asks_for_python2(path)) example.language = "python2";
  return example;
}

/// A pattern of submissions.yaml: `*` within one part of a path, and `{a,b}`.
class SubmissionsGlob {
 public:
  explicit SubmissionsGlob(const Yaml& entry) {
    constexpr size_t kMostAlternatives = 1000;
    if (has(entry.key(), "**") || has(entry.key(), "["))
      entry.fail("the format's patterns have `*` and `{a,b}`, and neither `**` nor `[...]`");
    std::queue<std::string> unexpanded;
    unexpanded.push(entry.key());
    while (!unexpanded.empty()) {
      std::string pattern = std::move(unexpanded.front());
      unexpanded.pop();
      const size_t close = pattern.find('}');
      const size_t open = pattern.rfind('{', close);
      if (open == std::string::npos && close == std::string::npos) {
        if (pattern.ends_with('/')) pattern.pop_back();
        patterns_.push_back(std::move(pattern));
        continue;
      }
      if (open == std::string::npos || close == std::string::npos) entry.fail("the braces of this pattern do not pair");
      for (const std::string& choice : split(pattern.substr(open + 1, close - open - 1), ','))
        unexpanded.push(std::string{pattern}.replace(open, close - open + 1, choice));
      if (patterns_.size() + unexpanded.size() > kMostAlternatives)
        entry.fail("a pattern can have " + counted(kMostAlternatives, "alternative"));
    }
  }

  [[nodiscard]] bool names(const std::string& path) const { return fits(path, 0); }
  /// Whether it names the path, or a folder above it.
  [[nodiscard]] bool covers(const std::string& path) const { return fits(path, FNM_LEADING_DIR); }

 private:
  [[nodiscard]] bool fits(const std::string& path, int flags) const {
    return std::ranges::any_of(patterns_, [&](const std::string& pattern) {
      return ::fnmatch(pattern.c_str(), path.c_str(), flags | FNM_PATHNAME | FNM_NOESCAPE) == 0;
    });
  }

  Strings patterns_;
};

/// The format has four verdicts, and counts going past any limit but time as a crash.
std::vector<Verdict> format_verdicts(const Strings& names) {
  static const std::map<std::string, std::vector<Verdict>> kVerdicts{
      {"AC", {AC}}, {"WA", {WA}}, {"TLE", {TLE}}, {"RTE", {RE, MLE, OLE}}};
  std::vector<Verdict> verdicts;
  for (const std::string& name : names) append(verdicts, kVerdicts.at(name));
  return verdicts;
}

std::vector<Verdict> read_format_verdicts(const Yaml& yaml) {
  const Strings names = yaml.words();
  for (const std::string& name : names)
    if (!contains(words_of("AC WA TLE RTE"), name))
      yaml.fail(fmt::format("`{}` takes AC, WA, TLE and RTE, not `{}`", yaml.key(), name));
  if (names.empty()) yaml.fail("`" + yaml.key() + "` needs at least one verdict");
  return format_verdicts(names);
}

/// What the format expects of the submissions in a folder. No verdicts means no demand.
struct FolderVerdicts {
  std::string_view permitted, permitted_in_legacy, required;
};

const std::map<std::string, FolderVerdicts>& standard_folders() {
  static const std::map<std::string, FolderVerdicts> kFolders{
      {"accepted", {.permitted = "AC", .permitted_in_legacy = "AC"}},
      {"rejected", {.required = "WA TLE RTE"}},
      {"wrong_answer", {.permitted = "AC WA", .permitted_in_legacy = "AC WA", .required = "WA"}},
      {"time_limit_exceeded", {.permitted = "AC TLE", .permitted_in_legacy = "AC WA TLE", .required = "TLE"}},
      {"run_time_error", {.permitted = "AC RTE", .required = "RTE"}},
      {"brute_force", {.permitted = "AC TLE RTE", .permitted_in_legacy = "AC TLE RTE", .required = "TLE RTE"}}};
  return kFolders;
}

std::optional<Requirement> folder_requirement(const std::string& folder, bool legacy) {
  if (!standard_folders().contains(folder)) return {};
  const FolderVerdicts& usual = standard_folders().at(folder);
  return Requirement{.origin = "the folder " + folder,
                     .permitted = format_verdicts(words_of(legacy ? usual.permitted_in_legacy : usual.permitted)),
                     .required = format_verdicts(words_of(usual.required))};
}

Requirement::Range read_score_range(const Yaml& yaml) {
  const std::vector<Yaml> ends = yaml.items();
  if (ends.empty() || ends.size() > 2) yaml.fail("`score` is a number, or a range like [20, 40]");
  const double least = ends.front().number(-kLargestIcpcScore, kLargestIcpcScore);
  return {.least = least, .most = ends.back().number(least, kLargestIcpcScore)};
}

TimeBound implied_bound(const Requirement& requirement) {
  if (!requirement.permitted.empty() && !contains(requirement.permitted, TLE)) return TimeBound::Lower;
  return requirement.required == std::vector{TLE} ? TimeBound::Upper : TimeBound::None;
}

bool demands_anything(const Requirement& requirement) {
  return !requirement.permitted.empty() || !requirement.required.empty() || requirement.score.has_value() ||
         !requirement.message.empty();
}

/// Adds `requirement` to `all`, as the keys of `yaml` change it. `use_for_time_limit` can add a second one.
void add_requirements(const Yaml& yaml, Requirement requirement, std::vector<Requirement>& all) {
  if (const Yaml* permitted = yaml.find("permitted")) requirement.permitted = read_format_verdicts(*permitted);
  if (const Yaml* required = yaml.find("required")) requirement.required = read_format_verdicts(*required);
  if (const Yaml* score = yaml.find("score")) requirement.score = read_score_range(*score);
  if (const Yaml* message = yaml.find("message")) requirement.message = message->text();
  requirement.bound = implied_bound(requirement);

  Requirement timed{.origin = requirement.origin, .tests = requirement.tests};
  const Yaml* use = yaml.find("use_for_time_limit");
  if (use && use->text() == "lower")
    timed.permitted = format_verdicts({"AC", "WA", "RTE"});
  else if (use && use->text() == "upper")
    timed.required = {TLE};
  else if (use && !use->flag())
    requirement.bound = TimeBound::None;
  timed.bound = implied_bound(timed);
  if (timed.bound != TimeBound::None) all.push_back(std::move(timed));
  if (demands_anything(requirement)) all.push_back(std::move(requirement));
}

void add_group_names(const Group& group, Strings& names) {
  if (!group.name.empty()) names.push_back(group.name);
  for (const Group& member : group.members) add_group_names(member, names);
}

class SubmissionsReader {
 public:
  SubmissionsReader(Path submissions, const IcpcSettings& settings, const Problem& problem)
      : submissions_{std::move(submissions)}, file_{submissions_ / "submissions.yaml"}, version_{settings.version} {
    for (size_t i = 0; i < problem.tests.size(); ++i) {
      all_tests_.push_back(i);
      tests_by_name_[problem.tests[i].name] = i;
      for (const TestSource::Alias& alias : problem.tests[i].aliases) tests_by_name_[alias.name] = i;
    }
    add_group_names(problem.rules.scoring, groups_);
  }

  std::vector<Example> operator()() const {
    std::vector<Example> examples;
    for (const Path& folder : entries_of(submissions_))
      for (const Path& path : entries_of(folder)) examples.push_back(example_in_folder(path, submissions_));
    // The tools of the earlier versions check only the overall verdict against the folder, not each test's.
    if (version_ != IcpcSettings::Version::Final && !fs::exists(file_)) return examples;

    const Yaml yaml = fs::exists(file_) ? Yaml::load(file_) : Yaml::parse("", file_);
    for (Example& example : examples) add_rules_of_folder(yaml, example);
    std::vector<Example> missing;
    for (const Yaml& entry : yaml.entries()) {
      const SubmissionsGlob glob{entry};
      const bool is_folder = standard_folders().contains(entry.key());
      bool used = is_folder;
      for (Example& example : examples) {
        if (!glob.covers(example.name)) continue;
        used = true;
        if (!is_folder)
          add_requirements(entry, {.origin = origin_of(entry), .tests = all_tests_}, example.requirements);
        add_other_keys(entry, example);
      }
      // It has no files, so it is reported as one that was not judged.
      const bool names_folder =
          stays_within(submissions_, submissions_ / entry.key()) && fs::is_directory(submissions_ / entry.key());
      if (!used && !has(entry.key(), "*") && !names_folder) missing.push_back({.name = entry.key()});
    }
    append(examples, missing);
    return examples;
  }

 private:
  static std::string origin_of(const Yaml& entry) { return "`" + entry.key() + "` in submissions.yaml"; }

  /// The bare name of a folder changes its defaults, key by key; any other pattern adds to them.
  void add_rules_of_folder(const Yaml& yaml, Example& example) const {
    const std::string folder = Path{example.name}.parent_path();
    const bool legacy = version_ == IcpcSettings::Version::Legacy;
    std::optional<Requirement> usual = folder_requirement(folder, legacy);
    if (folder == "partially_accepted" && !legacy) example.verdicts = {AC, WA, TLE, RE, MLE, OLE};
    if (!usual) return;
    usual->tests = all_tests_;
    const Yaml* changes = yaml.find(folder);
    if (!legacy || changes) example.score = ExpectedScore::Any;
    if (!changes) {
      add_requirements(Yaml{}, std::move(*usual), example.requirements);
      return;
    }
    usual->origin = origin_of(*changes);
    add_requirements(*changes, std::move(*usual), example.requirements);
    const Requirement& whole = example.requirements.back();
    example.verdicts = whole.required.empty() ? whole.permitted : whole.required;
  }

  void add_other_keys(const Yaml& rule, Example& example) const {
    static const Strings kOfTests = words_of("permitted required score message use_for_time_limit");
    Strings known = words_of("language entrypoint authors model_solution");
    append(known, kOfTests);
    if (const Yaml* language = rule.find("language")) example.language = icpc_language(language->text());
    if (const Yaml* entrypoint = rule.find("entrypoint")) example.entrypoint = entrypoint->text();
    for (const Yaml& entry : rule.entries()) {
      if (contains(known, entry.key())) continue;
      if (!entry.is_map()) entry.fail(fmt::format("unknown key `{}`; {}", entry.key(), suggest(entry.key(), known)));
      entry.allow_keys(kOfTests);
      add_requirements(entry, scope_of(entry, rule), example.requirements);
    }
  }

  /// A requirement on the tests and groups that the key of `entry` names, with no demands yet.
  [[nodiscard]] Requirement scope_of(const Yaml& entry, const Yaml& rule) const {
    const SubmissionsGlob glob{entry};
    std::set<size_t> tests;
    for (const auto& [name, index] : tests_by_name_)
      if (glob.covers(name)) tests.insert(index);
    if (tests.empty() && entry.key() != "sample")
      entry.fail("`" + entry.key() + "` names no test or group; write its path within data/, like secret/group1");
    Requirement scope{.origin = "`" + entry.key() + "` under " + origin_of(rule),
                      .tests = {tests.begin(), tests.end()}};
    std::ranges::copy_if(groups_, std::back_inserter(scope.groups),
                         [&](const std::string& name) { return glob.names(name); });
    if (entry.find("score") && scope.groups.empty())
      entry.fail("`" + entry.key() + "` names no group that has a score; remove its `score`");
    return scope;
  }

  Path submissions_, file_;
  IcpcSettings::Version version_;
  std::vector<size_t> all_tests_;
  std::map<std::string, size_t> tests_by_name_;
  Strings groups_;
};

}  // namespace

void read_icpc_examples(const Path& submissions, const IcpcSettings& settings, Problem& problem) {
  problem.examples = SubmissionsReader{submissions, settings, problem};
  if (const Path file = submissions / "submissions.yaml"; problem.inferred_time && fs::exists(file))
    problem.inferred_time->rules = file;
}

}  // namespace judge
