#include "judge/grading/figures.hpp"

#include <fmt/core.h>

#include "judge/language/shell.hpp"
#include "judge/language/step.hpp"
#include "judge/model/unicode.hpp"
#include "judge/problem/statement/files.hpp"
#include "sandbox/grants.hpp"

namespace judge {
namespace {

/// Of its first page.
StepResult drawing_of_pdf(Judgehost& judgehost, const Path& program, const Hash& pdf, const std::stop_token& stop) try {
  const Strings fonts{"/etc/fonts", "/usr/share/fontconfig", "/usr/share/fonts", "/usr/share/poppler"};
  const Step step{.toolchain = judgehost.toolchain(kShellLanguage),
                  .argv = {program, "-png", "-singlefile", "-cropbox", "-scale-to", "1200", "figure.pdf", "figure"},
                  .files = {{.name = "figure.pdf", .content = pdf}},
                  .more_grants = sandbox::expand_grants(fonts)};
  return run_step(judgehost, step, stop);
} catch (const sandbox::Cancelled&) {
  throw;
} catch (const std::runtime_error& error) {
  return {.output = error.what()};
}

}  // namespace

void draw_pdf_figures(Judgehost& judgehost, const Problem& problem, Revision& revision, Messages& warnings,
                      const std::stop_token& stop) {
  constexpr size_t kLongestComplaint = 200;
  std::vector<StoredFile>& files = revision.statement_files;
  for (const std::string& name : problem.pdf_figures) {
    const std::string start =
        fmt::format("{}: the figure {} is shown as a PDF", problem.folder.native(), printable(name));
    const std::optional<Path> program = look_for("pdftocairo");
    if (!program) {
      warnings.emplace_back(start + "; install poppler-utils to have it drawn as a picture");
      return;
    }
    const Hash pdf = std::ranges::find(files, name, &StoredFile::name)->content;
    const StepResult drawing = drawing_of_pdf(judgehost, *program, pdf, stop);
    const auto png = std::ranges::find(drawing.files, "figure.png", &StoredFile::name);
    if (drawing.succeeded && png != drawing.files.end()) {
      files.push_back({.name = name_of_drawing(name), .content = png->content});
      continue;
    }
    warnings.emplace_back(fmt::format("{}, since it could not be drawn ({}); save it as PNG or SVG", start,
                                      printable(shorten(trim(drawing.output), kLongestComplaint))));
    if (drawing.passed_limit) return;  // The next might take as long.
  }
}

}  // namespace judge
