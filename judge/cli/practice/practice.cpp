#include "judge/cli/practice/practice.hpp"

#include "judge/cli/command.hpp"
#include "judge/cli/submissions/display.hpp"
#include "judge/cli/submissions/sources.hpp"
#include "judge/model/errors.hpp"
#include "judge/problem/formats.hpp"

namespace judge::cli {
namespace {

Exit run_test(Context& context) {
  const bool prints_text = !context.wants_json();
  Judgehost judgehost{context.judgehost_options(context.jobs())};
  const auto print = [&](const TestResult& test) {
    if (prints_text) print_test(context.out, test);
  };
  const bool explains = context.explains(/*by_default=*/prints_text && context.out.is_interactive());
  const PracticeReport report =
      test_on_samples(judgehost, practice_from(context, judgehost.languages()), explains, print);
  if (!context.printed_as_json(report)) {
    const Submission unstored{.judgement = report.judgement, .feedback = report.feedback};
    print_outcome(context.out, unstored);
    print_feedback(context.out, unstored);
  }
  if (report.judgement.verdict == Verdict::JE) return Exit::JudgeFailed;
  return report.judgement.verdict == Verdict::AC ? Exit::Done : Exit::Wrong;
}

}  // namespace

Options practice_options() {
  return {{"tests", "DIR", "where the samples are (default: beside the first FILE, or in a folder like test/ there)"},
          {"time", "TIME", "the time limit, where no problem states one (default 2s beside samples)"},
          {"memory", "SIZE", "the memory limit, likewise (default 1GB)"},
          {"tolerance", "X", "by how much numbers may differ, such as 1e-6"}};
}

Practice practice_from(Context& context, const Languages& languages) {
  const Arguments& arguments = context.arguments;
  Path source = Path{arguments.operands.front()}.lexically_normal();
  if (fs::is_directory(source)) source = normal_absolute_path(source);
  Practice practice{.entry = read_program(context, languages, arguments.operands, {.id = source.stem()}),
                    .source = source,
                    .tests_folder = arguments.value("tests"),
                    .given = context.given_limits(),
                    .encoding = context.encoding(),
                    .on_warning = context.warner(),
                    .stop = context.interrupts()};
  warn_of_guesses(context, practice.entry.files, languages, practice.encoding);
  if (const auto text = arguments.value("tolerance")) {
    practice.tolerance = parse_number(*text);
    if (!practice.tolerance || *practice.tolerance < 0) throw InputError{"--tolerance takes a number, like 1e-6"};
  }
  return practice;
}

Command test_command() {
  Options options = practice_options();
  append(options, {{"language", "ID", "as for submit"},
                   {"explain", "", "say why it failed, with the crashing line or a hint (default on a terminal)"},
                   {"no-explain", "", "do not"},
                   encoding_option()});
  return {.name = "test",
          .operands = "FILE...",
          .summary = "Run a program on the samples that lie beside it",
          .details =
              "It needs no problem, and stores nothing. It finds samples as contest tools save them: 1.in with 1.ans "
              "or 1.out,\n"
              "in1.txt with ans1.txt, test/sample-1.in, or CPH's .cph/. Exits as submit does.",
          .examples = {"judge test a.cpp", "judge test main.py --tests samples --tolerance 1e-6"},
          .options = options,
          .run = run_test};
}

}  // namespace judge::cli
