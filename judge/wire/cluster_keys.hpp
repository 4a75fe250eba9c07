#pragma once

#include "judge/model/cluster.hpp"
#include "judge/wire/binding.hpp"
#include "judge/wire/execution_keys.hpp"

namespace judge {

void describe(auto& bind, WorkerInfo& v) {
  bind("name", v.name);
  bind("slots", v.slots);
  bind("languages", v.languages);
  bind.if_set("definitions", v.definitions);
  bind.if_set("declined", v.declined);
  bind.if_set("course_languages", v.course_languages);
}

void describe(auto& bind, DaemonInfo& v) {
  bind("claim", v.claim);
  bind("languages", v.languages);
}

void describe(auto& bind, JobNotice& v) {
  bind("lease", v.lease);
  bind("task", v.task);
}

void describe(auto& bind, RemoteTask& v) {
  bind("lease", v.lease);
  bind("manifest", v.manifest);
  bind("language", v.language);
  bind("files", v.files);
  bind("reusable", v.reusable);
  bind("live", v.live);
  bind("trial", v.trial);
  bind("trial_input", v.trial_input);
  bind("to_explain", v.to_explain);
  bind.if_set("execution", v.execution);
  bind.if_set("course_languages", v.course_languages);
}

void describe(auto& bind, RemoteOutcome& v) {
  bind("judgement", v.judgement);
  bind("feedback", v.feedback);
  bind.if_set("executed", v.executed);
  bind("error", v.error);
  bind("lacks", v.lacks);
  bind.if_set("not_installed", v.not_installed);
  bind.if_set("obstacle", v.obstacle);
}

}  // namespace judge
