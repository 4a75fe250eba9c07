// An ICPC package's limits: those in problem.yaml, and the time limits that DOMjudge keeps elsewhere.
#include <fmt/core.h>

#include "judge/language/build.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/icpc.hpp"
#include "judge/problem/output_only.hpp"

namespace judge {
namespace {

// The bounds of the numbers under `limits`.
constexpr double kLeastIcpcLimit = 0.001;
constexpr double kMostIcpcSeconds = 600;
constexpr double kMostValidationSeconds = 3600;
constexpr double kMostMemoryMegabytes = 65536;
constexpr double kMostOutputMegabytes = 1024;
constexpr double kMostCodeKilobytes = 1e9;
constexpr double kMostTimeFactor = 1000;
constexpr double kMostUnenforcedLimit = 1e6;  ///< For those that are only compared with the judge's own.

// What the format assumes where a package says nothing.
constexpr Bytes kUsualIcpcMemory = 2 * kGiB;
constexpr Bytes kUsualIcpcOutput = 8 * kMiB;
constexpr Millis kUsualTimeResolution = std::chrono::seconds{1};

struct TimeFactors {
  double accepted_to_limit = 0;
  double limit_to_too_slow = 0;
};
constexpr TimeFactors kLegacyTimeFactors{.accepted_to_limit = 5, .limit_to_too_slow = 2};
constexpr TimeFactors kCurrentTimeFactors{.accepted_to_limit = 2, .limit_to_too_slow = 1.5};

/// An empty map if the key is missing.
Yaml map_under(const Yaml& map, const char* key) {
  const Yaml* value = map.find(key);
  return value ? *value : Yaml{};
}

std::optional<double> number_under(const Yaml& map, const char* key, double most) {
  const Yaml* value = map.find(key);
  if (!value) return {};
  return value->number(kLeastIcpcLimit, most);
}

std::optional<Millis> seconds_under(const Yaml& map, const char* key, double most) {
  const auto seconds = number_under(map, key, most);
  if (!seconds) return {};
  return from_seconds(*seconds);
}

std::optional<Bytes> megabytes_under(const Yaml& map, const char* key, double most) {
  const auto megabytes = number_under(map, key, most);
  if (!megabytes) return {};
  return static_cast<Bytes>(*megabytes * kMiB);
}

Millis domjudge_seconds(std::string_view text, const Path& file) {
  const auto seconds = parse_number(trim(text));
  if (!seconds || *seconds < kLeastIcpcLimit || *seconds > kMostIcpcSeconds)
    throw InputError{fmt::format("{}: the time limit must be a number of seconds like 2 or 0.5, up to {:g}",
                                 file.native(), kMostIcpcSeconds)};
  return from_seconds(*seconds);
}

/// As in DOMjudge, problem.yaml goes before domjudge-problem.ini, and that before .timelimit.
std::optional<Millis> stated_time_limit(const Yaml& limits, const DomjudgeKeys& ini, const Path& folder,
                                        Problem& problem) {
  std::optional<Millis> time = seconds_under(limits, "time_limit", kMostIcpcSeconds);
  if (!time && ini.contains("timelimit")) time = domjudge_seconds(ini.at("timelimit"), folder / "domjudge-problem.ini");
  const Path file = folder / ".timelimit";
  if (!fs::exists(file)) return time;
  const std::string text = read_text(file, kMiB);
  if (!time) return domjudge_seconds(text, file);
  if (from_seconds(parse_number(trim(text)).value_or(0)) != *time)
    problem.warn(
        fmt::format("{} is ignored, as the package also states a limit of {}", file.native(), format_duration(*time)));
  return time;
}

Problem::Inference read_inference(const Yaml& limits, double usual_multiplier) {
  const Yaml multipliers = map_under(limits, "time_multipliers");
  multipliers.allow_keys({"ac_to_time_limit", "time_limit_to_tle"});
  const double by_legacy_key = number_under(limits, "time_multiplier", kMostTimeFactor).value_or(usual_multiplier);
  return {.multiplier = number_under(multipliers, "ac_to_time_limit", kMostTimeFactor).value_or(by_legacy_key),
          .resolution = seconds_under(limits, "time_resolution", kMostIcpcSeconds).value_or(kUsualTimeResolution)};
}

double read_safety_margin(const Yaml& limits, double usual_margin) {
  const double by_legacy_key = number_under(limits, "time_safety_margin", kMostTimeFactor).value_or(usual_margin);
  const Yaml multipliers = map_under(limits, "time_multipliers");
  return number_under(multipliers, "time_limit_to_tle", kMostTimeFactor).value_or(by_legacy_key);
}

void read_size_limits(const Yaml& limits, const GivenLimits& given, Problem& problem) {
  Rules& rules = problem.rules;
  if (const auto memory = megabytes_under(limits, "memory", kMostMemoryMegabytes)) {
    rules.limits.memory = *memory;
  } else {
    problem.given.memory = given.memory;
    rules.limits.memory = given.memory.value_or(kUsualIcpcMemory);
  }
  rules.limits.output = megabytes_under(limits, "output", kMostOutputMegabytes).value_or(kUsualIcpcOutput);
  if (const auto code = number_under(limits, "code", kMostCodeKilobytes); code && !rules.task.is_output_only())
    rules.code_limit = static_cast<Bytes>(*code * kKiB);
}

void read_validation_limits(const Yaml& limits, const Path& file, Problem& problem) {
  constexpr Bytes kLargestValidationOutput = 128 * kMiB;
  const auto time = seconds_under(limits, "validation_time", kMostValidationSeconds);
  const auto memory = megabytes_under(limits, "validation_memory", kMostMemoryMegabytes);
  if (problem.has_checker_or_interactor() && (time || memory))
    problem.rules.checker_limits = Limits{.time = time.value_or(Millis{0}), .memory = memory.value_or(0)};
  const auto output = megabytes_under(limits, "validation_output", kMostUnenforcedLimit);
  if (output && *output > kLargestValidationOutput)
    refuse_feature(file, fmt::format("a `validation_output` above {}", kLargestValidationOutput / kMiB));
}

void read_validation_passes(const Yaml& limits, const Path& file, const IcpcSettings& settings, Problem& problem) {
  constexpr int kUsualPasses = 2;
  const Yaml* stated = limits.find("validation_passes");
  if (settings.multi_pass)
    problem.rules.task.passes = stated ? static_cast<int>(stated->integer(2, kMostPasses)) : kUsualPasses;
  else if (stated)
    problem.warn(file.string() + ": `validation_passes` is ignored, as the problem's type is not `multi-pass`");
}

/// No reason to refuse a package: many just restate Kattis's values, and a compiler almost never comes near them.
void warn_of_compilation_limits(const Yaml& limits, const Path& file, Problem& problem) {
  const auto time = seconds_under(limits, "compilation_time", kMostUnenforcedLimit);
  const auto memory = megabytes_under(limits, "compilation_memory", kMostUnenforcedLimit);
  const bool asks_for_more = (time && *time > kCompilerLimits.cpu) || (memory && *memory > kCompilerLimits.memory);
  if (!asks_for_more) return;
  problem.warn(fmt::format(
      "{}: compilers get {} and {} here, which is less than `compilation_time` or `compilation_memory`", file.native(),
      format_duration(std::chrono::duration_cast<Millis>(kCompilerLimits.cpu)), format_size(kCompilerLimits.memory)));
}

}  // namespace

void read_icpc_limits(const Yaml& root, const DomjudgeKeys& ini, const Path& folder, const IcpcSettings& settings,
                      const GivenLimits& given, Problem& problem) {
  const Path file = folder / "problem.yaml";
  const Yaml limits = map_under(root, "limits");
  warn_of_other_keys(limits, file,
                     words_of("time_limit time_resolution time_multipliers time_multiplier time_safety_margin memory "
                              "output code compilation_time compilation_memory validation_time validation_memory "
                              "validation_output validation_passes"),
                     problem);

  const TimeFactors usual = settings.legacy() ? kLegacyTimeFactors : kCurrentTimeFactors;
  if (const auto stated = stated_time_limit(limits, ini, folder, problem)) {
    problem.rules.limits.time = *stated;
  } else if (settings.submit_answer) {
    problem.rules.limits.time = kUsualOutputOnlyLimits.time;
  } else if (given.time) {
    problem.given.time = given.time;
    problem.rules.limits.time = *given.time;
  } else {
    problem.inferred_time = read_inference(limits, usual.accepted_to_limit);
  }
  problem.safety_margin = read_safety_margin(limits, usual.limit_to_too_slow);

  read_size_limits(limits, given, problem);
  read_validation_limits(limits, file, problem);
  read_validation_passes(limits, file, settings, problem);
  warn_of_compilation_limits(limits, file, problem);
}

}  // namespace judge
