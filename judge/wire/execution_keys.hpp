#pragma once
// Executions as they are stored and sent to workers. Judge0's own JSON is made in judge/judge0/.

#include "judge/model/execution.hpp"
#include "judge/wire/binding.hpp"

namespace judge {

void describe(auto& bind, RawText& v) { bind("base64", wire::Base64{v.bytes}); }

void describe(auto& bind, ExecutionMethod& v) {
  bind("language", v.language);
  bind.if_set("source_file", v.source_file);
  bind.if_set("compile", v.compile);
  bind.if_set("run", v.run);
}

void describe(auto& bind, ExecutionLimits& v) {
  bind("cpu_s", v.cpu_seconds);
  bind("extra_cpu_s", v.extra_cpu_seconds);
  bind("wall_s", v.wall_seconds);
  bind("memory_kb", v.memory_kb);
  bind("stack_kb", v.stack_kb);
  bind("file_kb", v.file_kb);
  bind("threads", v.threads);
  bind("repeats", v.repeats);
}

void describe(auto& bind, Execution& v) {
  bind("language_id", v.language_id);
  bind("method", v.method);
  bind.if_set("source", v.source);
  bind.if_set("input", v.input);
  bind.if_set("expected_output", v.expected_output);
  bind.if_set("archive", v.archive);
  bind.if_set("compiler_options", v.compiler_options);
  bind.if_set("arguments", v.arguments);
  bind.if_set("callback_url", v.callback_url);
  bind("limits", v.limits);
  bind.if_set("merges_errors", v.merges_errors);
  bind.if_set("time_per_process", v.time_per_process);
  bind.if_set("memory_per_process", v.memory_per_process);
}

void describe(auto& bind, ExecutionUsage& v) {
  bind("cpu_ms", v.cpu);
  bind("wall_ms", v.wall);
  bind("memory_kb", v.memory_kb);
  bind.if_set("exit_code", v.exit_code);
  bind.if_set("signal", v.signal);
}

void describe(auto& bind, ExecutionResult& v) {
  auto status = static_cast<int>(v.status);  // NOLINT(misc-const-correctness): reading JSON sets it
  bind("status", status);
  if (status != static_cast<int>(v.status)) v.status = static_cast<ExecutionStatus>(status);
  bind("output", v.output);
  bind("errors", v.errors);
  bind.if_set("compiler_output", v.compiler_output);
  bind.if_set("message", v.message);
  bind.if_set("usage", v.usage);
}

}  // namespace judge
