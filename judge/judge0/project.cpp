#include "judge/judge0/project.hpp"

#include <fmt/core.h>

#include "judge/files/io.hpp"
#include "judge/language/compile.hpp"
#include "judge/language/compiler_limits.hpp"
#include "judge/language/step.hpp"

namespace judge::judge0 {
namespace {

void add_java_option(sandbox::Request& request, const std::string& option) {
  for (std::string& setting : request.environment)
    if (setting.starts_with("JAVA_TOOL_OPTIONS=")) setting += " " + option;
}

void grant_installed_languages(Judgehost& judgehost, sandbox::Request& request) {
  for (const std::string& id : judgehost.installed_languages()) {
    try {
      for (const std::string& grant : judgehost.toolchain(id)->compiler_grants)
        if (!contains(request.grants, grant)) request.grants.push_back(grant);
    } catch (const InputError&) {
      continue;  // One that may not be used, since it would expose a secret.
    }
  }
}

}  // namespace

std::string script_called(const std::string& name, const Files& files) {
  const Strings names = names_in(files);
  return !contains(names, name) && contains(names, name + ".sh") ? name + ".sh" : name;
}

void equip_for_project(Judgehost& judgehost, const sandbox::Folder& folder, sandbox::Request& request) {
  grant_installed_languages(judgehost, request);
  append(request.environment, {"GHCRTS=-V0", "MONO_DISABLE_SHARED_AREA=1", "GODEBUG=asyncpreemptoff=1"});
  // Go ignores a go.mod that lies in the temporary folder itself.
  const Path temporary = folder.path() / ".tmp";
  if (!fs::exists(fs::symlink_status(temporary))) std::ignore = folder.create_writable(".tmp/.keep");
  std::ranges::replace(request.environment, "TMPDIR=" + request.folder, "TMPDIR=" + temporary.native());
  add_java_option(request, "-Djava.io.tmpdir=" + temporary.native());
}

void make_room_for_java(const Path& folder, Bytes heap, sandbox::Request& request) {
  constexpr Bytes kForTheMachine = 128 * kMiB;
  const auto is_javas = [](const fs::directory_entry& entry) {
    return contains(Strings{".class", ".jar", ".java"}, entry.path().extension().native());
  };
  add_java_option(request, fmt::format("-Xmx{}k", heap / kKiB));
  const fs::recursive_directory_iterator entries{folder, fs::directory_options::skip_permission_denied};
  if (std::ranges::any_of(entries, is_javas)) request.limits.memory += kForTheMachine;
}

StepResult build_project(Judgehost& judgehost, const Execution& execution, const Files& files,
                         const sandbox::Folder& folder, const std::stop_token& stop) {
  const std::string script = script_called("compile", files);
  if (!contains(names_in(files), script)) return {.succeeded = true};
  const auto toolchain = judgehost.toolchain(execution.method.language);
  Placeholders values = toolchain->placeholders;
  values["script"] = {script};
  sandbox::Request request{.argv = expand(execution.method.compile, values),
                           .folder = folder.path(),
                           .limits = kCompilerLimits,
                           .leavings = sandbox::Leavings::AllChanges};
  give_scratch_space(request, kCompilerLimits.scratch);
  give_shell(judgehost, request);
  equip_for_project(judgehost, folder, request);
  add_java_option(request, "-Xmx768m");

  const int64_t kills_before = sandbox::kills_for_memory();
  const sandbox::Output output;
  const sandbox::Report report = judgehost.sandbox().run_with_errors(request, sandbox::Input{}, output, output, {stop});
  StepResult result = result_of_build(request, report, read_all(output.file(), kMiB), kills_before);
  if (!result.succeeded && !result.passed_limit) require_scratch_room(judgehost);
  return result;
}

}  // namespace judge::judge0
