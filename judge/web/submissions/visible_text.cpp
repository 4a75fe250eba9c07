#include "judge/web/submissions/visible_text.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "judge/model/unicode.hpp"

namespace judge::web {
namespace {

constexpr UChar32 kAsciiEnd = 0x80;

std::vector<UChar32> code_points_of(const std::string& text) {
  const icu::UnicodeString units = icu::UnicodeString::fromUTF8(valid_utf8(text));
  std::vector<UChar32> codes;
  for (int32_t at = 0; at < units.length(); at = units.moveIndex32(at, 1)) codes.push_back(units.char32At(at));
  return codes;
}

std::string utf8_of_code(UChar32 code) {
  std::string bytes;
  icu::UnicodeString{code}.toUTF8String(bytes);
  return bytes;
}

bool is_invisible_code(UChar32 code) {
  if (code == ' ' || code == '\t' || code == '\n') return false;
  return u_charType(code) == U_CONTROL_CHAR || u_isUWhiteSpace(code) ||
         u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
}

/// For each character, whether it and all from there to one end of its line are spaces or tabs.
std::vector<bool> find_outer_spaces(const std::vector<UChar32>& codes) {
  std::vector<bool> is_outer(codes.size());
  const auto mark_from_one_end = [&](bool backwards) {
    bool is_at_edge = true;
    for (size_t step = 0; step < codes.size(); ++step) {
      const size_t at = backwards ? codes.size() - 1 - step : step;
      const bool is_blank = codes[at] == ' ' || codes[at] == '\t';
      if (!is_blank) is_at_edge = codes[at] == '\n' || codes[at] == '\r';
      if (is_blank && is_at_edge) is_outer[at] = true;
    }
  };
  mark_from_one_end(/*backwards=*/false);
  mark_from_one_end(/*backwards=*/true);
  return is_outer;
}

/// Empty for a character that stands for itself.
std::string mark_for_code(UChar32 code, bool is_outer, Marked marked) {
  if (code == '\r') return "‹CR›";
  if (is_invisible_code(code)) return fmt::format("‹U+{:04X}›", code);
  if (marked == Marked::Invisible) return "";
  if (code == '\n') return "↵\n";
  if (code == '\t') return "→";
  return code == ' ' && (is_outer || marked == Marked::AllSpaces) ? "·" : "";
}

}  // namespace

List visible_text(const std::string& text, Marked marked) {
  const std::vector<UChar32> codes = code_points_of(text);
  const std::vector<bool> is_outer = find_outer_spaces(codes);
  List pieces;
  std::string piece;
  bool piece_is_mark = false;
  const auto end_piece = [&] {
    if (!piece.empty()) pieces.push_back({{"text", std::exchange(piece, "")}, {"mark", piece_is_mark}});
  };
  for (size_t at = 0; at < codes.size(); ++at) {
    const std::string mark = mark_for_code(codes[at], is_outer[at], marked);
    const bool is_mark = !mark.empty();
    if (is_mark != piece_is_mark) end_piece();
    piece_is_mark = is_mark;
    piece += is_mark ? mark : utf8_of_code(codes[at]);
  }
  end_piece();
  return pieces;
}

std::string unlike_characters(const std::string& expected, const std::string& actual) {
  const std::vector<UChar32> wanted = code_points_of(expected);
  const std::vector<UChar32> printed = code_points_of(actual);
  const auto [one, other] = std::ranges::mismatch(wanted, printed);
  if (one == wanted.end() || other == printed.end()) return "";
  if (std::max(*one, *other) < kAsciiEnd || is_invisible_code(*one) || is_invisible_code(*other)) return "";
  return fmt::format("Where it should have “{}” (U+{:04X}), it has “{}” (U+{:04X}).", utf8_of_code(*one), *one,
                     utf8_of_code(*other), *other);
}

}  // namespace judge::web
