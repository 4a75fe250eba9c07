#pragma once

#include "judge/model/batch.hpp"
#include "judge/model/query.hpp"
#include "judge/wire/binding.hpp"

namespace judge {

void describe(auto& bind, File& v) {
  bind("name", v.name);
  bind("base64", wire::Base64{v.bytes});
}

void describe(auto& bind, Difference& v) {
  bind("line", v.line);
  bind("expected", v.expected);
  bind("actual", v.actual);
}

void describe(auto& bind, TestResult& v) {
  bind("name", v.name);
  bind("verdict", v.verdict);
  bind("time_ms", v.time);
  bind("memory_kb", v.memory_kb);
  bind.if_set("sample", v.sample);
  bind.if_set("key", v.key);
  bind.if_set("pass", v.pass);
  bind.if_set("file_missing", v.file_missing);
  bind.if_set("rerun_alone", v.rerun_alone);
  bind.if_set("close_times_ms", v.close_times);
  bind.if_set("message", v.message);
  bind.if_set("difference", v.difference);
  bind.if_set("stderr", v.errors);
  bind.if_set("output", v.output);
  bind.if_set("fraction", v.fraction);
  bind.if_set("points", v.points);
  bind.if_set("max_points", v.max_points);
  bind.if_set("title", v.title);
  bind.if_set("kind", v.kind);
  bind.if_set("visibility", v.visibility);
}

void describe(auto& bind, GroupResult& v) {
  bind("name", v.name);
  bind("verdict", v.verdict);
  bind("score", v.score);
  bind("max_score", v.max_score);
}

void describe(auto& bind, Mark& v) {
  bind("name", v.name);
  bind("score", v.score);
  bind("max_score", v.max_score);
  bind.if_set("comment", v.comment);
  bind.if_set("by", v.by);
  bind.if_set("at", v.at);
}

void describe(auto& bind, MarkChange& v) {
  bind("name", v.name);
  bind("score", v.score);
  bind.if_set("comment", v.comment);
}

void describe(auto& bind, Unmarked& v) {
  bind("submission", v.submission);
  bind("user", v.user);
  bind("problem", v.problem);
  bind("parts", v.parts);
  bind("counts", v.counts);
}

void describe(auto& bind, Counterexample& v) {
  bind("input", v.input);
  bind("expected", v.expected);
  bind("actual", v.actual);
  bind("verdict", v.verdict);
  bind("seed", v.seed);
  bind("size", v.size);
  bind.if_set("cut", v.is_cut);
  bind.if_set("inferred", v.is_inferred);
  bind.if_set("unconfirmed", v.is_unconfirmed);
  bind.if_set("unlike_samples", v.is_unlike_samples);
}

void describe(auto& bind, Crash& v) {
  bind("kind", v.kind);
  bind("line", v.line);
  bind.if_set("file", v.file);
  bind.if_set("code", v.code);
  bind("message", v.message);
  bind.if_set("detail", v.detail);
}

void describe(auto& bind, Feedback& v) {
  bind.if_set("counterexample", v.counterexample);
  bind.if_set("crash", v.crash);
  bind.if_set("hints", v.hints);
  bind.if_set("note", v.note);
  bind.if_set("tried", v.tried);
  bind.if_set("obstacle", v.obstacle);
}

void describe_outcome(auto& bind, Judgement& v) {
  bind("verdict", v.verdict);
  bind("score", v.score);
  bind("max_score", v.max_score);
  bind("time_ms", v.time);
  bind("memory_kb", v.memory_kb);
  bind.if_set("close", v.close);
  bind("message", v.message);
  bind.if_set("revision", v.revision);
  bind.if_set("toolchain", v.toolchain);
  bind.if_set("worker", v.worker);
  bind.if_set("cause", v.cause);
  bind.if_set("judged_at", v.judged_at);
  bind.if_set("marks", v.marks);
}

void describe_tests(auto& bind, Judgement& v) {
  bind("tests", v.tests);
  bind.if_set("groups", v.groups);
}

void describe(auto& bind, Judgement& v) {
  describe_outcome(bind, v);
  describe_tests(bind, v);
}

void describe_listed(auto& bind, Submission& v) {
  bind("id", v.id);
  bind("user", v.user);
  bind.if_set("name", v.name);
  bind("problem", v.problem);
  bind("language", v.language);
  bind("batch", v.batch);
  bind("assignment", v.assignment);
  bind("status", v.status);
  bind.if_set("withdrawn", v.withdrawn);
  bind.if_set("stranded", v.stranded);
  bind("submitted_at", v.submitted_at);
  bind("received_at", v.received_at);
  bind.if_set("late", v.late);
  describe_outcome(bind, v.judgement);
  bind("stale", v.stale);
}

void describe(auto& bind, ListedSubmission& v) { describe_listed(bind, v); }

void describe(auto& bind, FailingInput& v) {
  bind("test", v.test);
  bind("text", v.text);
  bind("size", v.size);
}

void describe(auto& bind, Submission& v) {
  describe_listed(bind, v);
  describe_tests(bind, v.judgement);
  bind.if_set("paths", v.paths);
  bind.if_set("feedback", v.feedback);
  bind.if_set("explaining", v.explaining);
  bind.if_set("comments", v.comments);
  bind.if_set("regrades", v.regrades);
  bind.if_set("counts", v.counts);
  bind.if_set("warnings", v.warnings);
  bind.if_set("failing_input", v.failing_input);
  bind.if_set("files", v.files);
  bind.if_set("history", v.history);
}

void describe(auto& bind, Page& v) {
  bind("submissions", v.submissions);
  bind.if_set("next", v.next);
  bind.if_set("warnings", v.warnings);
}

void describe(auto& bind, Skipped& v) {
  bind("path", v.path);
  bind("reason", v.reason);
  bind.if_set("other_attempt", v.other_attempt);
}

void describe(auto& bind, Entry& v) {
  bind("user", v.user);
  bind("problem", v.problem);
  bind.if_set("language", v.language);
  bind("files", v.files);
  bind.if_set("submitted_at", v.submitted_at);
  bind.if_set("late", v.late);
  bind.if_set("paths", v.paths);
}

void describe(auto& bind, Student& v) {
  bind("user", v.id);
  bind.if_set("name", v.name);
  bind.if_set("aliases", v.aliases);
  bind.if_set("named_only", v.named_only);
  bind.if_set("left_out", v.left_out);
  bind("handed_in", v.state);
  bind.if_set("section", v.section);
  bind.if_set("identities", v.identities);
  bind.if_set("submitted_at", v.submitted_at);
  bind.if_set("late", v.late);
}

void describe(auto& bind, Doubt& v) {
  bind("user", v.user);
  bind("candidates", v.candidates);
  bind.if_set("profile", v.profile);
}

void describe(auto& bind, SettledMatch& v) {
  bind("user", v.user);
  bind.if_set("into", v.into);
}

void describe(auto& bind, Batch& v) {
  bind.if_set("name", v.name);
  bind("suggested_name", v.suggested_name);
  bind("layout", v.layout);
  bind("problems", v.problems);
  bind("attempt", v.attempt);
  bind("entries", v.entries);
  bind("students", v.students);
  bind("roster", v.roster);
  bind.if_set("assignment", v.assignment);
  bind("skipped", v.skipped);
  bind.if_set("download", v.download);
  bind.if_set("place", v.place);
  bind.if_set("at", v.at);
  bind.if_set("matches", v.matches);
  bind.if_set("warnings", v.warnings);
}

void describe(auto& bind, BatchProgress& v) {
  bind("batch", v.name);
  bind("created_at", v.created_at);
  bind("done", v.done);
  bind("total", v.total);
  bind.if_set("assignment", v.assignment);
}

void describe(auto& bind, GradedBatch& v) {
  bind("batch", v.name);
  bind("submissions", v.submissions);
  bind("skipped", v.skipped);
  bind("layout", v.layout);
  bind("problems", v.problems);
  bind("students", v.students);
  bind("doubts", v.doubts);
  bind.if_set("warnings", v.warnings);
  bind.if_set("points", v.points);
  bind.if_set("assignment", v.assignment);
  bind.if_set("unmarked", v.unmarked);
}

}  // namespace judge
