#include "judge/grading/helper.hpp"

#include "judge/language/step.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"
#include "judge/problem/problem.hpp"
#include "sandbox/grants.hpp"

namespace judge {
namespace {

/// The plugin host's words for the roles, in their order.
constexpr std::array kPluginRoles{"solve", "validate", "generate", "shrink"};

Limits helper_limits(const Limits& limits) {
  return {.time = std::max<Millis>(Helper::kTimeFactor * limits.time, std::chrono::seconds{10}),
          .memory = std::max(limits.memory, 2 * kGiB),
          .output = kMaxTestSize};
}

}  // namespace

std::string Helper::Result::complaint() const {
  constexpr size_t kLongestQuote = 2000;
  std::string text = failure ? failure->message : "failed";
  const std::string_view said = trim(report.errors);
  if (!said.empty()) text += ":\n" + valid_utf8(shorten(said, kLongestQuote));
  return text;
}

Helper::Helper(Judgehost& judgehost, const Program& program, ProgramKind kind, const Limits& limits,
               std::stop_token stop)
    : judgehost_{judgehost}, stop_{std::move(stop)} {
  const bool is_plugin = program.language.empty();
  if (is_plugin) {
    const sandbox::Folder& folder = plugin_folder_.emplace(judgehost.sandbox().folder());
    sandbox::copy_all(Fd::open(judgehost.installation().plugin_host(), O_RDONLY), folder.create("plugin-host"));
    folder.share(judgehost.open(program.files.at(0).content), "plugin.so");
    request_ = {.argv = {"./plugin-host", "./plugin.so"},
                .folder = folder.path(),
                .grants = sandbox::system_libraries(),
                .limits = enforced(helper_limits(limits))};
    role_ = {kPluginRoles.at(static_cast<size_t>(kind))};
    return;
  }
  const auto toolchain = judgehost.toolchain(program.language);
  const Recipe recipe{.toolchain = toolchain,
                      .layout = lay_out(toolchain->language, read_stored(judgehost, program.files))};
  const Build built = build(judgehost, recipe, stop_);
  if (!built.succeeded)
    throw InputError{"the " + name_of(kind) + " does not compile:\n" + built.message, Refusal::BrokenProblem};
  executable_.emplace(judgehost, recipe, built);
  request_ = executable_->request(helper_limits(limits), /*all_in=*/false);
}

Helper::Result Helper::run(const Strings& arguments, const sandbox::Input& input) const {
  Strings all = role_;
  append(all, arguments);
  return run_with(request_, all, input);
}

Helper::Result Helper::run_within(Millis time, const sandbox::Input& input) const {
  const sandbox::Limits shorter = enforced({.time = time});
  sandbox::Request request = request_;
  request.limits.cpu = shorter.cpu;
  request.limits.wall = shorter.wall;
  return run_with(std::move(request), role_, input);
}

Helper::Result Helper::run_with(sandbox::Request request, const Strings& arguments, const sandbox::Input& input) const {
  append(request.argv, arguments);
  const auto own_folder = executable_ ? executable_->give_own_folder(request) : std::nullopt;
  Result result;
  result.report = judgehost_.sandbox().run(request, input, result.output, {.stop = stop_});
  result.failure = failure_of(result.report, request.limits);
  if (result.failure && result.failure->verdict == Verdict::JE)
    throw std::runtime_error{"a program of the problem " + result.failure->message};
  if (executable_)
    result.report.errors = in_authors_terms(result.report.errors, executable_->recipe().layout, executable_->folder());
  return result;
}

sandbox::Request Helper::request_in(const sandbox::Folder& folder) const {
  executable_.value().copy_to(folder);
  sandbox::Request request = request_;
  request.folder = folder.path();
  if (executable_->recipe().toolchain->language.allows_files) give_scratch_space(request, kSolutionScratch);
  return request;
}

std::vector<ProgramKind> Helper::kinds() const {
  const Result result = run_with(request_, {"roles"}, sandbox::Input{});
  if (result.failure) throw InputError{"the plugin " + result.complaint(), Refusal::BrokenProblem};
  const Strings roles = words_of(read_all(result.output.file()));
  std::vector<ProgramKind> found;
  for (size_t i = 0; i < kPluginRoles.size(); ++i)
    if (contains(roles, kPluginRoles[i])) found.push_back(static_cast<ProgramKind>(i));
  return found;
}

}  // namespace judge
