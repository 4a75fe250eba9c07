// The files of an ICPC package's data/.
#include <fmt/core.h>

#include "judge/model/errors.hpp"
#include "judge/problem/icpc.hpp"

namespace judge {
namespace {

Comparison default_validator(const Strings& flags, const Path& where) {
  Comparison how{.by = CompareBy::Tokens,
                 .ignore_case = !contains(flags, "case_sensitive"),
                 .exact_spaces = contains(flags, "space_change_sensitive")};
  for (size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    if (flag == "case_sensitive" || flag == "space_change_sensitive") continue;
    ++i;  // Any other flag is followed by a number.
    const auto tolerance = i < flags.size() ? parse_number(flags[i]) : std::nullopt;
    const bool absolute = flag == "float_tolerance" || flag == "float_absolute_tolerance";
    const bool relative = flag == "float_tolerance" || flag == "float_relative_tolerance";
    if (!tolerance || (!absolute && !relative))
      throw InputError{where.string() + ": the default validator has no flag `" + flag + "`, or its number is missing"};
    if (absolute) how.absolute_tolerance = tolerance;
    if (relative) how.relative_tolerance = tolerance;
  }
  return how;
}

/// From `{name: NAME, flags: FLAGS}`, a list of those, or `{NAME: FLAGS}`. Nothing if they are for every validator.
std::optional<std::map<std::string, Strings>> flags_by_name(const Yaml& value) {
  const std::vector<Yaml> items = value.items();
  if (items.empty() || !items.front().is_map()) return {};
  std::map<std::string, Strings> flags;
  for (const Yaml& item : items) {
    if (const Yaml* name = item.find("name")) {
      item.allow_keys({"name", "flags"});
      const Yaml* own = item.find("flags");
      flags[name->text()] = own ? own->words() : Strings{};
      continue;
    }
    for (const Yaml& entry : item.entries()) flags[entry.key()] = entry.words();
  }
  return flags;
}

/// `validator` is the name of the problem's output validator; empty for the default one.
Strings output_flags(const Yaml& value, const std::string& validator) {
  const auto by_name = flags_by_name(value);
  if (!by_name) return value.words();
  Strings flags;
  for (const auto& [name, own] : *by_name) {
    const bool is_default = name == "default" || name == "default_validator";
    const bool is_the_problems = validator.empty() ? is_default : is_called(validator, name);
    if (!is_the_problems)
      value.fail(
          fmt::format("`{}` names the output validator `{}`, and choosing one is not supported; the problem's is {}",
                      value.key(), name, validator.empty() ? "`default`" : "`" + validator + "`"));
    append(flags, own);
  }
  return flags;
}

/// The newer versions of the format treat a file of any other name as absent.
bool is_legal_package_name(const std::string& name) {
  const auto is_legal = [](char c) { return is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '-'; };
  return !name.starts_with('-') && std::ranges::all_of(name, is_legal);
}

/// Equal for tests that have the same files, through links, and are run and checked alike.
Strings identity_of_test(const TestSource& test) {
  Strings identity{fs::weakly_canonical(*test.input), fs::weakly_canonical(*test.answer),
                   join(test.rules.arguments, "\n")};
  append(identity, test.rules.checker_arguments);
  if (const auto& how = test.rules.comparison)
    identity.push_back(fmt::format("{} {} {} {}", how->ignore_case, how->exact_spaces,
                                   how->absolute_tolerance.value_or(-1), how->relative_tolerance.value_or(-1)));
  return identity;
}

/// `inner` is the file's path within data/.
bool only_tests_validators(const Path& inner) {
  static const Strings kFolders = words_of(
      "invalid_input invalid_inputs invalid_output invalid_outputs invalid_answer invalid_answers valid_output "
      "valid_outputs bad");
  return contains(kFolders, inner.begin()->native());
}

void show_icpc_sample(const TestSource& test, bool interactive, Problem& problem) {
  const auto beside = [&](const char* extension) { return Path{*test.input}.replace_extension(extension); };
  if (fs::exists(beside(".interaction"))) return;
  Path input = beside(".in.statement");
  Path answer = beside(fs::exists(beside(".ans.statement")) ? ".ans.statement" : ".out");
  if (!fs::exists(input) && !fs::exists(answer)) return;
  if (!interactive && !fs::exists(input)) input = *test.input;
  if (!interactive && !fs::exists(answer)) answer = *test.answer;
  show_files(test.name, input, answer, problem);
}

}  // namespace

GroupSettings GroupSettings::with(const Path& file) const {
  GroupSettings more = *this;
  if (!fs::exists(file)) return more;
  const Yaml yaml = Yaml::load(file);
  for (const Yaml& entry : yaml.entries())
    if (yaml.find(entry.key())) more.values_.insert_or_assign(entry.key(), entry);
  return more;
}

GroupSettings GroupSettings::with_folder(const Path& folder) const {
  return with(folder / "testdata.yaml").with(folder / "test_group.yaml");
}

const Yaml* GroupSettings::find(const std::string& key) const {
  return values_.contains(key) ? &values_.at(key) : nullptr;
}

Strings GroupSettings::words(const std::string& key) const { return find(key) ? find(key)->words() : Strings{}; }

std::string GroupSettings::text(const std::string& key, const std::string& otherwise) const {
  return find(key) ? find(key)->text() : otherwise;
}

double GroupSettings::number(const std::string& key, double otherwise) const {
  return find(key) ? find(key)->number(-kLargestIcpcScore, kLargestIcpcScore) : otherwise;
}

std::vector<Path> IcpcTests::children_of(const Path& folder) const {
  constexpr long kDeepest = 16;
  const auto depth = std::distance(folder.begin(), folder.end()) - std::distance(data_.begin(), data_.end());
  if (depth > kDeepest) throw InputError{fmt::format("{} is nested more than {} deep", folder.native(), kDeepest)};
  std::vector<Path> children = entries_of(folder);
  std::erase_if(children, [&](const Path& path) {
    if (folder == data_) return path.filename() != "sample" && path.filename() != "secret";
    if (!settings_.legacy() && !is_legal_package_name(path.filename())) return true;
    if (fs::is_directory(path)) return path.extension() == ".files";
    return path.extension() != ".in";
  });
  // By name, without the extension: `10` before `2`.
  const auto bare_name = [](const Path& path) -> std::string {
    return fs::is_directory(path) ? path.filename() : path.stem();
  };
  std::ranges::sort(children, {}, bare_name);
  return children;
}

TestRules IcpcTests::rules_from(const GroupSettings& own, const Path& folder) const {
  TestRules rules{.arguments = own.words("args")};
  for (const char* key : {"input_validator_flags", "input_validator_args"}) {
    const Yaml* value = own.find(key);
    if (!value) continue;
    if (auto by_name = flags_by_name(*value))
      rules.arguments_by_validator.merge(*by_name);
    else
      append(rules.validator_arguments, value->words());
  }

  const ProgramKind kind = settings_.interactive ? ProgramKind::Interactor : ProgramKind::Checker;
  const std::string validator = settings_.custom_validator ? problem_.programs.at(kind).name : "";
  Strings flags = settings_.validator_flags;
  for (const char* key : {"output_validator_flags", "output_validator_args"})
    if (const Yaml* value = own.find(key)) append(flags, output_flags(*value, validator));
  if (settings_.custom_validator)
    rules.checker_arguments = flags;
  else
    rules.comparison = default_validator(flags, folder);
  return rules;
}

size_t IcpcTests::add(const Path& input, const GroupSettings& above) {
  const auto beside = [&](const char* extension) { return Path{input}.replace_extension(extension); };
  if (fs::exists(beside(".files"))) refuse_feature(beside(".files"), "a folder of files for one test");
  const GroupSettings own = settings_.legacy() ? above : above.with(beside(".yaml"));
  TestSource test{.name = beside("").lexically_relative(data_),
                  .input = input,
                  .answer = beside(".ans"),
                  .rules = rules_from(own, input.parent_path())};
  test.sample = test.name.starts_with("sample/");

  const auto [known, is_new] = index_by_identity_.try_emplace(identity_of_test(test), problem_.tests.size());
  const size_t index = known->second;
  if (is_new)
    problem_.tests.push_back(std::move(test));
  else
    problem_.tests[index].aliases.push_back({.name = test.name, .rules = test.rules});

  constexpr size_t kMostTimesAdded = 10 * kMaxTests;
  ++times_added_;
  if (problem_.tests.size() > kMaxTests || times_added_ > kMostTimesAdded)
    throw InputError{data_.string() + " has more than " + counted(kMaxTests, "test")};
  return index;
}

std::vector<size_t> IcpcTests::add_all(const Path& folder, const GroupSettings& above) {
  const GroupSettings own = above.with_folder(folder);
  std::vector<size_t> tests;
  for (const Path& child : children_of(folder)) {
    if (fs::is_directory(child))
      append(tests, add_all(child, own));
    else
      tests.push_back(add(child, own));
  }
  return tests;
}

void read_icpc_extras(const Path& data, const IcpcSettings& settings, const Languages& languages, Problem& problem) {
  std::set<std::string> names;
  for (const TestSource& test : problem.tests) {
    names.insert(test.name);
    for (const TestSource::Alias& alias : test.aliases) names.insert(alias.name);
    if (test.sample) show_icpc_sample(test, settings.interactive, problem);
  }
  for (const Path& file : files_below(data / "sample"))
    if (file.extension() == ".interaction")
      show_interaction(file.lexically_relative(data).replace_extension(), file, problem);

  Strings parts = words_of(".in .ans .out .hint .desc .in.statement .ans.statement .in.download .ans.download");
  if (!settings.legacy()) parts.emplace_back(".yaml");
  std::vector<Path> unused = files_below(data);
  std::erase_if(unused, [&](const Path& file) {
    const Path inner = file.lexically_relative(data);
    const std::string name = inner;
    if (only_tests_validators(inner)) return true;
    if (file.filename() == "testdata.yaml" || file.filename() == "test_group.yaml" || name.ends_with(".interaction"))
      return true;
    // Generators keep their own files in data/ too.
    const bool among_tests = name.starts_with("sample/") || name.starts_with("secret/");
    if (!among_tests && !contains(words_of(".in .ans .yaml .yml"), extension_of(name))) return true;
    return std::ranges::any_of(parts, [&](const std::string& part) {
      return name.ends_with(part) && names.contains(name.substr(0, name.size() - part.size()));
    });
  });
  problem.warn(ignored_files_warning(unused, data, languages));
}

}  // namespace judge
