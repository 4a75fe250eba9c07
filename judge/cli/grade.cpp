#include <fmt/core.h>

#include <set>

#include "judge/classroom/intake.hpp"
#include "judge/cli/command.hpp"
#include "judge/cli/render.hpp"
#include "judge/model/errors.hpp"

namespace judge::cli {
namespace {

void print_class(const Terminal& out, const GradedBatch& batch) {
  std::set<std::string, decltype(&natural_less)> problems{natural_less};
  std::map<std::string, std::map<std::string, const Submission*>, decltype(&natural_less)> students{natural_less};
  for (const Submission& submission : batch.submissions) {
    problems.insert(submission.problem);
    students[submission.user][submission.problem] = &submission;
  }
  std::vector<Spans> rows{{{"student", Style::Bold}}};
  for (const std::string& problem : problems) rows.front().emplace_back(problem, Style::Bold);
  rows.front().emplace_back("total", Style::Bold);
  for (const auto& [student, work] : students) {
    Spans& row = rows.emplace_back(Spans{student});
    std::optional<double> total = 0;
    for (const std::string& problem : problems) {
      if (!work.contains(problem)) {
        row.emplace_back("-", Style::Dim);
        continue;
      }
      const auto& score = work.at(problem)->judgement.score;
      const Span verdict = verdict_of(*work.at(problem));
      row.emplace_back(padded(verdict.text, 4) + padded(score ? format_score(*score) : "", 5, true), verdict.style);
      total = total && score ? std::optional{*total + *score} : std::nullopt;
    }
    row.emplace_back(total ? format_score(*total) : "?");
  }
  out.table(rows, "lr");
}

void print_skipped(const Terminal& out, const std::vector<Skipped>& skipped) {
  if (skipped.empty()) return;
  out.line();
  out.line({{"Skipped:", Style::Warning}});
  for (const Skipped& file : skipped) out.line({"  ", file.path, ": ", {file.reason, Style::Dim}});
}

Exit run_grade(Context& context) {
  const Arguments& arguments = context.arguments;
  Backend& backend = context.backend();
  IntakeOptions options{.languages = context.languages(), .chosen = arguments.has("problem")};
  for (const std::string& problem : arguments.values("problem"))
    options.problems.push_back(backend.admit(problem, arguments.has("replace")));
  if (!options.chosen) options.problems = backend.problem_ids();

  Batch batch = read_class(arguments.operands.front(), options);
  if (batch.entries.empty()) {
    print_skipped(context.err, batch.skipped);
    throw InputError{"there is nothing to grade in " + arguments.operands.front() +
                     "; `judge grade --help` shows the layouts"};
  }
  batch.name = arguments.value("name");

  const GradedBatch graded =
      backend.grade(std::move(batch), [&](size_t done, size_t total) { context.err.progress(done, total); });
  if (!context.printed_as_json(graded)) {
    print_class(context.out, graded);
    print_skipped(context.out, graded.skipped);
    context.err.block(fmt::format("\nBatch {}: {}. `{}` lists them, and `{}` tells why.", graded.name,
                                  counted(graded.submissions.size(), "submission"),
                                  context.command_line({"verdicts", "--batch", graded.name}),
                                  context.command_line({"show", "ID"})));
  }
  Exit status = Exit::Done;
  for (const Submission& submission : graded.submissions) {
    if (submission.judgement.verdict != Verdict::JE) continue;
    context.err.block(fmt::format("judge: {} has no grade for {}, through no fault of theirs: {}", submission.user,
                                  submission.problem, submission.judgement.message));
    status = Exit::JudgeFailed;
  }
  return status;
}

}  // namespace

Command grade_command() {
  return {"grade",
          "PATH",
          "Grade a class's work",
          "PATH holds STUDENT/PROBLEM.ext or STUDENT/PROBLEM/any.ext; with one --problem, also STUDENT.ext.\n"
          "Grading the same work again, as after Ctrl-C, does only what is left.",
          {"judge grade examples/class", "judge grade week3 --problem false-coin --name homework-3"},
          with_server_options({{"problem", "PROBLEM", "grade only this problem; repeatable", Option::Takes::Repeated},
                               {"name", "BATCH", "name the batch, or add to the one of this name"},
                               replace_option()}),
          run_grade};
}

}  // namespace judge::cli
