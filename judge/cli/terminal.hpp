#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "judge/cli/remedies.hpp"
#include "judge/model/verdict.hpp"

namespace judge::cli {

enum class Style : uint8_t { Plain, Bold, Dim, Good, Warning, Bad };

struct Span {
  Span(std::string own = {}, Style look = Style::Plain) : text{std::move(own)}, style{look} {}
  Span(const char* own) : text{own} {}

  std::string text;
  Style style = Style::Plain;
};
using Spans = std::vector<Span>;

Span span_of(Verdict verdict);
/// The first row of a table.
Spans headings(std::initializer_list<const char*> words);

/// Standard output or error. All text is made printable on its way, so nothing that a student wrote can act on a
/// terminal; colour comes only from a span's style, only on a terminal, and not with NO_COLOR.
class Terminal {
 public:
  explicit Terminal(std::FILE* stream);

  [[nodiscard]] bool is_interactive() const { return interactive_; }

  void line(const Spans& spans = {}) const;
  /// Several lines, each after `indent`.
  void block(std::string_view text, const std::string& indent = "") const;
  /// Nothing, if it is empty.
  void warn(const Message& warning) const;
  /// `alignment` has an `l` or an `r` for each column, and its last letter goes for any further ones.
  void table(const std::vector<Spans>& rows, std::string_view alignment) const;
  /// Bytes for a file or another program. Only a terminal gets them made printable.
  void data(std::string_view bytes) const;

  /// The same for CSV, marked so that Excel reads it rightly.
  void csv(const std::string& text) const;

  /// Redraws a bar on the last line of a terminal, and wipes it when all is done.
  void progress(size_t done, size_t total) const;

 private:
  void write(std::string_view bytes) const;

  std::FILE* stream_;
  bool interactive_, escapes_, colour_;
};

/// Pads with spaces to a width in columns.
std::string padded(const std::string& text, size_t width, bool to_the_right = false);

/// A word as it must be typed in a shell, for messages that suggest a command.
std::string shell_word(const std::string& word);

}  // namespace judge::cli
