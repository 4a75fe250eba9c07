// All text inside the judge is UTF-8. A program's output is only bytes until it has passed through here.
#pragma once

#include <string>
#include <string_view>

namespace judge {

bool is_utf8(std::string_view bytes);

/// Spells each byte that is not UTF-8 as `\xFE`.
std::string valid_utf8(std::string_view bytes);

/// Also spells out what a terminal would act on: control characters and changes of writing direction.
std::string printable(std::string_view bytes);
/// The same, keeping line ends and tabs.
std::string printable_lines(std::string_view bytes);

/// At most about `size` bytes, cut between characters, with "..." if anything is lost.
std::string shorten(std::string_view bytes, size_t size);

/// Columns on a terminal.
size_t display_width(std::string_view text);

/// Composes accents (NFC), so that a name typed on any system is the same bytes.
std::string normalised(std::string_view text);

}  // namespace judge
