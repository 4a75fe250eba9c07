#include "judge/cli/submissions/display.hpp"

#include <fmt/core.h>

#include <ranges>

#include "judge/cli/submissions/marks_display.hpp"

namespace judge::cli {
namespace {

void print_groups(const Terminal& out, const std::vector<GroupResult>& groups) {
  std::vector<Spans> rows;
  for (const GroupResult& group : groups)
    if (group.max_score > 0)
      rows.push_back({"", group.name, group.verdict ? span_of(*group.verdict) : Span{"-"},
                      format_score(group.score) + "/" + format_score(group.max_score)});
  if (rows.empty()) return;
  out.line();
  out.table(rows, "lllr");
}

const char* noun_for(const TestResult& test) {
  if (!test.verdict) return "";
  return test.kind == TestKind::Check ? "Check " : "Test ";
}

void print_failure(const Terminal& out, const TestResult& test) {
  if (test.message.empty() && !test.difference) return;
  const std::string message =
      test.message.empty() ? fmt::format("line {} differs", test.difference->line) : test.message;
  const Span heading{noun_for(test) + test.name_and_title(), Style::Bold};
  out.line();
  if (has(message, "\n")) {
    out.line({heading, ":"});
    out.block(message, "  ");
  } else {
    out.line({heading, ": ", message});
  }
  if (test.difference) {
    const auto side = [](const std::optional<std::string>& text, Style style) {
      if (!text) return Span{"(end of output)", Style::Dim};
      if (text->empty()) return Span{"(empty line)", Style::Dim};
      return Span{text->ends_with(' ') ? '"' + *text + '"' : *text, style};
    };
    const Difference& difference = *test.difference;
    out.line({"  expected  ", side(difference.expected, Style::Good)});
    out.line({"  actual    ", side(difference.actual, Style::Bad)});
    if (difference.expected == difference.actual) out.line({"  Only one of them ends with a line break."});
  }
  if (!test.errors.empty()) {
    out.line({{"  Its standard error:", Style::Dim}});
    out.block(test.errors, "    ");
  }
}

std::string state_of(const Submission& submission) {
  if (submission.withdrawn) return "withdrawn";
  return submission.stranded.empty() ? name_of(submission.status) : "stranded";
}

void print_failures(const Terminal& out, const Submission& submission, size_t most) {
  const std::vector<const TestResult*> explained = submission.judgement.explained_tests();
  for (const TestResult* test : explained | std::views::take(most)) print_failure(out, *test);
  if (explained.size() <= most) return;
  out.line();
  out.line({{fmt::format("`judge show {}` explains {} more.", submission.id, explained.size() - most), Style::Dim}});
}

}  // namespace

Span verdict_of(const Submission& submission) {
  const auto& verdict = submission.judgement.verdict;
  return verdict ? span_of(*verdict) : Span{state_of(submission), Style::Dim};
}

std::string score_of(const Judgement& judgement) {
  return judgement.score ? format_score(*judgement.score) + "/" + format_score(judgement.max_score) : "-";
}

std::string memory_of(int64_t kilobytes) { return fmt::format("{:.1f} MB", static_cast<double>(kilobytes) / 1024); }

void print_test(const Terminal& out, const TestResult& test) {
  if (!test.verdict) return;
  const Span verdict = span_of(*test.verdict);
  const std::string usage = fmt::format(" {:>5} ms {:>9}", test.time.count(), memory_of(test.memory_kb));
  Spans line{"  ", {padded(verdict.text, 4), verdict.style}, padded(test.name, 26)};
  if (test.memory_kb > 0 || test.kind == TestKind::Run) line.emplace_back(usage, Style::Dim);
  if (test.max_points)
    line.emplace_back(" " + format_score(test.points.value_or(0)) + "/" + format_score(*test.max_points));
  if (!test.title.empty()) line.emplace_back("  " + test.title);
  out.line(line);
}

void print_outcome(const Terminal& out, const Submission& submission, size_t most_failures) {
  const Judgement& judgement = submission.judgement;
  if (!judgement.verdict) {
    out.line({fmt::format("Submission {} is {}.", submission.id, state_of(submission))});
    if (!submission.stranded.empty()) out.line({{"It cannot be run: " + submission.stranded, Style::Warning}});
    return;
  }
  print_groups(out, judgement.groups);
  const TestResult* failure = judgement.first_failure();
  print_failures(out, submission, most_failures);
  if (!failure && judgement.message != meaning_of(*judgement.verdict)) out.block(judgement.message);
  print_marks(out, judgement.marks);
  if (judgement.close) out.line({{judgement.close_calls(), Style::Warning}});

  const Span verdict = span_of(*judgement.verdict);
  const std::string summary = failure ? judgement.message : std::string{meaning_of(*judgement.verdict)};
  Spans last_line{{verdict.text + "  " + summary, verdict.style}};
  if (judgement.score) last_line.emplace_back("  " + score_of(judgement));
  if (judgement.memory_kb > 0)
    last_line.emplace_back(fmt::format("  {} ms  {}", judgement.time.count(), memory_of(judgement.memory_kb)),
                           Style::Dim);
  if (submission.id != 0) last_line.emplace_back(fmt::format("  (submission {})", submission.id), Style::Dim);
  out.line();
  out.line(last_line);
}

void print_feedback(const Terminal& out, const Submission& submission) {
  if (const std::string text = feedback_text(submission.feedback.value_or(Feedback{})); !text.empty())
    out.block("\n" + text);
}

}  // namespace judge::cli
