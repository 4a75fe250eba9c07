#include "judge/language/step.hpp"

#include <boost/regex.hpp>

#include "judge/files/hash.hpp"
#include "judge/language/build.hpp"
#include "judge/language/compile.hpp"
#include "judge/language/executable.hpp"
#include "judge/language/shell.hpp"
#include "judge/model/unicode.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

constexpr Bytes kLongestStepOutput = 256 * kKiB;

Hash key_of_step(const Step& step) {
  return hash_of_parts({"step", step.toolchain->identity, step.toolchain->surroundings, hash_of_parts(step.argv),
                        to_json(step.files), hash_of_parts(step.more_grants), hash_of_parts(step.more_environment)});
}

/// The output is noted as one more file, which has no name.
std::optional<StepResult> recall_step(Judgehost& judgehost, const Hash& key) {
  auto files = recall_files(judgehost, key);
  if (!files) return {};
  const Hash output = files->back().content;
  files->pop_back();
  return StepResult{.succeeded = true, .output = read_all(judgehost.open(output)), .files = std::move(*files)};
}

void note_step(Judgehost& judgehost, const Hash& key, const StepResult& result) {
  std::vector<StoredFile> files = result.files;
  files.push_back({.content = judgehost.cache().put(result.output)});
  judgehost.cache().note(key, judgehost.cache().put(to_json(files)));
}

void let_run_what_it_writes(Judgehost& judgehost, sandbox::Request& request) {
  const Path library = judgehost.copy_for_guests(judgehost.installation().script_library());
  if (contains(request.grants, library.parent_path().native())) return;
  request.grants.push_back(library.parent_path());
  request.environment.push_back("LD_PRELOAD=" + library.native());
}

sandbox::Request request_for_step(Judgehost& judgehost, const Step& step, const sandbox::Folder& folder) {
  sandbox::Request request{.permissions = sandbox::kTool,
                           .argv = step.argv,
                           .environment = step.toolchain->environment,
                           .folder = folder.path(),
                           .grants = step.toolchain->compiler_grants,
                           .limits = step.limits};
  give_scratch_space(request, step.limits.scratch);
  append(request.grants, step.more_grants);
  append(request.environment, step.more_environment);
  if (step.is_script) {
    request.permissions = sandbox::kScript;
    request.leavings = sandbox::Leavings::AllChanges;
    let_run_what_it_writes(judgehost, request);
  }
  return request;
}

/// The step's command ends in its source, and compiles the header in its place.
std::optional<Fd> precompile_for_step(Judgehost& judgehost, Step step, const std::stop_token& stop) {
  constexpr Bytes kLargestHeader = 512 * kMiB;
  const sandbox::Folder folder = judgehost.sandbox().folder();
  write_all(folder.create(kPreludeFile), step.prelude);
  step.argv.back() = kPreludeFile;
  sandbox::Request request = request_for_step(judgehost, step, folder);
  append(request.argv, {"-o", "precompiled"});
  request.limits.file_size = kLargestHeader;
  request.limits.scratch = kLargestHeader;
  if (!judgehost.sandbox().run(request, sandbox::Input{}, sandbox::Output{}, {stop}).succeeded()) return {};
  return open_left_file(folder.path() / "precompiled");
}

Preludes::Folder stage_prelude(Judgehost& judgehost, const Step& step, const std::stop_token& stop) {
  const Strings flags{step.argv.begin(), step.argv.end() - 1};
  const Hash command = hash_of_parts({step.toolchain->identity, hash_of_parts(flags)});
  const auto precompile = [&](const std::string&) { return precompile_for_step(judgehost, step, stop); };
  return judgehost.preludes().stage(judgehost.sandbox(), judgehost.cache(), command, {step.prelude}, precompile).folder;
}

