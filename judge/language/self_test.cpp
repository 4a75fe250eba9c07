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

// The note of a self-test is one of these words, and after a pass the optional flags.
constexpr const char* kSelfTestPassed = "passed";
constexpr const char* kSelfTestFailed = "failed";

Hash self_test_key(Judgehost& judgehost, const Toolchain& toolchain) {
  const sandbox::Barriers barriers = judgehost.sandbox().barriers();
  const auto& probes = toolchain.language.probes;
  return hash_of_parts({"self-test", toolchain.identity, toolchain.surroundings,
                        version_of(judgehost.installation().launcher()),
                        fmt::format("{} {}", barriers.namespaces, barriers.landlock),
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
  const Strings words = words_of(read_all(judgehost.open(*note)));
  auto warmed = recall_warmed(judgehost, toolchain);
  if (words.empty() || words.front() != kSelfTestPassed || !warmed) return {};
  return Readiness{.key = key, .flags = {words.begin() + 1, words.end()}, .warmed = std::move(*warmed)};
}

std::vector<StoredFile> obtain_warmed(Judgehost& judgehost, const Toolchain& toolchain, const std::stop_token& stop) {
  if (auto known = recall_warmed(judgehost, toolchain)) return std::move(*known);
  Build made = warm_up(judgehost, toolchain, stop);
  if (!made.succeeded) throw BrokenToolchain{toolchain.language, Verdict::CE, "`warm_up` failed: " + made.message};
  judgehost.cache().note(warm_up_key(toolchain), judgehost.cache().put(to_json(made.files)));
  return std::move(made.files);
}

void run_sum_probe(Judgehost& judgehost, const Recipe& recipe, const Build& built, const std::stop_token& stop) {
  constexpr size_t kShown = 2000;
  const Language& language = recipe.toolchain->language;
  const Executable program{judgehost, recipe, built};
  const sandbox::Output output;
  const sandbox::Request request =
      program.request({.time = std::chrono::seconds{20}, .memory = 512 * kMiB}, /*all_in=*/false);
  const sandbox::Report report = judgehost.sandbox().run(request, sandbox::Input{"20 22\n"}, output, {stop});
  if (!report.succeeded())
    throw BrokenToolchain{language, Verdict::RE,
                          fmt::format("exit code {}, signal {}\n{}", report.exit_code, report.signal,
                                      shorten(trim(report.errors), kShown))};
  if (const std::string printed = read_all(output.file(), kShown); trim(printed) != "42")
    throw BrokenToolchain{language, Verdict::WA, "for 20 + 22 it printed: " + printed};
}

Readiness test_toolchain(Judgehost& judgehost, const ToolchainPtr& toolchain, const Hash& key,
                         const std::stop_token& stop) {
  const Language& language = toolchain->language;
  Readiness readiness{.key = key, .warmed = obtain_warmed(judgehost, *toolchain, stop)};
  if (!language.probes.contains(Verdict::AC)) return readiness;
  const Files probe{{.name = "probe" + language.extensions.front(), .bytes = language.probes.at(Verdict::AC)}};
  const Recipe recipe{.toolchain = toolchain, .layout = lay_out(language, probe), .plain = true};
  if (!recipe.layout.error.empty()) throw BrokenToolchain{language, Verdict::CE, recipe.layout.error};

  const Build built = compile(judgehost, recipe, readiness, stop).build;
  if (!built.succeeded) throw BrokenToolchain{language, Verdict::CE, built.message};
  if (!language.internal) run_sum_probe(judgehost, recipe, built, stop);  // A plugin is no program.
  for (const std::string& flag : language.optional_flags) {
    readiness.flags.push_back(flag);
    const bool is_accepted = compile(judgehost, recipe, readiness, stop).silent;
    if (!is_accepted) readiness.flags.pop_back();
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
    cache.note(key, cache.put(fmt::format("{} {}", kSelfTestPassed, join(readiness.flags, " "))));
    return readiness;
  } catch (const BrokenToolchain& failure) {
    state.failure = failure;
    state.failed_at = std::chrono::steady_clock::now();
    cache.note(key, cache.put(kSelfTestFailed));
    throw;
  }
}

}  // namespace judge
