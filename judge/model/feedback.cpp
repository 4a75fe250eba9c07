#include "judge/model/feedback.hpp"

#include <fmt/core.h>

namespace judge {
namespace {

std::string labelled(std::string_view label, const std::string& text) {
  std::string all;
  for (const std::string& line : text.empty() ? Strings{"(nothing)"} : lines_of(text))
    all += fmt::format("  {:<10}{}\n", all.empty() ? label : "", line);
  return all;
}

}  // namespace

std::string feedback_text(const Feedback& feedback) {
  Strings parts;
  if (const auto& found = feedback.counterexample) {
    const bool wrong = found->verdict == Verdict::WA || found->verdict == Verdict::PE;
    parts.push_back(
        fmt::format("It fails on this input{}:\n", wrong ? "" : " (" + lower(meaning_of(found->verdict)) + ")") +
        labelled("input", found->input) + labelled("expected", found->expected) + labelled("actual", found->actual));
  }
  if (const auto& crash = feedback.crash) {
    const std::string text = crash->line ? fmt::format("{}, line {}: {}\n  {}\n", crash->file, *crash->line,
                                                       crash->message, trim(crash->code))
                                         : "Somewhere, " + crash->message + "\n";
    parts.push_back(crash->detail.empty() ? text : text + "  On a hidden test: " + crash->detail + "\n");
  }
  for (const std::string& hint : feedback.hints) parts.push_back("Hint: " + hint + "\n");
  if (!feedback.note.empty()) parts.push_back(feedback.note + "\n");
  return join(parts, "\n");
}

}  // namespace judge
