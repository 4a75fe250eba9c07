// How the folders of an ICPC package's data/ score: by the legacy rules, or by those of 2025-09.
#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "judge/model/errors.hpp"
#include "judge/problem/icpc.hpp"
#include "judge/problem/native.hpp"
#include "judge/problem/output_only.hpp"

namespace judge {
namespace {

constexpr double kUnbounded = std::numeric_limits<double>::infinity();

/// The keys of all settings files, by the rules that they belong to.
struct SettingsSurvey {
  struct Use {
    Path file;
    std::string key;
  };
  std::vector<Use> legacy, current;
  bool changes_verdict_rules = false;  ///< With some setting, the first failure does not decide the verdict.
};

bool is_unusual_verdict_rule(const Yaml& setting) {
  static const Strings kKeys = words_of("on_reject grading grader_flags");
  static const Strings kUnusual = words_of("continue custom always_accept accept_if_any_accepted ignore_sample");
  const auto is_unusual = [](const std::string& word) { return contains(kUnusual, word); };
  return contains(kKeys, setting.key()) && std::ranges::any_of(setting.words(), is_unusual);
}

void survey_file(const Path& file, SettingsSurvey& survey, Problem& problem) {
  static const Strings kLegacy = words_of("on_reject grading grader_flags accept_score reject_score range");
  static const Strings kCurrent = words_of("max_score score_aggregation require_pass scoring");
  static const Strings kOthers = words_of(
      "args input_validator_flags input_validator_args output_validator_flags output_validator_args full_feedback "
      "static_validator_args input_visualizer_args output_visualizer_args hint description");
  const Yaml yaml = Yaml::load(file);
  for (const Yaml& entry : yaml.entries()) {
    const std::string& key = entry.key();
    const bool has_value = yaml.find(key) != nullptr;
    if (!has_value || contains(kOthers, key)) continue;
    if (key == "static_validation_score") refuse_feature(file, "static validation");
    if (contains(kLegacy, key))
      survey.legacy.push_back({file, key});
    else if (contains(kCurrent, key))
      survey.current.push_back({file, key});
    else
      problem.warn(fmt::format("{}: the format has no key `{}`, so it is ignored", file.native(), key));
    if (is_unusual_verdict_rule(entry)) survey.changes_verdict_rules = true;
  }
}

SettingsSurvey survey_settings(const Path& data, const IcpcSettings& settings, Problem& problem) {
  std::vector<Path> files = entries_of(data);
  for (const char* folder : {"sample", "secret"}) append(files, files_below(data / folder));
  SettingsSurvey survey;
  for (const Path& file : files) {
    const bool of_group = file.filename() == "testdata.yaml" || file.filename() == "test_group.yaml";
    if (of_group || (!settings.legacy() && file.extension() == ".yaml")) survey_file(file, survey, problem);
  }
  return survey;
}

void warn_of_keys(const std::vector<SettingsSurvey::Use>& uses, const std::string& reason, Problem& problem) {
  if (!uses.empty())
    problem.warn(
        fmt::format("{}: `{}` and its like are ignored, as {}", uses.front().file.native(), uses.front().key, reason));
}

double aggregate(Scoring scoring, const std::vector<double>& scores) {
  if (scores.empty()) return 0;
  if (scoring == Scoring::Min) return std::ranges::min(scores);
  if (scoring == Scoring::Max) return std::ranges::max(scores);
  const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
  return scoring == Scoring::Average ? sum / static_cast<double>(scores.size()) : sum;
}

/// The most that a group earns when it stops at a member: those before it earn their `ceilings`, and that one what it
/// can while `failing`. The average or the minimum of those few can be more than that of all.
double best_when_stopped(Scoring scoring, const std::vector<double>& ceilings, const std::vector<double>& failing) {
  const Scoring running = scoring == Scoring::Average ? Scoring::Each : scoring;
  double best = 0;
  double before = 0;
  for (size_t i = 0; i < ceilings.size(); ++i) {
    const auto with_those_before = [&](double last) { return i == 0 ? last : aggregate(running, {before, last}); };
    double when_stopped_here = with_those_before(failing[i]);
    if (scoring == Scoring::Average) when_stopped_here /= static_cast<double>(i + 1);
    best = std::max(best, when_stopped_here);
    before = with_those_before(ceilings[i]);
  }
  return best;
}

/// The value of a key that has only two.
std::string usual_or_other(const GroupSettings& own, const std::string& key, const std::string& usual,
                           const std::string& other) {
  std::string value = own.text(key, usual);
  if (value != usual && value != other)
    own.find(key)->fail(fmt::format("`{}` is {} or {}, not `{}`", key, usual, other, value));
  return value;
}

double top_of_range(const GroupSettings& own) {
  const Yaml* range = own.find("range");
  if (!range) return kUnbounded;
  const Strings ends = range->words();
  const std::string top_text = ends.size() == 2 ? ends.back() : "";
  if (contains(words_of("inf +inf .inf +.inf"), lower(top_text))) return kUnbounded;
  const auto top = parse_number(top_text);
  if (!top) range->fail("`range` takes two numbers, like `0 100`");
  return *top;
}

class LegacyGroups {
 public:
  LegacyGroups(const Path& data, const IcpcSettings& settings, Problem& problem)
      : data_{data}, settings_{settings}, problem_{problem}, tests_{data, settings, problem} {}

