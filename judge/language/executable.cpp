#include "judge/language/executable.hpp"

namespace judge {

Executable::Executable(Workbench& bench, Recipe recipe, const Build& built)
    : recipe_{std::move(recipe)}, folder_{bench.sandbox().folder()} {
  for (const StoredFile& file : built.files) folder_.share(bench.open(file.content), file.name);
}

sandbox::Request Executable::request(const Limits& limits, bool all_in) const {
  const Toolchain& toolchain = *recipe_.toolchain;
  const Bytes allowance = toolchain.language.memory_allowance;
  const Bytes heap = all_in ? limits.memory - std::min(allowance, limits.memory / 2) : limits.memory;
  Placeholders values = toolchain.placeholders;
  values.insert({{"main", {recipe_.layout.main}},
                 {"heap_kb", {std::to_string(heap / kKiB)}},
                 {"heap_mb", {std::to_string(heap / kMiB)}}});
  sandbox::Request request{.argv = expand(toolchain.language.run, values),
                           .environment = toolchain.environment,
                           .folder = folder_.path(),
                           .grants = toolchain.run_grants,
                           .limits = enforced(limits)};
  if (!all_in) request.limits.memory += allowance;
  return request;
}

sandbox::Limits enforced(const Limits& limits) {
  using namespace std::chrono_literals;
  return {.cpu = limits.time, .wall = (2 * limits.time) + 1s, .memory = limits.memory, .file_size = limits.output};
}

}  // namespace judge
