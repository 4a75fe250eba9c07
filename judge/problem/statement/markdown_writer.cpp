#include "judge/problem/statement/markdown_writer.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

namespace judge {
namespace {

/// It has no width. Markdown takes it for a letter, and so it parts marks that would be misread side by side.
constexpr std::string_view kInvisibleLetter = "\u2060";

bool is_ascii_letter_or_digit(char c) { return is_letter(c) || is_digit(c); }
bool may_be_letter(char c) { return is_ascii_letter_or_digit(c) || c == '\\' || static_cast<unsigned char>(c) >= 0x80; }

std::string on_one_line(std::string_view text) { return join(words_of(text), " "); }

/// More backticks than any run of them in the code.
std::string backticks_around(std::string_view code, size_t least) {
  size_t run = 0;
  for (const char c : code) {
    run = c == '`' ? run + 1 : 0;
    least = std::max(least, run + 1);
  }
  std::string backticks(least, '`');
  return backticks;
}

std::string with_lines_indented(std::string_view markdown, const std::string& indent) {
  return replace_all(std::string{trim(markdown)}, "\n", "\n" + indent);
}

bool starts_with_block_mark(std::string_view markdown) {
  const size_t digits = markdown.find_first_not_of("0123456789");
  if (digits > 0 && digits != std::string_view::npos) return markdown.substr(digits).starts_with(". ");
  return std::ranges::any_of(std::array{"#", "- ", "|", ">", "<", "![", "$$", " "},
                             [&](const char* mark) { return markdown.starts_with(mark); });
}

std::string percent_encoded(std::string_view text, std::string_view also) {
  std::string encoded;
  for (const char c : text) {
    const bool is_safe = !is_space(c) && !has(R"("$()<>\`|)", {&c, 1}) && !has(also, {&c, 1});
    encoded += is_safe ? std::string(1, c) : fmt::format("%{:02X}", c);
  }
  return encoded;
}

/// A backtick would end it.
std::string tex_for_markdown(std::string_view tex) {
  std::string text = replace_all(on_one_line(tex), "`", "‘");
  const size_t backslashes = text.size() - (text.find_last_not_of('\\') + 1);
  if (backslashes % 2 == 1) text.pop_back();  // It was that of a space.
  return text;
}

}  // namespace

bool MarkdownWriter::needs_escape(char c) const {
  if (has(R"(\`*_[]<$|~&)", {&c, 1})) return true;
  constexpr size_t kLongestLineStart = 12;
  const std::string_view tail =
      std::string_view{markdown_}.substr(markdown_.size() - std::min(markdown_.size(), kLongestLineStart));
  const std::string_view line = trim(tail.substr(tail.rfind('\n') + 1));
  if (line.empty()) return has("#>-+=", {&c, 1});
  return (c == '.' || c == ')') && std::ranges::all_of(line, is_digit);
}

void MarkdownWriter::text(std::string_view text) {
  end_code();
  for (const char c : text) {
    if (is_space(c)) {
      space();
      continue;
    }
    if (needs_escape(c)) markdown_ += '\\';
    markdown_ += c;
  }
}

void MarkdownWriter::end_code() {
  if (code_.empty()) return;
  const std::string whole = std::exchange(code_, "");
  std::string code = replace_all(std::string{trim(whole)}, "\n", " ");
  if (is_space(whole.front())) space();
  if (code.empty()) return;
  if (is_cell_) code = replace_all(code, "|", "\\|");
  const std::string ticks = backticks_around(code, 1);
  const std::string padding = ticks.size() > 1 ? " " : "";
  markup(ticks + padding + code + padding + ticks);
  if (is_space(whole.back())) space();
}

void MarkdownWriter::space(char which) {
  end_code();
  if (markdown_.empty())
    markdown_ += ' ';
  else if (!is_space(markdown_.back()))
    markdown_ += which;
}

void MarkdownWriter::line_break() {
  end_code();
  if (markdown_.ends_with("  \n") || markdown_.ends_with("\n\n")) return;
  markdown_.erase(markdown_.find_last_not_of(" \n") + 1);
  markdown_ += "  \n";
}

void MarkdownWriter::end_paragraph() {
  end_code();
  markdown_.erase(markdown_.find_last_not_of(" \n") + 1);
  markdown_ += "\n\n";
}

void MarkdownWriter::markup(std::string_view markdown) {
  end_code();
  if (markdown.starts_with("\n\n"))
    end_paragraph();
  else if (markdown.starts_with("  \n"))
    line_break();
  else if (markdown.starts_with(' '))
    space();
  markdown.remove_prefix(std::min(markdown.find_first_not_of(" \n"), markdown.size()));
  if (markdown.empty()) return;
  const std::string joint{last(), markdown.front()};
  if (contains(std::array{"**", "``", "~~", "![", "$`", "`$"}, joint)) markdown_ += kInvisibleLetter;
  markdown_ += markdown;
}

void MarkdownWriter::styled(std::string_view markdown, std::string_view mark, char next) {
  end_code();
  if (has(markdown, "\n```")) {
    markup(markdown);
    return;
  }
  for (size_t end = 0; (end = markdown.find("\n\n")) != std::string_view::npos; markdown.remove_prefix(end + 2)) {
    styled_paragraph(markdown.substr(0, end), mark, ' ');
    end_paragraph();
  }
  styled_paragraph(markdown, mark, next);
}

void MarkdownWriter::styled_paragraph(std::string_view markdown, std::string_view mark, char next) {
  const std::string_view inner = trim(markdown);
  if (inner.empty() || starts_with_block_mark(inner)) {
    markup(markdown);
    return;
  }
  const auto start = static_cast<size_t>(inner.data() - markdown.data());
  const std::string_view after = markdown.substr(start + inner.size());
  markup(markdown.substr(0, start));
  // Between a letter outside and punctuation inside, a mark would not count as one.
  const bool guards_start = (may_be_letter(last()) || last() == '*') && !is_ascii_letter_or_digit(inner.front());
  const bool guards_end = after.empty() && may_be_letter(next) && !is_ascii_letter_or_digit(inner.back());
  markup(fmt::format("{0}{1}{2}{3}{0}", mark, guards_start ? kInvisibleLetter : "", inner,
                     guards_end ? kInvisibleLetter : ""));
  markup(after);
}

void MarkdownWriter::formula(std::string_view tex, char next) {
  end_code();
  const std::string text = tex_for_markdown(tex);
  if (text.empty()) return;
  const bool starts_plainly = is_ascii_letter_or_digit(text.front()) || has("\\(-", text.substr(0, 1));
  const bool ends_plainly = is_ascii_letter_or_digit(text.back()) || has("})%", {&text.back(), 1});
  const bool is_unmistakable = starts_plainly && ends_plainly && !is_digit(next) && !has(text, "$");
  markup(is_unmistakable ? "$" + text + "$" : "$`" + text + "`$");
}

void MarkdownWriter::link(std::string_view markdown, std::string_view url) {
  markup(fmt::format("[{}]({})", on_one_line(markdown), percent_encoded(trim(url), "")));
}

void MarkdownWriter::picture(std::string_view file, int percent) {
  const std::string url = percent_encoded(file, "%?#&");
  markup(percent > 0 ? fmt::format(R"(<img src="{}" width="{}%">)", url, percent) : "![](" + url + ")");
}

void MarkdownWriter::block(std::string_view markdown) {
  end_paragraph();
  markup(markdown);
  end_paragraph();
}

void MarkdownWriter::heading(int level, std::string_view markdown) {
  const std::string line = on_one_line(markdown);
  block(is_cell_ || line.empty() ? line : std::string(static_cast<size_t>(level), '#') + " " + line);
}

void MarkdownWriter::display_formula(std::string_view tex) {
  if (const std::string text = tex_for_markdown(tex); !text.empty()) block("$$" + text + "$$");
}

void MarkdownWriter::code_block(std::string_view code) {
  if (is_cell_) {
    code_ += code;
    end_code();
    return;
  }
  const std::string fence = backticks_around(code, 3);
  block(fence + "\n" + std::string{code.substr(0, code.find_last_not_of(" \t\n") + 1)} + "\n" + fence);
}

void MarkdownWriter::quotation(std::string_view markdown) {
  block(is_cell_ ? std::string{markdown} : "> " + with_lines_indented(markdown, "> "));
}

void MarkdownWriter::list(const Strings& items, bool is_numbered) {
  Strings lines;
  lines.reserve(items.size());
  for (const std::string& item : items) {
    const std::string marker = is_numbered ? std::to_string(lines.size() + 1) + ". " : "- ";
    lines.push_back(marker + with_lines_indented(item, std::string(marker.size(), ' ')));
  }
  block(join(lines, "\n"));
}

void MarkdownWriter::table(const std::vector<Strings>& rows) {
  size_t columns = 0;
  for (const Strings& row : rows) columns = std::max(columns, row.size());
  Strings lines;
  for (Strings row : rows) {
    if (lines.empty() && !is_cell_) row.resize(columns);
    for (std::string& cell : row) cell = on_one_line(cell);
    lines.push_back(is_cell_ ? join(row, " ") : "| " + join(row, " | ") + " |");
    if (lines.size() == 1 && !is_cell_) lines.push_back("|" + join(Strings(columns, "---"), "|") + "|");
  }
  block(join(lines, "\n"));
}

}  // namespace judge
