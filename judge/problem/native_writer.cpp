#include "judge/problem/native_writer.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>

#include "judge/problem/native.hpp"
#include "judge/wire/binding.hpp"

namespace judge {
namespace {

/// JSON's strings are YAML's too.
std::string yaml_word(const std::string& text) {
  static const boost::regex kPlain{R"([A-Za-z0-9]([\w ./+*-]*[\w*])?)"};
  return boost::regex_match(text, kPlain) && lower(text) != "null" ? text : wire::serialise(wire::encode(text));
}

std::string yaml_list(Strings items) {
  std::ranges::transform(items, items.begin(), yaml_word);
  return "[" + join(items, ", ") + "]";
}

std::string yaml_size(Bytes size) {
  if (size % kMiB == 0) return fmt::format("{}MB", size / kMiB);
  return size % kKiB == 0 ? fmt::format("{}KB", size / kKiB) : fmt::format("{}B", size);
}

Strings limit_entries(const Limits& limits, Bytes usual_output) {
  const int64_t millis = limits.time.count();
  Strings entries{millis % 1000 == 0 ? fmt::format("time: {}s", millis / 1000) : fmt::format("time: {}ms", millis),
                  "memory: " + yaml_size(limits.memory)};
  if (limits.output != usual_output) entries.push_back("output: " + yaml_size(limits.output));
  return entries;
}

std::string limits_yaml(const Rules& rules) {
  Strings entries = limit_entries(rules.limits, Limits{}.output);
  if (rules.other_languages)
    entries.push_back("other_languages: {" + join(limit_entries(*rules.other_languages, rules.limits.output), ", ") +
                      "}");
  return "limits:\n  " + join(entries, "\n  ") + "\n";
}

std::string title_yaml(const Translations& titles) {
  if (titles.size() == 1 && titles.contains("")) return "title: " + yaml_word(titles.at("")) + "\n";
  Strings entries;
  for (const auto& [language, title] : titles) entries.push_back(yaml_word(language) + ": " + yaml_word(title));
  return "title: {" + join(entries, ", ") + "}\n";
}

std::string switches_yaml(const Revision& placed, const WritingNotes& notes) {
  return std::string{placed.feedback ? "" : "feedback: false\n"} + (notes.raw_tests ? "raw_tests: true\n" : "");
}

std::string comparison_yaml(const Comparison& how) {
  if (how.by == CompareBy::Lines) return "";
  Strings entries;
  if (how.ignore_case) entries.emplace_back("ignore_case: true");
  if (how.absolute_tolerance) entries.push_back(fmt::format("absolute_tolerance: {:.12g}", *how.absolute_tolerance));
  if (how.relative_tolerance) entries.push_back(fmt::format("relative_tolerance: {:.12g}", *how.relative_tolerance));
  if (entries.empty()) return "compare: " + name_of(how.by) + "\n";
  return "compare: {by: " + name_of(how.by) + ", " + join(entries, ", ") + "}\n";
}

/// A list keeps their order, and only a folder keeps the folders in their names.
std::string files_yaml(const std::vector<StoredFile>& files) {
  Strings paths;
  for (const StoredFile& file : files) {
    if (has(file.name, "/") && file.content.ends_with("/" + file.name))
      return yaml_word(file.content.substr(0, file.content.size() - file.name.size()));
    paths.push_back(file.content);
  }
  return paths.size() == 1 ? yaml_word(paths.front()) : yaml_list(paths);
}

std::string programs_yaml(const Revision& placed, const WritingNotes& notes) {
  const auto reference = placed.programs.find(Duty::Reference);
  std::string yaml;
  for (const auto& [duty, program] : placed.programs) {
    const std::string files = files_yaml(program.files);
    if (!program.language.empty())
      yaml += fmt::format("{}: {{source: {}, language: {}}}\n", name_of(duty), files, yaml_word(program.language));
    else if (duty == Duty::Reference && !notes.bundled_plugin.empty())
      yaml += "reference: {plugin: " + yaml_word(notes.bundled_plugin) + "}\n";
    else if (duty == Duty::Reference || reference == placed.programs.end() ||
             files != files_yaml(reference->second.files))
      yaml += fmt::format("{}: {{plugin: {}}}\n", name_of(duty), files);
  }
  if (placed.programs.contains(Duty::Checker) || placed.programs.contains(Duty::Interactor))
    yaml += "protocol: " + name_of(placed.rules.protocol.kind) + "\n";
  return yaml;
}

std::string solutions_yaml(const Revision& placed) {
  const Rules& rules = placed.rules;
  std::string yaml;
  if (!rules.encoding.empty()) yaml += "encoding: " + yaml_word(rules.encoding) + "\n";
  if (!rules.input_file.empty()) yaml += "input_file: " + yaml_word(rules.input_file) + "\n";
  if (!rules.output_file.empty()) yaml += "output_file: " + yaml_word(rules.output_file) + "\n";
  if (!rules.languages.empty()) yaml += "languages: " + yaml_list(rules.languages) + "\n";
  if (!rules.flags.empty()) yaml += "flags:\n";
  for (const auto& [language, flags] : rules.flags) yaml += fmt::format("  {}: {}\n", language, yaml_list(flags));
  if (placed.supplied.contains("")) return yaml + "files: " + files_yaml(placed.supplied.at("")) + "\n";
  if (!placed.supplied.empty()) yaml += "files:\n";
  for (const auto& [language, files] : placed.supplied) yaml += fmt::format("  {}: {}\n", language, files_yaml(files));
  return yaml;
}

/// One pattern, if `start` and a star name just these tests; else each by its name.
std::string tests_yaml(const Strings& names, const std::string& start, const std::vector<Test>& all) {
  const auto fits = [&](const std::string& name) { return matches(start + "*", name); };
  if (std::ranges::all_of(names, fits) && std::ranges::count_if(all, fits, &Test::name) == std::ssize(names))
    return yaml_list({start + "*"});
  return yaml_list(names);
}

std::string samples_yaml(const std::vector<Test>& tests) {
  const auto is_usual = [](const Test& test) { return test.sample == is_sample_name(test.name); };
  if (std::ranges::all_of(tests, is_usual)) return "";
  Strings names;
  for (const Test& test : tests)
    if (test.sample) names.push_back(test.name);
  return "samples: " + yaml_list(names) + "\n";
}

bool holds_tests(const Group& group) { return !group.members.empty() && group.members.front().test; }

bool leaves_samples_unscored(const Group& group, const std::vector<Test>& tests) {
  return group.points > 0 && std::ranges::any_of(group.members, [&](const Group& member) {
           return member.test ? member.points == 0 && tests.at(*member.test).sample
                              : leaves_samples_unscored(member, tests);
         });
}

std::string group_yaml(const Group& group, const std::vector<Test>& tests, const std::string& indent) {
  Strings entries{"name: " + yaml_word(group.name), "scoring: " + name_of(group.scoring)};
  if (!group.needs.empty()) entries.push_back("needs: " + yaml_list(group.needs));
  if (holds_tests(group)) {
    Strings names;
    for (const Group& member : group.members)
      if (member.test) names.push_back(tests.at(*member.test).name);
    append(entries, {fmt::format("points: {:.12g}", group.points), "tests: " + tests_yaml(names, group.name, tests)});
    return indent + "- {" + join(entries, ", ") + "}\n";
  }
  std::string yaml = indent + "- " + join(entries, "\n" + indent + "  ") + "\n" + indent + "  groups:\n";
  for (const Group& member : group.members) yaml += group_yaml(member, tests, indent + "    ");
  return yaml;
}

std::string scoring_yaml(const Group& tree, const std::vector<Test>& tests) {
  std::string yaml = leaves_samples_unscored(tree, tests) ? "score_samples: false\n" : "";
  if (holds_tests(tree)) return yaml;
  yaml += "groups:\n";
  for (const Group& group : tree.members) yaml += group_yaml(group, tests, "  ");
  return yaml;
}

}  // namespace

bool limits_fit_yaml(const Rules& rules) {
  const auto fit = [](const Limits& limits) {
    return limits.time > Millis{0} && limits.time <= kMostLimits.time && limits.memory >= kLeastMemory &&
           limits.memory <= kMostLimits.memory && limits.output >= kLeastOutput && limits.output <= kMostLimits.output;
  };
  return fit(rules.limits) && fit(rules.limits_for(false));
}

std::string native_yaml(const Revision& placed, const WritingNotes& notes) {
  return title_yaml(placed.title) + limits_yaml(placed.rules) + comparison_yaml(placed.rules.comparison) +
         programs_yaml(placed, notes) + solutions_yaml(placed) + switches_yaml(placed, notes) +
         samples_yaml(placed.tests) + scoring_yaml(placed.rules.scoring, placed.tests);
}

std::string yaml_for_exact_rules(const Revision& placed, const WritingNotes& notes, const std::string& rules_file) {
  return title_yaml(placed.title) + (limits_fit_yaml(placed.rules) ? limits_yaml(placed.rules) : "") +
         switches_yaml(placed, notes) +
         "\n# Some of this problem's rules have no keys here, so this file lists its tests, programs and points.\n"
         "exact_rules: " +
         yaml_word(rules_file) + "\n";
}

}  // namespace judge
