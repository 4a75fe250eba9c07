// An ICPC package's data/: its tests, and the groups that its folders form.
#include "judge/model/errors.hpp"
#include "judge/problem/formats.hpp"
#include "judge/problem/native.hpp"

namespace judge {
namespace {

/// Each key is inherited by itself from the closest folder that sets it.
class Inherited {
 public:
  [[nodiscard]] Inherited with(const Path& file) const {
    Inherited more = *this;
    if (!fs::exists(file)) return more;
    const Yaml yaml = Yaml::load(file);
    for (const Yaml& entry : yaml.entries())
      if (yaml.find(entry.key())) more.values_.insert_or_assign(entry.key(), entry);
    return more;
  }
  [[nodiscard]] Inherited with_folder(const Path& folder) const {
    return with(folder / "testdata.yaml").with(folder / "test_group.yaml");
  }

  [[nodiscard]] const Yaml* find(const std::string& key) const {
    return values_.contains(key) ? &values_.at(key) : nullptr;
  }
  [[nodiscard]] Strings words(const std::string& key) const {
    return find(key) && !find(key)->is_map() ? find(key)->words() : Strings{};
  }
  [[nodiscard]] std::string text(const std::string& key, const std::string& otherwise) const {
    return find(key) ? find(key)->text() : otherwise;
  }
  [[nodiscard]] double number(const std::string& key, double otherwise) const {
    return find(key) ? find(key)->number(-1e15, 1e15) : otherwise;
  }

 private:
  std::map<std::string, Yaml> values_;
};

Comparison default_validator(const Strings& flags, const Path& where) {
  Comparison how{.by = CompareBy::Tokens,
                 .ignore_case = !contains(flags, "case_sensitive"),
                 .exact_spaces = contains(flags, "space_change_sensitive")};
  for (size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    if (flag == "case_sensitive" || flag == "space_change_sensitive") continue;
    const auto tolerance = ++i < flags.size() ? parse_number(flags[i]) : std::nullopt;
    const bool absolute = flag == "float_tolerance" || flag == "float_absolute_tolerance";
    const bool relative = flag == "float_tolerance" || flag == "float_relative_tolerance";
    if (!tolerance || (!absolute && !relative))
      throw InputError{where.string() + ": the default validator has no flag `" + flag + "`, or its number is missing"};
    if (absolute) how.absolute_tolerance = tolerance;
    if (relative) how.relative_tolerance = tolerance;
  }
  return how;
}

/// By name, without the extension: `10` before `2`.
std::vector<Path> tests_and_folders(const Path& folder) {
  std::vector<Path> entries = entries_of(folder);
  std::erase_if(entries, [](const Path& path) {
    return fs::is_directory(path) ? path.extension() == ".files" : path.extension() != ".in";
  });
  std::ranges::sort(entries, {},
                    [](const Path& path) { return (fs::is_directory(path) ? path.filename() : path.stem()).string(); });
  return entries;
}

void apply_grader_flags(const Strings& flags, Group& group) {
  static const std::map<std::string, Scoring> kScorings{
      {"sum", Scoring::Each}, {"avg", Scoring::Average}, {"min", Scoring::Min}, {"max", Scoring::Max}};
  static const std::map<std::string, VerdictRule> kVerdicts{{"worst_error", VerdictRule::Worst},
                                                            {"no_errors", VerdictRule::Worst},
                                                            {"first_error", VerdictRule::First},
                                                            {"always_accept", VerdictRule::AlwaysAccept}};
  group.verdict = VerdictRule::Worst;
  for (const std::string& flag : flags) {
    if (kScorings.contains(flag)) group.scoring = kScorings.at(flag);
    if (kVerdicts.contains(flag)) group.verdict = kVerdicts.at(flag);
  }
  group.accept_if_any = contains(flags, "accept_if_any_accepted");
}

double best_score(const Group& group) {
  std::vector<double> points;
  for (const Group& member : group.members)
    if (member.counts) points.push_back(member.points);
  if (points.empty()) return 0;
  if (group.scoring == Scoring::Min) return std::ranges::min(points);
  if (group.scoring == Scoring::Max) return std::ranges::max(points);
  double sum = 0;
  for (const double own : points) sum += own;
  return group.scoring == Scoring::Average ? sum / static_cast<double>(points.size()) : sum;
}

class DataReader {
 public:
  DataReader(Path data, const IcpcSettings& settings, Problem& problem)
      : data_{std::move(data)}, settings_{settings}, problem_{problem} {}

  Group read() {
    const Inherited top = Inherited{}.with_folder(data_);
    if (!settings_.scoring) return group_of_tests("", 100, Scoring::All, all_tests(data_, {}));
    // Drafts of the newer format kept the older groups.
    const bool legacy = settings_.legacy || top.with_folder(data_ / "secret").find("grader_flags");
    if (legacy) return legacy_group(data_, {});
    Group samples = group_of_tests("sample", 0, Scoring::Each, all_tests(data_ / "sample", top));
    samples.counts = false;
    for (Group& leaf : samples.members) leaf.bounded = true;
    Group secret = current_group(data_ / "secret", top);
    return {.points = secret.points, .members = {std::move(samples), std::move(secret)}};
  }

