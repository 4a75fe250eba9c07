#include "judge/grading/tasks/attempt.hpp"

#include <fmt/core.h>

#include "judge/grading/close_calls.hpp"
#include "judge/grading/failure.hpp"
#include "judge/language/shell.hpp"
#include "judge/language/step.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

void put_under_valgrind(Judgehost& judgehost, sandbox::Request& request) {
  using namespace std::chrono_literals;
  constexpr int kSlowdown = 50;
  Strings argv{look_for("valgrind").value_or("/usr/bin/valgrind"),
               "--quiet",
               "--leak-check=full",
               "--show-leak-kinds=definite,indirect",
               "--errors-for-leak-kinds=definite,indirect",
               "--exit-on-first-error=yes",
               fmt::format("--error-exitcode={}", kValgrindFoundError)};
  append(argv, request.argv);
  request.argv = std::move(argv);
  give_shell(judgehost, request);
  give_scratch_space(request, kSolutionScratch);

  sandbox::Limits& limits = request.limits;
  limits.stack = limits.memory;
  limits.cpu = std::min<sandbox::Micros>((kSlowdown * limits.cpu) + 10s, std::max<sandbox::Micros>(limits.cpu, 5min));
  limits.wall = 2 * limits.cpu;
  limits.memory = (3 * limits.memory) + (512 * kMiB);
}

}  // namespace

RunPlan plan_run(Judgehost& judgehost, sandbox::Request request, RunMode mode, const std::stop_token& stop) {
  if (mode == RunMode::UnderValgrind) put_under_valgrind(judgehost, request);
  RunPlan plan{.judged_by = request.limits, .turn = {.stop = stop, .alone = mode == RunMode::Alone}};
  if (mode == RunMode::First || mode == RunMode::Alone) request.limits.cpu = with_room_for_load(request.limits.cpu);
  plan.request = std::move(request);
  return plan;
}

void note_usage(const RunPlan& plan, Run& run) {
  run.result.time = std::chrono::ceil<Millis>(run.report.cpu);
  run.result.memory_kb = static_cast<int64_t>(run.report.peak_memory / kKiB);
  run.time_limit = std::chrono::ceil<Millis>(plan.judged_by.cpu);
  run.load_may_have_decided = load_may_have_decided(run.report, plan.judged_by, plan.request.limits);
}

bool note_failure(const RunPlan& plan, const Strings& out_of_memory, Run& run, int wanted_exit) {
  const auto failure = failure_of(run.report, plan.judged_by, out_of_memory, wanted_exit);
  if (!failure) return false;
  run.result.verdict = failure->verdict;
  run.result.message = "the program " + failure->message;
  if (failure->verdict == Verdict::JE) throw std::runtime_error{run.result.message};
  return true;
}

std::string in_pass(int pass, const std::string& message) {
  if (pass == 0) return message;
  return fmt::format("in pass {}: {}", pass, message.empty() ? "the output was rejected" : message);
}

std::string both_ends(const std::string& text, size_t size) {
  if (text.size() <= size) return valid_utf8(text);
  return valid_utf8(shorten(text, size / 2) + "\n" + text.substr(text.size() - (size / 2)));
}

}  // namespace judge
