#pragma once

#include "judge/language/language.hpp"
#include "judge/wire/binding.hpp"

namespace judge {

void describe(auto& bind, Language& v) {
  bind("id", v.id);
  bind("name", v.name);
  bind("family", v.family);
  bind.if_set("package", v.package);
  bind("syntax", v.syntax);
  bind.if_set("native", v.native);
  bind.if_set("static", v.is_static);
  bind.if_set("internal", v.internal);
  bind.if_set("variant", v.variant);
  bind.if_set("secondary", v.secondary);
  bind.if_set("accessory", v.accessory);
  bind.if_set("on_request", v.on_request);
  bind.if_set("allows_files", v.allows_files);
  bind.if_set("allows_processes", v.allows_processes);
  bind("extensions", v.extensions);
  bind.if_set("headers", v.headers);
  bind.if_set("tools", v.tools);
  bind.if_set("versioned", v.versioned);
  bind.if_set("grants", v.grants);
  bind.if_set("compiler_grants", v.compiler_grants);
  bind.if_set("environment", v.environment);
  bind.if_set("options", v.options);
  bind.if_set("compile", v.compile);
  bind.if_set("diagnose", v.diagnose);
  bind.if_set("keep", v.keep);
  bind("run", v.run);
  bind.if_set("optional_flags", v.optional_flags);
  bind.if_set("warm_up", v.warm_up);
  bind.if_set("warm_up_may_fail", v.warm_up_may_fail);
  bind.if_set("warmed", v.warmed);
  bind.if_set("precompiled", v.precompiled);
  bind.if_set("linkers", v.linkers);
  bind.if_set("memory_allowance_bytes", v.memory_allowance);
  bind.if_set("forks", v.forks);
  bind.if_set("only_checked", v.only_checked);
  bind.if_set("unlimited_stack", v.unlimited_stack);
  bind.if_set("not_forked_with", v.not_forked_with);
  bind.if_set("imported_ahead", v.imported_ahead);
  bind.if_set("out_of_memory", v.out_of_memory);
  bind.if_set("probes", v.probes);
  bind.if_set("probe_input", v.probe_input);
}

}  // namespace judge
