#include "judge/language/executable.hpp"

#include "judge/language/file_tree.hpp"
#include "judge/language/locales.hpp"
#include "judge/language/step.hpp"

namespace judge {
namespace {

void add_library_path(sandbox::Request& request, const std::string& path) {
  request.environment.push_back("PYTHONPATH=" + path);
  const auto option = std::ranges::find(request.argv, "-cp");
  if (option != request.argv.end() && std::next(option) != request.argv.end()) *std::next(option) += ":" + path;
}

}  // namespace

Executable::Executable(Judgehost& judgehost, Recipe recipe, const Build& built)
    : judgehost_{judgehost}, recipe_{std::move(recipe)}, files_{built.files}, folder_{judgehost.sandbox().folder()} {
  for (const StoredFile& file : built.files) folder_.share(judgehost.open(file.content), file.name);
  if (mentions_locales(recipe_.layout.files)) locales_ = judgehost.locales();
}

void Executable::copy_to(const sandbox::Folder& folder) const {
  for (const Path& file : files_below(folder_.path()))
    folder.share(Fd::open(file, O_RDONLY), file.lexically_relative(folder_.path()));
}

sandbox::Request request_to_run(const Recipe& recipe, const Limits& limits, bool all_in) {
  const Toolchain& toolchain = *recipe.toolchain;
  const Bytes allowance = toolchain.language.memory_allowance;
  const Bytes heap = all_in ? limits.memory - std::min(allowance, limits.memory / 2) : limits.memory;
  Placeholders values = toolchain.placeholders;
  values.insert({{"main", {recipe.layout.main}},
                 {"heap_kb", {std::to_string(heap / kKiB)}},
                 {"heap_mb", {std::to_string(heap / kMiB)}}});
  sandbox::Request request{.argv = expand(toolchain.language.run, values),
                           .environment = toolchain.environment,
                           .grants = toolchain.run_grants,
                           .limits = enforced(limits)};
  if (!recipe.library_path.empty()) add_library_path(request, join(recipe.library_path, ":"));
  if (!all_in) request.limits.memory += allowance;
  if (toolchain.language.unlimited_stack) request.limits.stack = sandbox::kUnlimitedStack;
  if (toolchain.language.allows_processes) request.permissions = sandbox::kScript;
  if (recipe.diagnostic) {
    // The sanitizers are shared libraries, and take their share of time and memory.
    request.grants = toolchain.compiler_grants;
    request.limits =
        enforced({.time = 5 * limits.time, .memory = (4 * limits.memory) + (512 * kMiB), .output = limits.output});
    request.limits.stack = limits.memory;
    append(request.environment,
           {"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:print_legend=0:allocator_may_return_null=1",
            "UBSAN_OPTIONS=print_stacktrace=1"});
  }
  // Libraries look for these, and there is no list of users for them to fall back on.
  append(request.environment, {"USER=nobody", "LOGNAME=nobody", "HOME=/nonexistent"});
  return request;
}

sandbox::Request Executable::request(const Limits& limits, bool all_in) const {
  sandbox::Request request = request_to_run(recipe_, limits, all_in);
  request.folder = folder_.path();
  if (locales_) {
    request.grants.push_back(*locales_);
    request.environment.push_back("LOCPATH=" + locales_->native());
  }
  return request;
}

std::optional<sandbox::Folder> Executable::give_own_folder(sandbox::Request& request) const {
  if (!recipe_.toolchain->language.allows_files) return {};
  sandbox::Folder folder = folder_with(judgehost_, /*fixed=*/{}, files_);
  request.folder = folder.path();
  request.leavings = sandbox::Leavings::Nothing;
  give_scratch_space(request, kSolutionScratch);
  return folder;
}

sandbox::Limits enforced(const Limits& limits) {
  using namespace std::chrono_literals;
  return {.cpu = limits.time, .wall = (2 * limits.time) + 1s, .memory = limits.memory, .file_size = limits.output};
}

bool was_killed_while_starved(const sandbox::Report& run, const sandbox::Limits& limits) {
  const sandbox::Micros clearly_late = limits.wall * 5 / 4;
  return run.killed == sandbox::Kill::Wall && run.wall > clearly_late;
}

}  // namespace judge