 private:
  [[nodiscard]] std::vector<Path> children_of(const Path& folder) const {
    constexpr long kDeepest = 16;
    if (std::distance(folder.begin(), folder.end()) - std::distance(data_.begin(), data_.end()) > kDeepest)
      throw InputError{folder.string() + " is nested more than 16 deep"};
    std::vector<Path> children = tests_and_folders(folder);
    if (folder == data_)
      std::erase_if(children,
                    [](const Path& path) { return path.filename() != "sample" && path.filename() != "secret"; });
    return children;
  }

  /// A test that is linked into several groups is run once.
  size_t add_test(const Path& input, const Inherited& above) {
    const auto beside = [&](const char* extension) { return Path{input}.replace_extension(extension); };
    if (fs::exists(beside(".files"))) refuse_feature(beside(".files"), "a folder of files for one test");
    const Inherited own = settings_.legacy ? above : above.with(beside(".yaml"));
    Strings flags = settings_.validator_flags;
    for (const char* key : {"output_validator_flags", "output_validator_args"}) append(flags, own.words(key));
    TestSource test{.name = beside("").lexically_relative(data_), .input = input, .answer = beside(".ans")};
    test.sample = test.name.starts_with("sample/");
    test.rules.arguments = own.words("args");
    for (const char* key : {"input_validator_flags", "input_validator_args"})
      append(test.rules.validator_arguments, own.words(key));
    if (settings_.custom_validator)
      test.rules.checker_arguments = flags;
    else
      test.rules.comparison = default_validator(flags, input.parent_path());

    Strings identity{fs::weakly_canonical(input), fs::weakly_canonical(*test.answer), join(flags, " "),
                     join(test.rules.arguments, " ")};
    const auto [known, is_new] = seen_.try_emplace(std::move(identity), problem_.tests.size());
    if (is_new) problem_.tests.push_back(std::move(test));
    if (problem_.tests.size() > kMaxTests || ++leaves_ > 10 * kMaxTests)
      throw InputError{data_.string() + " has more than " + counted(kMaxTests, "test")};
    return known->second;
  }

  std::vector<size_t> all_tests(const Path& folder, const Inherited& above) {
    const Inherited own = above.with_folder(folder);
    std::vector<size_t> tests;
    for (const Path& child : children_of(folder))
      append(tests, fs::is_directory(child) ? all_tests(child, own) : std::vector{add_test(child, own)});
    return tests;
  }

  [[nodiscard]] std::string name_of(const Path& folder) const {
    return folder == data_ ? "" : folder.lexically_relative(data_).string();
  }

  Group legacy_group(const Path& folder, const Inherited& above) {
    const Inherited own = above.with_folder(folder);
    const Strings flags = own.words("grader_flags");
    Group group{.name = name_of(folder), .stops = own.text("on_reject", "break") != "continue"};
    apply_grader_flags(flags, group);
    const bool custom = own.text("grading", "default") == "custom";
    for (const Path& child : children_of(folder)) {
      if (fs::is_directory(child))
        group.members.push_back(legacy_group(child, own));
      else
        group.members.push_back({.points = own.number("accept_score", 1),
                                 .test = add_test(child, own),
                                 .reject_points = own.number("reject_score", 0)});
      if (folder == data_ && child.filename() == "sample" && contains(flags, "ignore_sample") && !custom)
        group.members.back().counts = false;
    }
    const Strings range = own.words("range");
    group.points = (range.size() == 2 ? parse_number(range[1]) : std::nullopt).value_or(best_score(group));
    if (custom && !problem_.programs.contains(Duty::Grader))
      throw InputError{folder.string() + " has `grading: custom`, and there is no graders/"};
    if (custom) {
      group.scoring = Scoring::Grader;
      group.grader_arguments = flags;
    }
    return group;
  }

  Group current_group(const Path& folder, const Inherited& above) {
    const bool top = folder == data_ / "secret";
    const Inherited own = Inherited{}.with_folder(folder);
    if (own.find("scoring")) refuse_feature(folder, "the draft's `scoring` key");
    const std::string aggregation = own.text("score_aggregation", top ? "sum" : "pass-fail");
    if (!contains(words_of("pass-fail sum min"), aggregation))
      refuse_feature(folder, "`score_aggregation: " + aggregation + "`");
    if (own.text("max_score", top ? "100" : "unbounded") == "unbounded") refuse_feature(folder, "an unbounded score");
    Group group{.name = name_of(folder),
                .points = own.number("max_score", 100),
                .scoring = aggregation == "sum" ? Scoring::Each : Scoring::Min,
                .needs = own.words("require_pass")};
    if (aggregation == "pass-fail") group.scoring = Scoring::All;

    for (const Path& child : top ? children_of(folder) : std::vector<Path>{})
      if (fs::exists(child / "test_group.yaml"))
        group.members.push_back(current_group(child, above.with_folder(folder)));
    if (!group.members.empty()) return group;
    const std::vector<size_t> tests = all_tests(folder, above);
    for (const size_t test : tests)
      group.members.push_back(
          {.points = group.points / (group.scoring == Scoring::Each ? static_cast<double>(tests.size()) : 1),
           .test = test,
           .bounded = true});
    return group;
  }

  Path data_;
  const IcpcSettings& settings_;
  Problem& problem_;
  std::map<Strings, size_t> seen_;
  size_t leaves_ = 0;
};

}  // namespace

void read_icpc_data(const Path& data, const IcpcSettings& settings, Problem& problem) {
  problem.rules.scoring = DataReader{data, settings, problem}.read();
  require_earlier_needs(problem.rules.scoring, data);
}

}  // namespace judge
