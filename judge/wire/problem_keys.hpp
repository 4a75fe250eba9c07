#pragma once

#include "judge/model/revision.hpp"

namespace judge {

void describe(auto& bind, Limits& v) {
  bind("time_ms", v.time);
  bind("memory_bytes", v.memory);
  bind("output_bytes", v.output);
}

void describe(auto& bind, Comparison& v) {
  bind("by", v.by);
  bind.if_set("ignore_case", v.ignore_case);
  bind.if_set("absolute_tolerance", v.absolute_tolerance);
  bind.if_set("relative_tolerance", v.relative_tolerance);
  bind.if_set("exact_spaces", v.exact_spaces);
  bind.if_set("ignore_prompts", v.ignore_prompts);
  bind.if_set("as_github_classroom", v.as_github_classroom);
}

void describe(auto& bind, Group& v) {
  bind.if_set("name", v.name);
  bind("points", v.points);
  bind("scoring", v.scoring);
  bind.if_set("members", v.members);
  bind.if_set("test", v.test);
  bind.if_set("stops", v.stops);
  bind.if_set("accept_if_any", v.accept_if_any);
  bind.if_set("needs", v.needs);
  bind.if_set("grader_arguments", v.grader_arguments);
  bind.if_set("reject_points", v.reject_points);
  bind.if_set("bounded", v.bounded);
  bind.if_set("unscored", v.unscored);
  bind.if_set("whole_points", v.whole_points);
  bind("verdict", v.verdict);
  bind("counts", v.counts);
}

void describe(auto& bind, Protocol& v) {
  bind("kind", v.kind);
  bind("scores", v.scores);
  bind.if_set("percent", v.percent);
  bind.if_set("hydro", v.hydro);
}

void describe(auto& bind, TestRules& v) {
  bind.if_set("limits", v.limits);
  bind.if_set("comparison", v.comparison);
  bind.if_set("arguments", v.arguments);
  bind.if_set("checker_arguments", v.checker_arguments);
  bind.if_set("validator_arguments", v.validator_arguments);
  bind.if_set("arguments_by_validator", v.arguments_by_validator);
  bind.if_set("secret", v.secret);
  bind.if_set("command", v.command);
  bind.if_set("setup", v.setup);
  bind.if_set("exit_code", v.exit_code);
  bind.if_set("any_output", v.any_output);
  bind.if_set("check", v.check);
  bind.if_set("checked_tests", v.checked_tests);
}

void describe(auto& bind, ManualPart& v) {
  bind("name", v.name);
  bind("points", v.points);
}

void describe(auto& bind, TaskRules& v) {
  bind.if_set("task", v.kind);
  bind.if_set("framework", v.framework);
  bind.if_set("tool_tests", v.tool_tests);
  bind.if_set("build", v.build);
  bind.if_set("run", v.run);
  bind.if_set("program_name", v.program_name);
  bind.if_set("allows_files", v.allows_files);
  bind.if_set("allows_processes", v.allows_processes);
  bind.if_set("passes", v.passes);
  bind.if_set("solution_files", v.solution_files);
  bind.if_set("required", v.required);
  bind.if_set("forbidden_includes", v.forbidden_includes);
  bind.if_set("forbidden_names", v.forbidden_names);
  bind.if_set("manual", v.manual);
  bind.if_set("commands", v.prerequisites.commands);
  bind.if_set("system_packages", v.prerequisites.system_packages);
  bind.if_set("python_packages", v.prerequisites.python_packages);
  bind.if_set("autograder_title", v.autograder.title);
  bind.if_set("clones", v.autograder.clones);
  bind.if_set("knows_points", v.autograder.knows_points);
}

void describe(auto& bind, Rules& v) {
  bind("limits", v.limits);
  bind.if_set("other_languages", v.other_languages);
  bind("comparison", v.comparison);
  bind("scoring", v.scoring);
  bind.if_set("languages", v.languages);
  bind.if_set("flags", v.flags);
  bind.if_set("preferred", v.preferred);
  bind("protocol", v.protocol);
  bind.if_set("input_file", v.input_file);
  bind.if_set("output_file", v.output_file);
  bind.if_set("encoding", v.encoding);
  bind.if_set("code_limit_bytes", v.code_limit);
  bind.if_set("checker_limits", v.checker_limits);
  describe(bind, v.task);
}

void describe(auto& bind, StoredFile& v) {
  bind("name", v.name);
  bind("content", v.content);
}

void describe(auto& bind, Program& v) {
  bind("language", v.language);
  bind("files", v.files);
  bind.if_set("name", v.name);
}

void describe(auto& bind, Test& v) {
  bind("name", v.name);
  bind.if_set("sample", v.sample);
  bind("input", v.input);
  bind("answer", v.answer);
  describe(bind, v.rules);
  bind.if_set("title", v.title);
  bind.if_set("errors", v.errors);
  bind.if_set("files", v.files);
  bind.if_set("expected", v.expected);
}

void describe(auto& bind, Sample::Text& v) {
  bind("name", v.name);
  bind("text", v.text);
}

void describe(auto& bind, Sample& v) {
  bind("name", v.name);
  bind("input", v.input);
  bind("answer", v.answer);
  bind.if_set("interaction", v.interaction);
  bind.if_set("title", v.title);
  bind.if_set("command", v.command);
  bind.if_set("exit_code", v.exit_code);
  bind.if_set("errors", v.errors);
  bind.if_set("files", v.files);
  bind.if_set("expected", v.expected);
  bind.if_set("cut", v.cut);
}

void describe(auto& bind, Revision& v) {
  bind("id", v.id);
  bind("title", v.title);
  bind("statement", v.statement);
  bind("rules", v.rules);
  bind("feedback", v.feedback);
  bind("tests", v.tests);
  bind("programs", v.programs);
  bind("supplied", v.supplied);
  bind.if_set("task_files", v.task_files);
  bind.if_set("more_validators", v.more_validators);
  bind.if_set("accepted", v.accepted);
  bind.if_set("input_format", v.input_format);
  bind.if_set("shown", v.shown);
  bind.if_set("whole_samples", v.whole_samples);
  bind.if_set("statement_files", v.statement_files);
  bind.if_set("statement_pdf", v.statement_pdf);
  bind.if_set("attachments", v.attachments);
  bind.if_set("given_time_ms", v.given.time);
  bind.if_set("given_memory_bytes", v.given.memory);
  bind.if_set("time_basis", v.time_basis);
  bind.if_set("hash", v.hash);
}

void describe(auto& bind, ProblemSummary::Part& v) {
  bind("name", v.name);
  bind("points", v.points);
  bind("scoring", v.scoring);
  bind("tests", v.tests);
}

void describe(auto& bind, ProblemSummary& v) {
  bind("id", v.id);
  bind("title", v.title);
  bind.if_set("statement", v.statement);
  bind.if_set("statement_pdf", v.statement_pdf);
  bind.if_set("statement_files", v.statement_files);
  bind.if_set("attachments", v.attachments);
  bind("limits", v.limits);
  bind.if_set("other_languages", v.other_languages);
  bind.if_set("languages", v.languages);
  bind("max_score", v.max_score);
  bind("tests", v.tests);
  bind("groups", v.groups);
  bind.if_set("samples", v.samples);
  bind.if_set("passes", v.passes);
  bind.if_set("output_only", v.output_only);
  bind.if_set("whole_folder", v.whole_folder);
  bind.if_set("solution_files", v.solution_files);
  bind.if_set("required", v.required);
  bind.if_set("forbidden_includes", v.forbidden_includes);
  bind.if_set("forbidden_names", v.forbidden_names);
  bind.if_set("manual", v.manual);
  bind.if_set("error", v.error);
}

}  // namespace judge
