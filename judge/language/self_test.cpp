#include "judge/language/self_test.hpp"

#include <fmt/core.h>

#include "judge/files/hash.hpp"
#include "judge/language/compile.hpp"
#include "judge/language/executable.hpp"
#include "judge/model/unicode.hpp"
#include "judge/wire/json.hpp"

namespace judge {
namespace {

using ToolchainPtr = std::shared_ptr<const Toolchain>;

// The note of a self-test starts with one of the first two words. After a pass come the others where they hold, and the
// optional flags.
constexpr const char* kSelfTestPassed = "passed";
constexpr const char* kSelfTestFailed = "failed";
constexpr const char* kTakesPlugin = "plugin";
constexpr const char* kForks = "forks";

Hash self_test_key(Judgehost& judgehost, const Toolchain& toolchain) {
  const sandbox::Barriers barriers = judgehost.sandbox().barriers();
  const auto& probes = toolchain.language.probes;
  return hash_of_parts({"self-test", toolchain.identity, toolchain.surroundings,
                        version_of(judgehost.installation().launcher()),
                        version_of(judgehost.installation().fork_library()),
                        fmt::format("{} {} {}", barriers.namespaces, barriers.landlock, toolchain.language.forks),
                        probes.contains(Verdict::AC) ? probes.at(Verdict::AC) : ""});
}

Hash warm_up_key(const Toolchain& toolchain) { return hash_of_parts({"warmed", toolchain.identity}); }

std::optional<std::vector<StoredFile>> recall_warmed(Judgehost& judgehost, const Toolchain& toolchain) {
  if (toolchain.language.warm_up.empty()) return std::vector<StoredFile>{};
  return recall_files(judgehost, warm_up_key(toolchain));
}

std::optional<Readiness> recall_readiness(Judgehost& judgehost, const Toolchain& toolchain, const Hash& key) {
  const auto note = judgehost.cache().recall(key);
  if (!note) return {};
  Strings words = words_of(read_all(judgehost.open(*note)));
  auto warmed = recall_warmed(judgehost, toolchain);
  if (words.empty() || words.front() != kSelfTestPassed || !warmed) return {};
  const bool takes_plugin = std::erase(words, kTakesPlugin) > 0;
  const bool forks = std::erase(words, kForks) > 0;
  return Readiness{.key = key,
                   .flags = {words.begin() + 1, words.end()},
                   .warmed = std::move(*warmed),
                   .takes_plugin = takes_plugin,
                   .forks = forks};
}

std::string note_of_pass(const Readiness& readiness) {
  Strings words{kSelfTestPassed};
  if (readiness.takes_plugin) words.emplace_back(kTakesPlugin);
  if (readiness.forks) words.emplace_back(kForks);
  append(words, readiness.flags);
  return join(words, " ");
}

/// Without files if the language has no such probe.
Layout layout_of_sum_probe(const Language& language) {
  if (!language.probes.contains(Verdict::AC)) return {};
  return lay_out(language, {{.name = "probe" + language.extensions.front(), .bytes = language.probes.at(Verdict::AC)}});
}

std::vector<StoredFile> obtain_warmed(Judgehost& judgehost, const Toolchain& toolchain, const std::stop_token& stop) {
  if (auto known = recall_warmed(judgehost, toolchain)) return std::move(*known);
  Build made = warm_up(judgehost, toolchain, layout_of_sum_probe(toolchain.language), stop);
  if (!made.succeeded && !toolchain.language.warm_up_may_fail)
    throw BrokenToolchain{toolchain.language, Verdict::CE, "`warm_up` failed: " + made.message};
  judgehost.cache().note(warm_up_key(toolchain), judgehost.cache().put(to_json(made.files)));
  return std::move(made.files);
}

struct SumProbe {
  sandbox::Report report;
  std::string printed;

