#include "judge/problem/native_writer.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>

#include "judge/problem/made_inputs.hpp"
#include "judge/problem/native.hpp"
#include "judge/wire/binding.hpp"

namespace judge {
namespace {

/// Quotes the text if it has to. A JSON string is a valid YAML string.
std::string yaml_word(const std::string& text) {
  static const boost::regex kPlain{R"([A-Za-z0-9]([\w ./+*-]*[\w*])?)"};
  if (boost::regex_match(text, kPlain) && lower(text) != "null") return text;
  return wire::serialise(wire::encode(text));
}

std::string yaml_list(Strings items) {
  std::ranges::transform(items, items.begin(), yaml_word);
  return "[" + join(items, ", ") + "]";
}

std::string yaml_size(Bytes size) {
  if (size % kMiB == 0) return fmt::format("{}MB", size / kMiB);
  if (size % kKiB == 0) return fmt::format("{}KB", size / kKiB);
  return fmt::format("{}B", size);
}

std::string yaml_duration(Millis time) {
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(time);
  if (seconds == time) return fmt::format("{}s", seconds.count());
  return fmt::format("{}ms", time.count());
}

Strings limit_entries(const Limits& limits, Bytes usual_output) {
  Strings entries{"time: " + yaml_duration(limits.time), "memory: " + yaml_size(limits.memory)};
  if (limits.output != usual_output) entries.push_back("output: " + yaml_size(limits.output));
  return entries;
}

std::string limits_yaml(const Rules& rules) {
  Strings entries = limit_entries(rules.limits, Limits{}.output);
  if (rules.other_languages) {
    const Strings others = limit_entries(*rules.other_languages, rules.limits.output);
    entries.push_back("other_languages: {" + join(others, ", ") + "}");
  }
  return "limits:\n  " + join(entries, "\n  ") + "\n";
}

std::string title_yaml(const Translations& titles) {
  if (titles.size() == 1 && titles.contains("")) return "title: " + yaml_word(titles.at("")) + "\n";
  Strings entries;
  for (const auto& [language, title] : titles) entries.push_back(yaml_word(language) + ": " + yaml_word(title));
  return "title: {" + join(entries, ", ") + "}\n";
}

std::string switches_yaml(const Revision& placed, const WritingNotes& notes) {
  std::string yaml;
  if (!placed.attachments.empty()) yaml += "attachments: " + yaml_list(placed.attachments) + "\n";
  if (!placed.feedback) yaml += "feedback: false\n";
  if (notes.raw_tests) yaml += "raw_tests: true\n";
  return yaml + input_format_yaml(placed.input_format);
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

/// Lists the files, which keeps their order. If a name has a folder in it, like lib/add.h, it gives the folder that
/// holds them all instead, since a listed file goes by its last name only.
std::string files_yaml(const std::vector<StoredFile>& files) {
  Strings paths;
  for (const StoredFile& file : files) {
    const std::string& path = file.content;
    if (has(file.name, "/") && path.ends_with("/" + file.name))
      return yaml_word(path.substr(0, path.size() - file.name.size()));
    paths.push_back(path);
  }
  return paths.size() == 1 ? yaml_word(paths.front()) : yaml_list(paths);
}

/// Empty for a role of the reference plugin, which takes it on without being told.
std::string program_yaml(ProgramKind kind, const Revision& placed, const WritingNotes& notes) {
  const Program& program = placed.programs.at(kind);
  const std::string files = files_yaml(program.files);
  if (!program.language.empty())
    return fmt::format("{}: {{source: {}, language: {}}}\n", name_of(kind), files, yaml_word(program.language));
  if (kind == ProgramKind::Reference && !notes.bundled_plugin.empty())
    return "reference: {plugin: " + yaml_word(notes.bundled_plugin) + "}\n";
  const auto reference = placed.programs.find(ProgramKind::Reference);
  const bool is_reference_plugin = reference != placed.programs.end() && files == files_yaml(reference->second.files);
  if (kind != ProgramKind::Reference && is_reference_plugin) return "";
  return fmt::format("{}: {{plugin: {}}}\n", name_of(kind), files);
}

std::string programs_yaml(const Revision& placed, const WritingNotes& notes) {
  std::string yaml;
  for (const auto& [kind, program] : placed.programs) yaml += program_yaml(kind, placed, notes);
  if (placed.programs.contains(ProgramKind::Checker) || placed.programs.contains(ProgramKind::Interactor))
    yaml += "protocol: " + name_of(placed.rules.protocol.kind) + "\n";
  if (placed.rules.task.is_multi_pass()) yaml += fmt::format("passes: {}\n", placed.rules.task.passes);
  return yaml;
}

std::string solutions_yaml(const Revision& placed) {
  const Rules& rules = placed.rules;
  std::string yaml;
  if (rules.task.is_output_only()) yaml += "output_only: true\n";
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
  const auto has_unscored_sample = [&](const Group& member) {
    if (!member.test) return leaves_samples_unscored(member, tests);
    return member.points == 0 && tests.at(*member.test).sample;
  };
  return group.points > 0 && std::ranges::any_of(group.members, has_unscored_sample);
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

/// As an output-only problem has them when it states none.
bool has_usual_group_for_each_test(const Group& tree, const std::vector<Test>& tests) {
  const double share = kUsualFullScore / static_cast<double>(tree.members.size());
  return std::ranges::all_of(tree.members, [&](const Group& group) {
    const bool has_one_test = group.members.size() == 1 && holds_tests(group);
    return has_one_test && group.name == tests.at(*group.members.front().test).name && group.points == share;
  });
}

std::string scoring_yaml(const Rules& rules, const std::vector<Test>& tests) {
  const Group& tree = rules.scoring;
  if (rules.task.is_output_only() && has_usual_group_for_each_test(tree, tests)) return "";
  std::string yaml = leaves_samples_unscored(tree, tests) ? "score_samples: false\n" : "";
  if (holds_tests(tree)) return yaml;
  yaml += "groups:\n";
  for (const Group& group : tree.members) yaml += group_yaml(group, tests, "  ");
  return yaml;
}

}  // namespace

bool limits_fit_yaml(const Rules& rules) {
  const auto fit = [](const Limits& limits) {
    const bool time_fits = limits.time > Millis{0} && limits.time <= kMostLimits.time;
    const bool memory_fits = limits.memory >= kLeastMemory && limits.memory <= kMostLimits.memory;
    const bool output_fits = limits.output >= kLeastOutput && limits.output <= kMostLimits.output;
    return time_fits && memory_fits && output_fits;
  };
  return fit(rules.limits) && (!rules.other_languages || fit(*rules.other_languages));
}

std::string native_yaml(const Revision& placed, const WritingNotes& notes) {
  return title_yaml(placed.title) + limits_yaml(placed.rules) + comparison_yaml(placed.rules.comparison) +
         programs_yaml(placed, notes) + solutions_yaml(placed) + switches_yaml(placed, notes) +
         samples_yaml(placed.tests) + scoring_yaml(placed.rules, placed.tests);
}

std::string yaml_for_exact_rules(const Revision& placed, const WritingNotes& notes, const std::string& rules_file) {
  std::string yaml = title_yaml(placed.title);
  if (limits_fit_yaml(placed.rules)) yaml += limits_yaml(placed.rules);
  yaml += switches_yaml(placed, notes);
  yaml += "\n# Some of this problem's rules have no keys here, so this file lists its tests, programs and points.\n";
  return yaml + "exact_rules: " + yaml_word(rules_file) + "\n";
}

}  // namespace judge
