#include "judge/cli/class_tables.hpp"
#include "judge/cli/command.hpp"
#include "judge/cli/outputs.hpp"

namespace judge::cli {
namespace {

Exit run_report(Context& context) {
  const Outputs outputs{context};
  GradedBatch batch = context.backend().batch(context.arguments.operands.front(), {.files = outputs.wanted()});
  const Sheet sheet = sheet_of(batch);
  if (outputs.wanted()) outputs.write(sheet, &batch);
  for (Submission& submission : batch.submissions) submission.files.reset();
  if (context.printed_as_json(batch)) return Exit::Done;
  print_sheet(context.out, sheet);
  print_loose_ends(context.out, batch, false);
  return Exit::Done;
}

}  // namespace

Command report_command() {
  return {"report",
          "BATCH",
          "Show a batch's grades as they stand now, and write its files again",
          "",
          {"judge report homework-3 --out results --gradebook canvas.csv --column 'Homework 3'"},
          with_server_options(Outputs::options()),
          run_report};
}

}  // namespace judge::cli
