#include "judge/model/unicode.hpp"

#include <fmt/core.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/utf8.h>

namespace judge {
namespace {

constexpr UChar32 kLastAscii = 0x7f;

/// Calls `visit(code point, its bytes)`; the code point is negative for bytes that are not UTF-8.
void each_character(std::string_view bytes, auto&& visit) {
  const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
  for (size_t next = 0; next < bytes.size();) {
    const size_t start = next;
    UChar32 code = 0;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
    U8_NEXT(data, next, bytes.size(), code);  // NOLINT(bugprone-inc-dec-in-conditions): inside ICU's macro
#pragma GCC diagnostic pop
    visit(code, bytes.substr(start, next - start));
  }
}

/// Writes unwanted characters, and bytes that are not UTF-8, as escapes.
std::string spell_out(std::string_view bytes, bool (*unwanted)(UChar32)) {
  std::string text;
  text.reserve(bytes.size());
  each_character(bytes, [&](UChar32 code, std::string_view own) {
    if (code >= 0 && !unwanted(code))
      text += own;
    else if (code > kLastAscii)
      text += fmt::format("\\u{:04X}", code);
    else
      for (const char byte : own) text += fmt::format("\\x{:02X}", static_cast<uint8_t>(byte));
  });
  return text;
}

/// Joiners do not count as control characters, since Persian names and emoji need them.
bool is_control(UChar32 code) {
  if (code < ' ') return true;
  if (code <= '~') return false;
  constexpr uint32_t kControlsAndSeparators = U_GC_CC_MASK | U_GC_ZL_MASK | U_GC_ZP_MASK;
  return (U_GET_GC_MASK(code) & kControlsAndSeparators) != 0 || u_hasBinaryProperty(code, UCHAR_BIDI_CONTROL);
}

size_t terminal_columns_of(UChar32 code) {
  if (code <= kLastAscii) return 1;
  if (u_charType(code) == U_NON_SPACING_MARK) return 0;
  const int width = u_getIntPropertyValue(code, UCHAR_EAST_ASIAN_WIDTH);
  return width == U_EA_WIDE || width == U_EA_FULLWIDTH ? 2 : 1;
}

}  // namespace

bool is_utf8(std::string_view bytes) {
  bool valid = true;
  each_character(bytes, [&](UChar32 code, std::string_view) {
    if (code < 0) valid = false;
  });
  return valid;
}

std::string valid_utf8(std::string_view bytes) {
  return is_utf8(bytes) ? std::string{bytes} : spell_out(bytes, [](UChar32) { return false; });
}

std::string printable(std::string_view bytes) { return spell_out(bytes, is_control); }

std::string printable_lines(std::string_view bytes) {
  return spell_out(bytes, [](UChar32 code) { return code != '\n' && code != '\t' && is_control(code); });
}

std::string shorten(std::string_view bytes, size_t size) {
  if (bytes.size() <= size) return std::string{bytes};
  // Back to the first byte of a character.
  constexpr size_t kMostTrailBytes = U8_MAX_LENGTH - 1;
  const size_t least = size - std::min(size, kMostTrailBytes);
  while (size > least && U8_IS_TRAIL(bytes[size])) --size;
  return std::string{bytes.substr(0, size)} + "...";
}

size_t display_width(std::string_view text) {
  size_t width = 0;
  each_character(text, [&](UChar32 code, std::string_view) { width += terminal_columns_of(code); });
  return width;
}

std::string normalised(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string result;
  icu::StringByteSink<std::string> sink{&result};
  if (const icu::Normalizer2* composer = icu::Normalizer2::getNFCInstance(status))
    composer->normalizeUTF8(0, {text.data(), static_cast<int32_t>(text.size())}, sink, nullptr, status);
  return U_SUCCESS(status) ? result : std::string{text};
}

}  // namespace judge
