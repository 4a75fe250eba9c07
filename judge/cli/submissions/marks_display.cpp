#include "judge/cli/submissions/marks_display.hpp"

#include <fmt/core.h>

#include "judge/model/account.hpp"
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

void print_comment(const Terminal& out, const LineComment& comment) {
  out.line({{fmt::format("{}, line {}", comment.file, comment.line), Style::Bold},
            {fmt::format("  (comment {} by {})", comment.id, comment.by), Style::Dim}});
  out.block(comment.text, "  ");
}

void print_regrade(const Terminal& out, const Regrade& regrade, const std::string& zone) {
  out.line({{fmt::format("Regrade request {}", regrade.id), Style::Bold},
            fmt::format(": {} by {}", regrade.problem, name_and_id(regrade.user, regrade.name)),
            {fmt::format("  (submission {}, asked {})", regrade.submission, format_local_time(regrade.asked_at, zone)),
             Style::Dim}});
  out.block(regrade.reason, "  ");
  if (regrade.is_open()) return;
  out.line({{"  Answered by " + regrade.answered_by + ":", Style::Dim}});
  out.block(regrade.answer, "    ");
}

}  // namespace judge::cli
