#include "judge/model/revision.hpp"

#include "judge/model/answer_files.hpp"
#include "judge/model/text.hpp"

namespace judge {
namespace {

std::set<size_t> tests_in(const Group& group) {
  std::set<size_t> tests;
  if (group.test) tests.insert(*group.test);
  for (const Group& member : group.members) tests.merge(tests_in(member));
  return tests;
}

}  // namespace

ProblemSummary summary_of(const Specification& problem) {
  const Rules& rules = problem.rules;
  ProblemSummary summary{.id = problem.id,
                         .title = problem.title,
                         .statement = problem.statement,
                         .limits = rules.limits,
                         .other_languages = rules.other_languages,
                         .languages = rules.languages,
                         .max_score = rules.scoring.points,
                         .tests = tests_in(rules.scoring).size(),
                         .passes = rules.task.passes,
                         .output_only = rules.task.is_output_only(),
                         .whole_folder = rules.task.takes_whole_folder(),
                         .solution_files = rules.task.solution_files,
                         .required = rules.task.required,
                         .forbidden_includes = rules.task.forbidden_includes,
                         .forbidden_names = rules.task.forbidden_names,
                         .manual = rules.task.manual};
  for (const Group& group : rules.scoring.members) {
    const bool is_single_test = group.test.has_value();
    const bool says_nothing_new = group.name.empty() && rules.scoring.scoring == Scoring::All;
    if (is_single_test || says_nothing_new) continue;
    summary.groups.push_back(
        {.name = group.name, .points = group.points, .scoring = group.scoring, .tests = tests_in(group).size()});
  }
  return summary;
}

std::set<Hash> Revision::contents() const {
  std::set<Hash> all;
  const auto add = [&](const std::vector<StoredFile>& files) {
    for (const StoredFile& file : files) all.insert(file.content);
  };
  for (const Test& test : tests) {
    all.insert({test.input, test.answer});
    if (!test.errors.empty()) all.insert(test.errors);
    add(test.files);
    add(test.expected);
  }
  for (const auto& [kind, program] : programs) add(program.files);
  for (const Program& program : more_validators) add(program.files);
  for (const Program& program : accepted) add(program.files);
  for (const auto& [language, files] : supplied) add(files);
  for (const auto& [role, files] : task_files) add(files);
  add(statement_files);
  add(whole_samples);
  return all;
}

std::vector<StoredFile> Revision::files_for(FileRole role) const {
  if (!task_files.contains(role)) return {};
  return task_files.at(role);
}

Strings demands_of(const ProblemSummary& problem) {
  Strings demands;
  const auto add = [&](const std::string& start, const Strings& names) {
    if (!names.empty()) demands.push_back(start + join(names, ", "));
  };
  if (problem.passes > 0) demands.push_back("Run up to " + std::to_string(problem.passes) + " times on each test");
  if (problem.output_only)
    demands.push_back("Hand in the answers, and no program: " + some_answer_files(problem.solution_files));
  else
    add("Hand in: ", problem.solution_files);
  add("Required: ", problem.required);
  add("Forbidden includes: ", problem.forbidden_includes);
  add("Forbidden names: ", problem.forbidden_names);
  Strings parts;
  for (const ManualPart& part : problem.manual)
    parts.push_back(part.name + " (" + format_score(part.points) + " points)");
  add("Marked by staff: ", parts);
  return demands;
}

std::vector<SamplePart> extra_parts_of(const Sample& sample) {
  std::vector<SamplePart> parts;
  parts.reserve(sample.files.size() + sample.expected.size());
  for (const Sample::Text& file : sample.files)
    parts.push_back({.key = "files/" + file.name, .heading = file.name + ", before", .text = file.text});
  for (const Sample::Text& file : sample.expected)
    parts.push_back({.key = "expected/" + file.name, .heading = file.name + ", afterwards", .text = file.text});
  if (!sample.errors.empty()) parts.push_back({.key = "errors", .heading = "Standard error", .text = sample.errors});
  if (sample.exit_code != 0) parts.push_back({.heading = "Exit status", .text = std::to_string(sample.exit_code)});
  return parts;
}

std::vector<Sample::Text> extras_of(const Sample& sample) {
  const std::vector<SamplePart> parts = extra_parts_of(sample);
  std::vector<Sample::Text> extras;
  extras.reserve(parts.size());
  for (const SamplePart& part : parts) extras.push_back({.name = part.heading, .text = part.text});
  return extras;
}

}  // namespace judge
