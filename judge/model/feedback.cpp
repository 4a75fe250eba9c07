#include "judge/model/feedback.hpp"

#include <fmt/core.h>

namespace judge {
namespace {

/// Indents the text, with the label beside its first line.
std::string labelled(std::string_view label, const std::string& text) {
  std::string all;
  for (const std::string& line : lines_of(text.empty() ? "(nothing)" : text)) {
    all += fmt::format("  {:<10}{}\n", label, line);
    label = "";
  }
  return all;
}

std::string counterexample_paragraph(const Counterexample& found) {
  const bool has_wrong_output = found.verdict == Verdict::WA || found.verdict == Verdict::PE;
  const std::string how = has_wrong_output ? "" : " (" + lower(meaning_of(found.verdict)) + ")";
  const std::string caution = caution_about(found);
  return "It fails on this input" + how + ":\n" + labelled("input", found.input) +
         labelled("expected", found.expected) + labelled("actual", found.actual) +
         (caution.empty() ? "" : caution + "\n");
}

std::string crash_paragraph(const Crash& crash) {
  std::string text;
  if (crash.line)
    text = fmt::format("{}, line {}: {}\n  {}\n", crash.file, *crash.line, crash.message, trim(crash.code));
  else
    text = "Somewhere, " + crash.message + "\n";
  if (!crash.detail.empty()) text += "  On a hidden test: " + crash.detail + "\n";
  return text;
}

}  // namespace

std::string caution_about(const Counterexample& found) {
  if (found.is_unlike_samples) return "This input is unlike the samples, so check that the statement allows it.";
  return found.is_unconfirmed ? "The judge made this input up, so check that the statement allows it." : "";
}

std::string feedback_text(const Feedback& feedback) {
  Strings parts;
  if (feedback.counterexample) parts.push_back(counterexample_paragraph(*feedback.counterexample));
  if (feedback.crash) parts.push_back(crash_paragraph(*feedback.crash));
  for (const std::string& hint : feedback.hints) parts.push_back("Hint: " + hint + "\n");
  if (!feedback.note.empty()) parts.push_back(feedback.note + "\n");
  if (!feedback.obstacle.empty()) parts.push_back("For staff: " + no_counterexamples_because(feedback.obstacle) + "\n");
  return join(parts, "\n");
}

}  // namespace judge