  Group read() && {
    Node root = read_folder(data_, GroupSettings{});
    if (!settings_.scoring)
      return {.points = kUsualFullScore, .scoring = Scoring::All, .members = {std::move(root.group)}};
    if (std::isinf(root.ceiling))
      throw InputError{
          data_.string() +
          ": an unbounded score is not supported; state the full one in testdata.yaml, like `range: 0 100`"};
    return std::move(root.group);
  }

 private:
  struct Node {
    Group group;
    double ceiling = 0;             ///< The most that it can earn.
    double failing = 0;             ///< The most that it can earn without passing.
    std::optional<double> perfect;  ///< What passing every test earns, unless a program decides that.
  };

  Node read_test(const Path& input, const GroupSettings& own) {
    const double points = settings_.scoring ? own.number("accept_score", 1) : 0;
    Node node{
        .group = {.points = points, .test = tests_.add(input, own), .reject_points = own.number("reject_score", 0)}};
    const Scores scores = problem_.rules.protocol.scores;
    node.ceiling = scores == Scores::Required ? kUnbounded : std::max(points, node.group.reject_points);
    node.failing = node.group.reject_points;
    if (!settings_.custom_validator || scores == Scores::None) node.perfect = points;
    return node;
  }

  void apply_grader_flags(const Strings& flags, const Path& folder, Group& group) {
    static const std::map<std::string, Scoring> kScorings{
        {"sum", Scoring::Each}, {"avg", Scoring::Average}, {"min", Scoring::Min}, {"max", Scoring::Max}};
    static const std::map<std::string, VerdictRule> kVerdicts{{"worst_error", VerdictRule::Worst},
                                                              {"no_errors", VerdictRule::Worst},
                                                              {"first_error", VerdictRule::First},
                                                              {"always_accept", VerdictRule::AlwaysAccept}};
    const bool custom = group.scoring == Scoring::Grader;
    group.verdict = VerdictRule::Worst;
    for (const std::string& flag : flags) {
      if (kScorings.contains(flag) && !custom)
        group.scoring = kScorings.at(flag);
      else if (kVerdicts.contains(flag))
        group.verdict = kVerdicts.at(flag);
      else if (flag == "accept_if_any_accepted")
        group.accept_if_any = true;
      else if (flag != "ignore_sample" && !custom)
        warn_once_of_flag(flag, folder);
    }
    if (custom) group.grader_arguments = flags;
  }

  /// Each folder below inherits the flag.
  void warn_once_of_flag(const std::string& flag, const Path& folder) {
    if (unknown_flags_.contains(flag)) return;
    unknown_flags_.insert(flag);
    problem_.warn(fmt::format("{}: the default grader has no flag `{}`, so it is ignored", folder.native(), flag));
  }