  [[nodiscard]] bool is_right() const { return report.succeeded() && trim(printed) == "42"; }
};

constexpr size_t kShownOfProbe = 2000;

SumProbe run_sum_probe(Judgehost& judgehost, const Executable& program, bool may_fork, const std::stop_token& stop) {
  sandbox::Request request =
      program.request({.time = std::chrono::seconds{20}, .memory = 512 * kMiB}, /*all_in=*/false);
  const auto own_folder = program.give_own_folder(request);
  const sandbox::Input input{program.recipe().toolchain->language.input_of_probes()};
  request.may_fork = may_fork;
  if (may_fork) request.limits.wall = std::chrono::seconds{5};  // It may hang, and is only a shortcut.
  const sandbox::Output output;
  sandbox::Report report = judgehost.sandbox().run(request, input, output, {stop});
  return {.report = std::move(report), .printed = read_all(output.file(), kShownOfProbe)};
}

void require_right_sum(const Language& language, const SumProbe& probe) {
  const sandbox::Report& report = probe.report;
  if (!report.succeeded())
    throw BrokenToolchain{language, Verdict::RE,
                          fmt::format("exit code {}, signal {}\n{}", report.exit_code, report.signal,
                                      shorten(trim(report.errors), kShownOfProbe))};
  if (!probe.is_right()) throw BrokenToolchain{language, Verdict::WA, "for 20 + 22 it printed: " + probe.printed};
}

/// Builds the probe, and adds the optional flags that the compiler takes.
Build build_probe(Judgehost& judgehost, const Recipe& recipe, Readiness& readiness, const std::stop_token& stop) {
  const Language& language = recipe.toolchain->language;
  readiness.flags = language.optional_flags;
  Compiled compiled = compile(judgehost, recipe, readiness, stop);
  if (compiled.silent || readiness.flags.empty()) return std::move(compiled.build);

  readiness.flags.clear();
  compiled = compile(judgehost, recipe, readiness, stop);
  if (!compiled.build.succeeded || language.optional_flags.size() == 1) return std::move(compiled.build);
  for (const std::string& flag : language.optional_flags) {
    readiness.flags.push_back(flag);
    const bool is_accepted = compile(judgehost, recipe, readiness, stop).silent;
    if (!is_accepted) readiness.flags.pop_back();
  }
  return std::move(compiled.build);
}

Readiness test_toolchain(Judgehost& judgehost, const ToolchainPtr& toolchain, const Hash& key,
                         const std::stop_token& stop) {
  const Language& language = toolchain->language;
  Readiness readiness{.key = key, .warmed = obtain_warmed(judgehost, *toolchain, stop)};
  if (!language.probes.contains(Verdict::AC)) return readiness;
  const Recipe recipe{.toolchain = toolchain, .layout = layout_of_sum_probe(language), .plain = true};
  if (!recipe.layout.error.empty()) throw BrokenToolchain{language, Verdict::CE, recipe.layout.error};

  const Build built = build_probe(judgehost, recipe, readiness, stop);
  if (!built.succeeded) throw BrokenToolchain{language, Verdict::CE, built.message};
  readiness.takes_plugin = !language.precompiled.empty() && takes_gcc_plugin(judgehost, toolchain, readiness, stop);
  if (language.internal) return readiness;  // A solver plugin is no program.

  const Executable program{judgehost, recipe, built};
  require_right_sum(language, run_sum_probe(judgehost, program, /*may_fork=*/false, stop));
  if (language.forks && !language.allows_files) {
    const SumProbe forked = run_sum_probe(judgehost, program, /*may_fork=*/true, stop);
    readiness.forks = forked.report.forked && forked.is_right();
  }
  return readiness;
}

std::string cause_in_words(Verdict verdict, const std::string& detail) {
  return valid_utf8(fmt::format("a known AC got {}; check the language's commands, grants and probes: {}",
                                name_of(verdict), trim(detail)));
}

/// Throws Cancelled if `stop` fires while it waits.
std::unique_lock<std::timed_mutex> lock_unless_stopped(std::timed_mutex& mutex, const std::stop_token& stop) {
  std::unique_lock lock{mutex, std::defer_lock};
  while (!lock.try_lock_for(std::chrono::milliseconds{50}))
    if (stop.stop_requested()) throw sandbox::Cancelled{};
  return lock;
}

}  // namespace

BrokenToolchain::BrokenToolchain(const Language& language, Verdict probe_verdict, const std::string& detail)
    : Error{fmt::format("{} does not work on this judge. In its self-test, {}\nStaff: check the installation, fix "
                        "what is wrong, and rejudge",
                        language.name, cause_in_words(probe_verdict, detail)),
            Remedy::CheckInstallation},
      verdict{probe_verdict},
      cause{cause_in_words(probe_verdict, detail)} {}

Readiness SelfTests::require(Judgehost& judgehost, const ToolchainPtr& toolchain, const std::stop_token& stop) {
  constexpr std::chrono::seconds kFailureStandsFor{
      10};  // So that a class does not try it three times for each student.
  const Hash key = self_test_key(judgehost, *toolchain);
  State& state = state_of(key);
  const auto lock = lock_unless_stopped(state.mutex, stop);
  if (auto known = recall_readiness(judgehost, *toolchain, key)) return std::move(*known);
  if (state.failure && std::chrono::steady_clock::now() < state.failed_at + kFailureStandsFor)
    throw BrokenToolchain{*state.failure};
  return test_and_record(judgehost, toolchain, key, state, stop);
}

Readiness SelfTests::repeat(Judgehost& judgehost, const ToolchainPtr& toolchain, const std::stop_token& stop) {
  const Hash key = self_test_key(judgehost, *toolchain);
  State& state = state_of(key);
  const auto lock = lock_unless_stopped(state.mutex, stop);
  return test_and_record(judgehost, toolchain, key, state, stop);
}

SelfTests::State& SelfTests::state_of(const Hash& key) {
  const std::scoped_lock lock{mutex_};
  return states_[key];
}

Readiness SelfTests::test_and_record(Judgehost& judgehost, const ToolchainPtr& toolchain, const Hash& key, State& state,
                                     const std::stop_token& stop) {
  Cache& cache = judgehost.cache();
  try {
    Readiness readiness = test_toolchain(judgehost, toolchain, key, stop);
    cache.note(key, cache.put(note_of_pass(readiness)));
    return readiness;
  } catch (const BrokenToolchain& failure) {
    state.failure = failure;
    state.failed_at = std::chrono::steady_clock::now();
    cache.note(key, cache.put(kSelfTestFailed));
    throw;
  }
}

}  // namespace judge
