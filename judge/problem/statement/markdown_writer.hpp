#pragma once

#include "judge/model/text.hpp"

namespace judge {

/// Puts Markdown together piece by piece, so that text stays text and no piece changes the meaning of its neighbours.
/// Where a piece depends on what follows it, `next` is the character that will.
class MarkdownWriter {
 public:
  /// Within a table's cell, a bar needs care even in code.
  explicit MarkdownWriter(bool is_cell = false) : is_cell_{is_cell} {}

  [[nodiscard]] const std::string& markdown() const { return markdown_; }
  [[nodiscard]] bool is_cell() const { return is_cell_; }

  void text(std::string_view text);
  /// Text that joins any such before it in one code span. Call `end_code` after the last.
  void code(std::string_view text) { code_ += text; }
  void end_code();
  /// A space or the end of a line of the source, unless there is one already.
  void space(char which = ' ');
  void line_break();
  void end_paragraph();

  /// What another writer has made.
  void markup(std::string_view markdown);
  /// The same between marks such as `**`.
  void styled(std::string_view markdown, std::string_view mark, char next);
  void formula(std::string_view tex, char next);
  void link(std::string_view markdown, std::string_view url);
  /// `percent` is of the text's width, or 0.
  void picture(std::string_view file, int percent);

  // Each of these is a block of its own.
  void block(std::string_view markdown);
  void heading(int level, std::string_view markdown);
  void display_formula(std::string_view tex);
  void code_block(std::string_view code);
  void quotation(std::string_view markdown);
  void list(const Strings& items, bool is_numbered);
  /// The first row is the head.
  void table(const std::vector<Strings>& rows);

 private:
  [[nodiscard]] char last() const { return markdown_.empty() ? '\n' : markdown_.back(); }
  [[nodiscard]] bool needs_escape(char c) const;
  void styled_paragraph(std::string_view markdown, std::string_view mark, char next);

  std::string markdown_, code_;
  bool is_cell_;
};

}  // namespace judge
