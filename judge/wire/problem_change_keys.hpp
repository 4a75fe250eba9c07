#pragma once

#include "judge/model/problem_change.hpp"

namespace judge {

void describe(auto& bind, ProblemUpload& v) {
  bind.if_set("id", v.id);
  bind.if_set("files", v.files);
  bind.if_set("links", v.links);
  bind.if_set("solution", v.solution);
  bind.if_set("inputs", v.inputs);
  bind.if_set("title", v.title);
  bind.if_set("statement", v.statement);
  bind.if_set("encoding", v.encoding);
  bind.if_set("time", v.time);
  bind.if_set("memory", v.memory);
  bind.if_set("replace", v.replace);
  bind.if_set("check_answers", v.check_answers);
}

void describe(auto& bind, TestEdit& v) {
  bind.if_set("name", v.name);
  bind.if_set("add", v.add);
  bind.if_set("remove", v.remove);
  bind.if_set("group", v.group);
  bind.if_set("input", v.input);
  bind.if_set("answer", v.answer);
  bind.if_set("sample", v.sample);
}

void describe(auto& bind, ProblemEdit& v) {
  bind.if_set("version", v.version);
  bind.if_set("take_over", v.take_over);
  bind.if_set("files", v.files);
  bind.if_set("remove", v.remove);
  bind.if_set("title", v.title);
  bind.if_set("statement", v.statement);
  bind.if_set("time", v.time);
  bind.if_set("memory", v.memory);
  bind.if_set("tests", v.tests);
}

void describe(auto& bind, CaughtInput& v) {
  bind("submission", v.submission);
  bind.if_set("group", v.group);
  bind.if_set("saved", v.saved);
}

void describe(auto& bind, ProblemState& v) {
  bind("id", v.id);
  bind("state", v.state);
  bind.if_set("error", v.error);
  bind("warnings", v.warnings);
  bind.if_set("change", v.change);
  bind.if_set("changed_by", v.changed_by);
  bind.if_set("problem", v.problem);
  bind("version", v.version);
  bind("stale", v.stale);
  bind("origin", v.origin);
  bind.if_set("folder", v.folder);
  bind.if_set("unused_folder", v.unused_folder);
  bind.if_set("needs_take_over", v.needs_take_over);
}

void describe(auto& bind, ProblemSource::Entry& v) {
  bind("name", v.name);
  bind("size", v.size);
}

void describe(auto& bind, ProblemSource::Test& v) {
  bind("name", v.name);
  bind("sample", v.sample);
  bind.if_set("input", v.input);
  bind.if_set("answer", v.answer);
  bind.if_set("generated", v.generated);
}

void describe(auto& bind, ProblemSource& v) {
  bind("version", v.version);
  bind("format", v.format);
  bind("files", v.files);
  bind.if_set("error", v.error);
  bind("edits_settings", v.edits_settings);
  bind("edits_tests", v.edits_tests);
  bind("has_reference", v.has_reference);
  bind("title", v.title);
  bind("statement", v.statement);
  bind("time", v.time);
  bind("memory", v.memory);
  bind("groups", v.groups);
  bind("tests", v.tests);
}

void describe(auto& bind, PastVerification& v) {
  bind("version", v.version);
  bind("at", v.at);
  bind("report", v.report);
}

void describe(auto& bind, Verifying& v) {
  bind("running", v.running);
  bind("done", v.done);
  bind("total", v.total);
  bind.if_set("error", v.error);
  bind.if_set("last", v.last);
  bind("outdated", v.outdated);
}

}  // namespace judge