StepResult carry_out(Judgehost& judgehost, const Step& step, const std::stop_token& stop) {
  const std::vector<StoredFile> none;
  const sandbox::Folder folder =
      folder_with(judgehost, step.is_script ? none : step.files, step.is_script ? step.files : none);
  sandbox::Request request = request_for_step(judgehost, step, folder);
  const Preludes::Folder prelude = step.prelude.empty() ? nullptr : stage_prelude(judgehost, step, stop);
  if (prelude) {
    append(request.argv, {"-include", prelude->path() / kPreludeFile});
    request.grants.push_back(prelude->path());
  }

  const int64_t kills_before = sandbox::kills_for_memory();
  const sandbox::Output output;
  const sandbox::Report report = judgehost.sandbox().run(request, sandbox::Input{}, output, {stop});
  const std::string printed = read_all(output.file(), kLongestStepOutput) + report.errors;
  StepResult result = result_of_build(request, report, printed, kills_before);
  if (!result.succeeded) return result;
  result.files = store_left_files(judgehost, folder.path(), [&](const std::string& name) {
    return step.is_script || std::ranges::count(step.files, name, &StoredFile::name) == 0;
  });
  return result;
}

}  // namespace

StepResult result_of_build(const sandbox::Request& request, const sandbox::Report& report, const std::string& printed,
                           int64_t kills_before) {
  const std::string output = valid_utf8(in_guests_terms(printed, request.folder));
  if (const std::string limit = limit_passed(report, request.limits); !limit.empty())
    return {.passed_limit = true, .output = "the build " + limit + "\n" + output};
  if (!report.succeeded())
    if (const std::string failure = host_failure_in(report, kills_before); !failure.empty())
      throw std::runtime_error{failure};
  return {.succeeded = report.succeeded(), .output = output};
}

StepResult run_step(Judgehost& judgehost, const Step& step, const std::stop_token& stop) {
  const Hash key = key_of_step(step);
  const KeyLocks::Lock lock = judgehost.steps_under_way().lock(key, stop);  // Whoever comes second finds it done.
  if (auto known = recall_step(judgehost, key)) return std::move(*known);
  StepResult result = carry_out(judgehost, step, stop);
  if (result.succeeded)
    note_step(judgehost, key, result);
  else
    require_scratch_room(judgehost);
  return result;
}

Strings compiler_command(Judgehost& judgehost, const std::shared_ptr<const Toolchain>& toolchain,
                         const std::stop_token& stop) {
  Strings argv = expand({toolchain->language.compile.at(0), "{options}"}, toolchain->placeholders);
  append(argv, judgehost.self_tests().require(judgehost, toolchain, stop).flags);
  append(argv, {"-fsigned-char", "-ffp-contract=off", "-fstack-clash-protection", "-pipe"});
  return argv;
}

sandbox::Request shell_request(Judgehost& judgehost, const std::string& line, const Path& folder,
                               const Limits& limits) {
  sandbox::Request request{.argv = {judgehost.toolchain(kShellLanguage)->placeholders.at("bash").front(), "-c", line},
                           .folder = folder,
                           .limits = enforced(limits),
                           .leavings = sandbox::Leavings::AllChanges};
  request.limits.stack = kStepLimits.stack;
  give_scratch_space(request, kStepLimits.scratch);
  give_shell(judgehost, request);
  return request;
}

void give_scratch_space(sandbox::Request& request, Bytes size) {
  request.permissions.files = true;
  request.limits.scratch = size;
  std::erase_if(request.environment, [](const std::string& setting) { return setting.starts_with("HOME="); });
  append(request.environment, {"TMPDIR=" + request.folder, "HOME=" + request.folder});
}

void give_shell(Judgehost& judgehost, sandbox::Request& request) {
  const auto shell = judgehost.toolchain(kShellLanguage);
  let_run_what_it_writes(judgehost, request);
  request.permissions = sandbox::kScript;
  for (const std::string& grant : shell->compiler_grants)
    if (!contains(request.grants, grant)) request.grants.push_back(grant);
  for (const std::string& setting : shell->environment) {
    const auto sets_the_same = [&](const std::string& own) {
      return own.starts_with(setting.substr(0, setting.find('=') + 1));
    };
    if (std::ranges::none_of(request.environment, sets_the_same)) request.environment.push_back(setting);
  }
}

std::string in_guests_terms(std::string text, const Path& folder) {
  static const boost::regex kJavasNotice{R"(Picked up JAVA_TOOL_OPTIONS: [^\n]*\n)"};
  text = replace_all(replace_all(std::move(text), folder.native() + "/", ""), folder.native(), ".");
  return boost::regex_replace(without_runtime_notices(std::move(text)), kJavasNotice, "");
}

}  // namespace judge
