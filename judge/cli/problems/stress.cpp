#include "judge/service/problems/stress.hpp"

#include <fmt/core.h>

#include "judge/cli/command.hpp"
#include "judge/cli/submissions/sources.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/problems/problems.hpp"

namespace judge::cli {
namespace {

Exit run_stress(Context& context) {
  const Arguments& arguments = context.arguments;
  Course& course = context.course();
  require_submitted_paths(context);
  const Specification problem = specification_in_files_of(course, Viewer::local(), arguments.operands.front());
  StressRequest request{.entry = read_submitted(context, course.languages(), wanted_files_of(summary_of(problem))),
                        .save = arguments.has("save"),
                        .group = arguments.value("group")};
  request.entry.user = "author";
  request.entry.problem = arguments.operands.front();
  warn_of_guesses(context, request.entry.files, course.languages(), problem.rules.encoding);
  const auto time = parse_duration(arguments.value("for").value_or("20s"));
  if (!time) throw InputError{"--for takes a time with its unit, like 20s or 5min"};
  request.options.time = *time;
  request.options.least_inputs = 0;
  constexpr int64_t kMostInputs = 1'000'000;
  const int64_t usual_inputs = arguments.has("for") ? kMostInputs : 2000;
  request.options.inputs = static_cast<size_t>(arguments.number("inputs", 1, kMostInputs).value_or(usual_inputs));
  request.options.first_seed = arguments.number("seed", 0, INT64_MAX / 2).value_or(request.options.first_seed);

  const StressReport report = stress(course, Viewer::local(), request);
  const Exit status = report.counterexample || report.compile_error ? Exit::Wrong : Exit::Done;
  if (context.printed_as_json(report)) return status;
  const Terminal& out = context.out;
  if (report.compile_error) out.block(*report.compile_error);
  if (const auto& found = report.counterexample) {
    out.block(feedback_text({.counterexample = found}));
    out.line({{fmt::format("Shrunk from the generator's seed {} and size {}, after {}.", found->seed, found->size,
                           counted(report.tried, "input")),
               Style::Dim}});
  }
  if (report.saved) out.line({"Saved as " + *report.saved + ". `judge rejudge` applies it."});
  if (status == Exit::Done)
    out.line({{"It agrees with the reference on " + counted(report.tried, "generated input") + ".", Style::Good}});
  return status;
}

}  // namespace

Command stress_command() {
  return {.name = "stress",
          .operands = "PROBLEM FILE...",
          .summary = "Search for an input on which a program and the reference disagree",
          .details = "The same seed gives the same inputs. Exits with 1 if it finds one.",
          .examples = {"judge stress false-coin coin.cpp --save"},
          .options = {{"save", "", "add the input to the problem's tests"},
                      {"group", "NAME", "the group of the saved test (default: the last)"},
                      {"for", "TIME", "how long to search (default 20s)"},
                      {"inputs", "N", "how many inputs to try (default 2000, or no limit with --for)"},
                      {"seed", "N", "the first seed"},
                      {"language", "ID", "as for submit"},
                      encoding_option()},
          .run = run_stress};
}

}  // namespace judge::cli