  /// Unless it `counts`, the folder is run but adds nothing to its parent's score.
  Node read_folder(const Path& folder, const GroupSettings& above, bool counts = true) {
    const GroupSettings own = above.with_folder(folder);
    const Strings flags = own.words("grader_flags");
    const bool custom = usual_or_other(own, "grading", "default", "custom") == "custom";
    Group group{.scoring = custom ? Scoring::Grader : Scoring::Each,
                .stops = usual_or_other(own, "on_reject", "break", "continue") == "break",
                .counts = counts};
    apply_grader_flags(flags, folder, group);

    std::vector<double> ceilings;
    std::vector<double> failing;
    std::vector<double> perfects;
    for (const Path& child : tests_.children_of(folder)) {
      const bool ignored = child == data_ / "sample" && contains(flags, "ignore_sample") && !custom;
      Node member = fs::is_directory(child) ? read_folder(child, own, !ignored) : read_test(child, own);
      if (!member.group.test && member.group.members.empty()) continue;  // It would pass, and score 0.
      if (!ignored) {
        ceilings.push_back(member.ceiling);
        failing.push_back(member.failing);
        if (member.perfect) perfects.push_back(*member.perfect);
      }
      group.members.push_back(std::move(member.group));
    }
    Node node{.group = std::move(group), .ceiling = top_of_range(own), .failing = top_of_range(own)};
    node.group.bounded = settings_.scoring && counts && !std::isinf(node.ceiling);
    if (!custom && perfects.size() == ceilings.size()) node.perfect = aggregate(node.group.scoring, perfects);
    if (!custom) derive_ceilings(ceilings, failing, node);
    if (settings_.scoring) state_maximum(folder, node);
    return node;
  }

  static void derive_ceilings(const std::vector<double>& ceilings, const std::vector<double>& failing, Node& node) {
    const double of_all = aggregate(node.group.scoring, ceilings);
    const double failed = node.group.stops ? best_when_stopped(node.group.scoring, ceilings, failing) : of_all;
    if (std::isinf(node.ceiling)) node.ceiling = std::max(of_all, failed);
    node.failing = std::min(node.ceiling, failed);
  }

  void state_maximum(const Path& folder, Node& node) {
    // problemtools complains of a score outside `range`, and gives it all the same.
    if (node.perfect && *node.perfect > node.ceiling + kPointsTolerance) {
      if (folder == data_)
        problem_.warn(
            fmt::format("{}: passing every test scores {}, which is beyond `range`, and is taken as the full score; "
                        "correct `range` or `accept_score`, which is 1 for a sample too unless it is set",
                        folder.native(), format_score(*node.perfect)));
      node.ceiling = *node.perfect;
      node.group.bounded = false;
    }
    const bool finite = !std::isinf(node.ceiling);
    if (finite) node.group.points = node.ceiling;
    // A group with a name is reported, with its maximum.
    if (folder != data_ && (finite || !node.group.counts)) node.group.name = folder.lexically_relative(data_);
  }

  Path data_;
  const IcpcSettings& settings_;
  Problem& problem_;
  IcpcTests tests_;
  std::set<std::string> unknown_flags_;
};

class CurrentGroups {
 public:
  CurrentGroups(const Path& data, const IcpcSettings& settings, Problem& problem)
      : data_{data}, settings_{settings}, tests_{data, settings, problem} {}

  Group read(const SettingsSurvey& survey) && {
    const GroupSettings top = GroupSettings{}.with_folder(data_);
    Group samples = group_of_tests("sample", 0, Scoring::Each, tests_.add_all(data_ / "sample", top));
    samples.counts = false;
    Group secret = read_secret(data_ / "secret", top);
    for (const auto& [file, key] : survey.current) {
      if (key == "scoring") refuse_feature(file, "the draft's `scoring` key");
      const bool of_group = file.stem() == "test_group" || file.stem() == "testdata";
      if (!of_group || !group_folders_.contains(file.parent_path()))
        refuse_feature(file, fmt::format("`{}` outside data/secret and the groups directly in it", key));
    }
    return {.points = secret.points, .members = {std::move(samples), std::move(secret)}};
  }

 private:
  static bool is_group(const Path& path) {
    return fs::exists(path / "test_group.yaml") || GroupSettings{}.with_folder(path).find("max_score");
  }

  Group group_without_members(const Path& folder, const std::string& usual_aggregation, const std::string& usual_max) {
    static const std::map<std::string, Scoring> kScorings{
        {"pass-fail", Scoring::All}, {"sum", Scoring::Each}, {"min", Scoring::Min}};
    group_folders_.insert(folder);
    const GroupSettings own = GroupSettings{}.with_folder(folder);
    if (own.find("scoring")) refuse_feature(folder, "the draft's `scoring` key");
    const std::string aggregation = own.text("score_aggregation", usual_aggregation);
    if (!kScorings.contains(aggregation)) refuse_feature(folder, "`score_aggregation: " + aggregation + "`");
    if (own.text("max_score", usual_max) == "unbounded") refuse_feature(folder, "an unbounded score (no `max_score`)");
    const Yaml* max_score = own.find("max_score");
    return {.name = folder.lexically_relative(data_),
            .points = max_score ? max_score->number(0, kLargestIcpcScore) : kUsualFullScore,
            .scoring = kScorings.at(aggregation),
            .needs = own.words("require_pass")};
  }

