#pragma once

#include "judge/model/reports.hpp"

namespace judge {

void describe(auto& bind, ProblemList& v) { bind("problems", v.problems); }

void describe(auto& bind, Checkup::Language& v) {
  bind("id", v.id);
  bind("name", v.name);
  bind("installed", v.installed);
  bind("toolchain", v.toolchain);
  bind("verdicts", v.verdicts);
  bind.if_set("remedy", v.remedy);
}

void describe(auto& bind, Checkup& v) {
  bind("ok", v.ok);
  bind("namespaces", v.namespaces);
  bind("landlock_abi", v.landlock_abi);
  bind("jobs", v.jobs);
  bind("data", v.data);
  bind("cache", v.cache);
  bind("languages", v.languages);
  bind("remedies", v.remedies);
}

}  // namespace judge
