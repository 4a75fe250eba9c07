#include "judge/service/problems/stress.hpp"

#include <fmt/core.h>

#include "judge/cli/command.hpp"
#include "judge/cli/practice/practice.hpp"
#include "judge/cli/submissions/sources.hpp"
#include "judge/model/errors.hpp"
#include "judge/service/problems/problems.hpp"

namespace judge::cli {
namespace {

SearchOptions search_options(const Arguments& arguments) {
  constexpr int64_t kMostInputs = 1'000'000;
  const auto time = parse_duration(arguments.value("for").value_or("20s"));
  if (!time) throw InputError{"--for takes a time with its unit, like 20s or 5min"};
  const int64_t usual_inputs = arguments.has("for") ? kMostInputs : int64_t{kInputsFromFormat};
  SearchOptions options{
      .inputs = static_cast<size_t>(arguments.number("inputs", 1, kMostInputs).value_or(usual_inputs)),
      .time = *time,
      .least_inputs = 0};
  options.first_seed = arguments.number("seed", 0, INT64_MAX / 2).value_or(options.first_seed);
  return options;
}

StressReport stress_on_problem(Context& context) {
  const Arguments& arguments = context.arguments;
  const std::string usage = "usage: judge stress PROBLEM FILE..., or judge stress FILE --reference FILE";
  if (arguments.operands.size() < 2) throw InputError{"FILE is missing; " + usage};
  for (const char* option : {"generator", "input-format", "tests", "tolerance"})
    if (arguments.has(option))
      throw InputError{fmt::format("--{} goes with --reference, in place of a problem; {}", option, usage)};
  Course& course = context.course();
  require_submitted_paths(context);
  const Specification problem = specification_in_files_of(course, Viewer::local(), arguments.operands.front());
  // Before its rules for files refuse the program, which would hide the real obstacle.
  if (problem.rules.task.is_output_only())
    throw InputError{problem.id + " cannot be stressed, since it is output-only"};
  StressRequest request{.entry = read_submitted(context, course.languages(), summary_of(problem)),
                        .options = search_options(arguments),
                        .save = arguments.has("save"),
                        .group = arguments.value("group")};
  request.entry.user = "author";
  request.entry.problem = arguments.operands.front();
  warn_of_guesses(context, request.entry.files, course.languages(), problem.rules.encoding);
  return stress(course, Viewer::local(), request);
}

StressReport stress_in_practice(Context& context) {
  const Arguments& arguments = context.arguments;
  if (arguments.has("group")) throw InputError{"--group goes with a problem, and not with --reference"};
  if (arguments.has("generator") && arguments.has("input-format"))
    throw InputError{"give --generator or --input-format, not both"};
  Judgehost judgehost{context.judgehost_options(context.jobs())};
  return stress_against(judgehost, practice_from(context, judgehost.languages()),
                        {.reference = *arguments.value("reference"),
                         .generator = arguments.value("generator"),
                         .input_format = arguments.value("input-format"),
                         .options = search_options(arguments),
                         .save = arguments.has("save")});
}

std::string origin_of(const Counterexample& found, size_t tried) {
  if (found.is_unlike_samples) return "With --input-format you can say what it does allow.";
  if (found.is_inferred) return "Made from the input's format, after " + counted(tried, "input") + ".";
  return fmt::format("Shrunk from the generator's seed {} and size {}, after {}.", found.seed, found.size,
                     counted(tried, "input"));
}

Exit run_stress(Context& context) {
  const bool is_practice = context.arguments.has("reference");
  const StressReport report = is_practice ? stress_in_practice(context) : stress_on_problem(context);
  const Exit status = report.counterexample || report.compile_error ? Exit::Wrong : Exit::Done;
  if (context.printed_as_json(report)) return status;
  const Terminal& out = context.out;
  if (report.compile_error) out.block(*report.compile_error);
  if (const auto& found = report.counterexample) {
    out.block(feedback_text({.counterexample = found}));
    out.line({{origin_of(*found, report.tried), Style::Dim}});
  }
  if (report.saved)
    out.line(
        {"Saved as " + *report.saved + (is_practice ? ". `judge test` runs it." : ". `judge rejudge` applies it.")});
  if (status == Exit::Done)
    out.line({{"It agrees with the reference on " + counted(report.tried, "generated input") + ".", Style::Good}});
  if (status == Exit::Done && report.set_aside > 0)
    out.line({{fmt::format("It fails {} more, which are set aside: {} objects to the first.", report.set_aside,
                           report.objector),
               Style::Warning}});
  return status;
}

}  // namespace

Command stress_command() {
  Options options{{"save", "", "add the input to the problem's tests, or to the samples"},
                  {"group", "NAME", "the group of the saved test (default: the last)"},
                  {"for", "TIME", "how long to search (default 20s)"},
                  {"inputs", "N", "how many inputs to try (default 2000, or no limit with --for)"},
                  {"seed", "N", "the first seed"},
                  {"language", "ID", "as for submit"},
                  encoding_option(),
                  {"reference", "FILE", "a right solution, in place of PROBLEM"},
                  {"generator", "FILE", "with --reference: a program that prints an input for the arguments SEED SIZE"},
                  {"input-format", "FILE", "with --reference: the inputs' format (default: learnt from the samples)"}};
  append(options, practice_options());
  return {.name = "stress",
          .operands = "[PROBLEM] FILE...",
          .summary = "Search for an input on which a program and the reference disagree",
          .details =
              "The inputs come from the generator, or else from the format of the tests. The same seed gives the same "
              "inputs.\n"
              "With --reference there is no PROBLEM, and the samples beside FILE are the tests. Exits with 1 if it "
              "finds one.",
          .examples = {"judge stress false-coin coin.cpp --save", "judge stress a.cpp --reference slow.py"},
          .options = options,
          .run = run_stress};
}

}  // namespace judge::cli
