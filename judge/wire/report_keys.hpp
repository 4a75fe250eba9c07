#pragma once

#include "judge/model/reports.hpp"
#include "judge/model/similarity.hpp"

namespace judge {

void describe(auto& bind, ProblemList& v) { bind("problems", v.problems); }

void describe(auto& bind, DoctorReport::Language& v) {
  bind("id", v.id);
  bind("name", v.name);
  bind("installed", v.installed);
  bind("toolchain", v.toolchain);
  bind("verdicts", v.verdicts);
  bind.if_set("remedy", v.remedy);
}

void describe(auto& bind, OptionalTool& v) {
  bind("name", v.name);
  bind("package", v.package);
  bind("installed", v.installed);
}

void describe(auto& bind, DoctorReport& v) {
  bind("ok", v.ok);
  bind("namespaces", v.namespaces);
  bind("landlock_abi", v.landlock_abi);
  bind("cgroups", v.cgroups);
  bind("jobs", v.jobs);
  bind("data", v.data);
  bind("cache", v.cache);
  bind("languages", v.languages);
  bind("tools", v.tools);
  bind("remedies", v.remedies);
  bind("warnings", v.warnings);
  bind("workers", v.workers);
}

void describe(auto& bind, Lines& v) {
  bind("file", v.file);
  bind("from", v.from);
  bind("to", v.to);
}

void describe(auto& bind, SimilarPair::Side& v) {
  bind("id", v.id);
  bind("user", v.user);
  bind("batch", v.batch);
  bind.if_set("name", v.name);
  bind.if_set("course", v.course);
  bind.if_set("staff", v.staff);
}

void describe(auto& bind, SimilarPair::Match& v) {
  bind("first", v.first);
  bind("second", v.second);
}

void describe(auto& bind, SimilarPair& v) {
  bind("problem", v.problem);
  bind("similarity", v.similarity);
  bind("first", v.first);
  bind("second", v.second);
  bind("matches", v.matches);
}

void describe(auto& bind, SimilarPairs& v) { bind("pairs", v.pairs); }

void describe(auto& bind, StressReport& v) {
  bind("tried", v.tried);
  bind.if_set("set_aside", v.set_aside);
  bind.if_set("objector", v.objector);
  bind("counterexample", v.counterexample);
  bind.if_set("compile_error", v.compile_error);
  bind.if_set("saved", v.saved);
}

void describe(auto& bind, InferredFormat& v) {
  bind("problem", v.problem);
  bind("input_format", v.input_format);
  bind.if_set("obstacle", v.obstacle);
  bind("tests", v.tests);
  bind.if_set("unread_tests", v.unread_tests);
  bind.if_set("examples", v.examples);
  bind.if_set("notes", v.notes);
}

void describe(auto& bind, AuditReport::Caught& v) {
  bind("id", v.id);
  bind("user", v.user);
  bind.if_set("name", v.name);
  bind("problem", v.problem);
  bind("counterexample", v.counterexample);
  bind.if_set("crash", v.crash);
  bind.if_set("saved", v.saved);
}

void describe(auto& bind, AuditReport& v) {
  bind("audited", v.audited);
  bind("caught", v.caught);
  bind("notes", v.notes);
}

void describe(auto& bind, PracticeReport& v) {
  describe(bind, v.judgement);
  bind.if_set("feedback", v.feedback);
}

void describe(auto& bind, Verification::Example& v) {
  bind("path", v.path);
  bind("expected", v.expected);
  bind("verdict", v.verdict);
  bind("score", v.score);
  bind("time_ms", v.time);
  bind("ok", v.ok);
  bind.if_set("skipped", v.skipped);
}

void describe(auto& bind, Verification& v) {
  bind("problem", v.problem);
  bind("ok", v.ok);
  bind("tests", v.tests);
  bind("time_limit_ms", v.time_limit);
  bind("submissions", v.submissions);
  bind("errors", v.errors);
  bind("warnings", v.warnings);
  bind("notes", v.notes);
}

}  // namespace judge
