#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace judge {

/// Takes LaTeX apart from the front. Nothing is an error: what is never closed runs to the end of the text.
class LatexScanner {
 public:
  explicit LatexScanner(std::string_view text) : rest_{text} {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] std::string_view rest() const { return rest_; }
  /// A space at the end.
  [[nodiscard]] char peek() const { return rest_.empty() ? ' ' : rest_.front(); }

  std::string_view take(size_t count);
  /// Only if the text goes on with it.
  bool take_if(std::string_view text);
  /// All bytes of one.
  std::string_view take_character();
  /// Up to `end`, which is dropped.
  std::string_view take_until(std::string_view end);
  /// Spaces and up to one line end, but no end of a paragraph.
  void skip_spaces();

  /// At a backslash: the command's name.
  std::string_view take_command();
  /// What stands in braces, or else one command or character.
  std::string_view take_argument();
  /// Only if braces come next.
  std::optional<std::string_view> take_group();
  /// Only if square brackets come next.
  std::optional<std::string_view> take_option();
  /// After `\verb` or the like: the text between its delimiters.
  std::string_view take_delimited();
  /// After `\begin{name}`: all up to its `\end`.
  std::string_view take_environment(std::string_view name);
  /// Up to the first of the separators that is in no group, formula or environment, and which is dropped.
  std::string_view take_part(const std::vector<std::string_view>& separators);
  /// After the start of a formula: up to its `end`. Nothing is taken unless that comes within the paragraph.
  std::optional<std::string_view> take_formula(std::string_view end);

 private:
  [[nodiscard]] std::string_view taken_since(std::string_view before) const {
    return before.substr(0, before.size() - rest_.size());
  }
  /// A command, with its text if that is verbatim, or else a byte.
  std::string_view take_token();

  std::string_view rest_;
};

/// Whether its text is to be taken as it stands.
bool is_verbatim_environment(std::string_view name);

}  // namespace judge
