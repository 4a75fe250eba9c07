#include "judge/web/submissions/output_views.hpp"

namespace judge::web {
namespace {

Object differing_line_view(const std::optional<std::string>& line, Marked marked) {
  if (!line) return {{"pieces", List{}}, {"instead", "(the end of the output)"}};
  const bool is_blank = trim(*line).empty();
  return {{"pieces", visible_text(*line, is_blank ? Marked::AllSpaces : marked)},
          {"instead", line->empty() ? "(a blank line)" : ""}};
}

}  // namespace

Object output_view(const std::string& text, Marked marked) {
  return {{"pieces", visible_text(text, marked)}, {"instead", text.empty() ? "(nothing)" : ""}};
}

Object difference_view(const Difference& difference) {
  const Marked marked = marks_to_tell_apart(difference.expected.value_or(""), difference.actual.value_or(""));
  std::string remark;
  if (difference.expected && difference.actual)
    remark = difference.expected == difference.actual ? "They differ in how the line ends."
                                                      : unlike_characters(*difference.expected, *difference.actual);
  return {{"line", difference.line},
          {"should_be", differing_line_view(difference.expected, marked)},
          {"is", differing_line_view(difference.actual, marked)},
          {"remark", remark}};
}

Marked marks_to_tell_apart(const std::string& expected, const std::string& actual) {
  return words_of(expected) == words_of(actual) ? Marked::AllSpaces : Marked::Invisible;
}

}  // namespace judge::web
