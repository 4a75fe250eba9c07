#include "judge/cli/terminal.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <system_error>

#include "judge/model/text.hpp"
#include "judge/model/unicode.hpp"

namespace judge::cli {
namespace {

constexpr std::array kStyleCodes{"0", "1", "2", "32", "33", "31"};

std::string_view setting(const char* variable) {
  const char* value = std::getenv(variable);
  return value ? value : "";
}

bool is_beyond_ascii(char c) { return static_cast<unsigned char>(c) > 127; }

}  // namespace

Span span_of(Verdict verdict) {
  if (verdict == Verdict::AC) return {name_of(verdict), Style::Good};
  return {name_of(verdict), verdict == Verdict::JE || verdict == Verdict::CE ? Style::Warning : Style::Bad};
}

Spans headings(std::initializer_list<const char*> words) {
  Spans row;
  for (const char* word : words) row.emplace_back(word, Style::Bold);
  return row;
}

std::string padded(const std::string& text, size_t width, bool to_the_right) {
  const std::string gap(width - std::min(width, display_width(printable(text))), ' ');
  return to_the_right ? gap + text : text + gap;
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](char c) {
    return is_letter(c) || is_digit(c) || is_beyond_ascii(c) || has("+,-./:@_", {&c, 1});
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  return "'" + replace_all(word, "'", "'\\''") + "'";
}

Terminal::Terminal(std::FILE* stream)
    : stream_{stream},
      interactive_{::isatty(::fileno(stream)) == 1},
      escapes_{interactive_ && setting("TERM") != "dumb"},
      colour_{escapes_ && setting("NO_COLOR").empty()} {}

void Terminal::write(std::string_view bytes) const {
  const bool written = std::fwrite(bytes.data(), 1, bytes.size(), stream_) == bytes.size() && std::fflush(stream_) == 0;
  if (!written && stream_ == stdout)
    throw std::system_error{errno, std::generic_category(), "cannot write the results"};
}

void Terminal::line(const Spans& spans) const {
  std::string text;
  for (const auto& [content, style] : spans) {
    if (colour_ && style != Style::Plain)
      text += fmt::format("\033[{}m{}\033[0m", kStyleCodes.at(static_cast<size_t>(style)), printable(content));
    else
      text += printable(content);
  }
  text.erase(text.find_last_not_of(' ') + 1);
  write(text + "\n");
}

void Terminal::block(std::string_view text, const std::string& indent) const {
  std::string all;
  for (const std::string& content : lines_of(text))
    all += (content.empty() ? "" : indent) + printable_lines(content) + "\n";
  write(all);
}

void Terminal::warn(const Message& warning) const {
  if (warning.empty()) return;
  const std::string text = with_remedy(warning);
  const size_t end_of_first_line = text.find('\n');
  line({{"Warning: " + text.substr(0, end_of_first_line), Style::Warning}});
  if (end_of_first_line != std::string::npos) block(text.substr(end_of_first_line + 1), "  ");
}

void Terminal::table(const std::vector<Spans>& rows, std::string_view alignment) const {
  std::vector<size_t> widths;
  for (const Spans& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(printable(row[i].text)));
  }
  for (const Spans& row : rows) {
    Spans cells;
    for (size_t i = 0; i < row.size(); ++i) {
      const bool right = alignment[std::min(i, alignment.size() - 1)] == 'r';
      const bool needs_padding = right || i + 1 < row.size();
      cells.emplace_back(needs_padding ? padded(row[i].text, widths[i], right) : row[i].text, row[i].style);
      cells.emplace_back("  ");
    }
    line(cells);
  }
}

void Terminal::data(std::string_view bytes) const {
  if (interactive_)
    write(printable_lines(replace_all(std::string{bytes}, "\r\n", "\n")));
  else
    write(bytes);
}

void Terminal::csv(const std::string& text) const {
  // Excel needs the byte order mark for anything but ASCII, and scripts are better off without it.
  const bool ascii = std::ranges::none_of(text, is_beyond_ascii);
  data((ascii || interactive_ ? "" : "\xEF\xBB\xBF") + text);
}

void Terminal::progress(size_t done, size_t total) const {
  constexpr size_t kWidth = 30;
  if (!escapes_) return;
  if (done >= total) {
    write("\r\033[K");
    return;
  }
  const size_t filled = done * kWidth / total;
  write(
      fmt::format("\r[{}{}] {} of {}\033[K", std::string(filled, '#'), std::string(kWidth - filled, '-'), done, total));
}

}  // namespace judge::cli