  Group with_tests(Group group, const Path& folder, const GroupSettings& above) {
    const std::vector<size_t> tests = tests_.add_all(folder, above);
    if (tests.empty()) throw InputError{folder.string() + " has no tests; add some, or remove it"};
    const double share =
        group.scoring == Scoring::Each ? group.points / static_cast<double>(tests.size()) : group.points;
    const bool unscored = group.scoring == Scoring::All && settings_.custom_validator;
    for (const size_t test : tests)
      group.members.push_back({.points = share, .test = test, .bounded = true, .unscored = unscored});
    return group;
  }

  Group read_secret(const Path& folder, const GroupSettings& above) {
    Group secret = group_without_members(folder, "sum", "100");
    const std::vector<Path> children = tests_.children_of(folder);
    if (std::ranges::none_of(children, is_group)) return with_tests(std::move(secret), folder, above);

    std::vector<double> points;
    points.reserve(children.size());
    for (const Path& child : children) {
      if (!is_group(child))
        throw InputError{child.string() +
                         " is in no group, and would not count; put it in one, or give its folder a test_group.yaml"};
      Group group = group_without_members(child, "pass-fail", "unbounded");
      points.push_back(group.points);
      secret.members.push_back(with_tests(std::move(group), child, above.with_folder(folder)));
    }
    const double best = aggregate(secret.scoring, points);
    if (secret.scoring != Scoring::All && best > secret.points + kPointsTolerance)
      throw InputError{fmt::format("{}: its groups can score {}, which is beyond its `max_score` of {}",
                                   folder.native(), format_score(best), format_score(secret.points))};
    return secret;
  }

  Path data_;
  const IcpcSettings& settings_;
  IcpcTests tests_;
  std::set<Path> group_folders_;
};

Group icpc_tree(const Path& data, const IcpcSettings& settings, Problem& problem) {
  const SettingsSurvey survey = survey_settings(data, settings, problem);
  if (!settings.scoring) {
    warn_of_keys(survey.current, "problem.yaml does not say `type: scoring`", problem);
    if (survey.changes_verdict_rules) return LegacyGroups{data, settings, problem}.read();
    return tree_without_groups(Scoring::All, IcpcTests{data, settings, problem}.add_all(data, GroupSettings{}));
  }
  // Drafts of the newer format kept the older groups.
  const bool has_only_legacy_keys = !survey.legacy.empty() && survey.current.empty();
  if (!settings.legacy() && !has_only_legacy_keys) {
    warn_of_keys(survey.legacy, "they belong to the legacy format", problem);
    return CurrentGroups{data, settings, problem}.read(survey);
  }
  if (survey.legacy.empty() && !survey.current.empty())
    refuse_feature(survey.current.front().file,
                   "`" + survey.current.front().key + "` without `problem_format_version: 2025-09` in problem.yaml");
  warn_of_keys(survey.current, "the package has the legacy format", problem);
  return LegacyGroups{data, settings, problem}.read();
}

/// Of a problem that is `submit-answer`.
Group tree_for_answers(Group tree, const IcpcSettings& settings, const std::vector<TestSource>& tests) {
  if (!settings.scoring) return group_for_each_test(tests);
  fit_groups_to_output_only(tree, tests);
  split_plain_sum(tree, tests);
  return tree;
}

}  // namespace

void read_icpc_groups(const Path& data, const IcpcSettings& settings, Problem& problem) {
  problem.rules.scoring = icpc_tree(data, settings, problem);
  require_earlier_needs(problem.rules.scoring, data);
  if (settings.submit_answer) problem.rules.scoring = tree_for_answers(problem.rules.scoring, settings, problem.tests);
  const auto is_secret = [](const TestSource& test) {
    return !test.sample ||
           std::ranges::any_of(test.aliases, [](const auto& alias) { return alias.name.starts_with("secret/"); });
  };
  if (problem.tests.empty() || std::ranges::any_of(problem.tests, is_secret)) return;
  if (settings.scoring) throw InputError{(data / "secret").string() + " has no tests, so there is nothing to score"};
  problem.warn((data / "secret").string() + " has no tests, so solutions are judged on the samples alone");
}

}  // namespace judge
