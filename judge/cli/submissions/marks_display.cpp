#include "judge/cli/submissions/marks_display.hpp"

#include "judge/model/marks.hpp"

namespace judge::cli {

void print_marks(const Terminal& out, const std::vector<Mark>& marks) {
  if (!marks.empty()) out.line();
  for (const Mark& mark : marks) {
    Spans line{"  ", {mark.name, Style::Bold}, ": ", {mark_text(mark), mark.score ? Style::Plain : Style::Warning}};
    if (!mark.by.empty()) line.emplace_back("  (marked by " + mark.by + ")", Style::Dim);
    out.line(line);
    out.block(mark.comment, "    ");
  }
}

}  // namespace judge::cli
