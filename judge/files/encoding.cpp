#include "judge/files/encoding.hpp"

#include <unicode/ucnv.h>

#include <array>
#include <stdexcept>

#include "judge/model/errors.hpp"
#include "judge/model/text.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

using namespace std::string_view_literals;

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kByteOrderMarks{{
    {"UTF-8", "\xEF\xBB\xBF"},
    {"UTF-32LE", "\xFF\xFE\0\0"sv},
    {"UTF-32BE", "\0\0\xFE\xFF"sv},
    {"UTF-16LE", "\xFF\xFE"},
    {"UTF-16BE", "\xFE\xFF"},
}};

/// The name of the encoding if this looks like UTF-16 without a byte order mark, and else null. Code and data are
/// mostly ASCII, which in UTF-16 has a zero in every other byte.
const char* unmarked_utf16(std::string_view bytes) {
  constexpr size_t kBytesExamined = 4096;
  if (bytes.size() % 2 != 0) return nullptr;
  bytes = bytes.substr(0, kBytesExamined);
  size_t little_endian = 0;
  size_t big_endian = 0;
  const auto is_ascii_text = [](char c) { return is_space(c) || (c >= ' ' && c <= '~'); };
  for (size_t i = 0; i < bytes.size(); i += 2) {
    const char first = bytes[i];
    const char second = bytes[i + 1];
    if (first == '\0' && second == '\0') return nullptr;
    if (is_ascii_text(first) && second == '\0') ++little_endian;
    if (is_ascii_text(second) && first == '\0') ++big_endian;
  }
  const size_t characters = bytes.size() / 2;
  const bool is_mostly_ascii = 2 * std::max(little_endian, big_endian) > characters;
  if (!is_mostly_ascii) return nullptr;
  return little_endian > big_endian ? "UTF-16LE" : "UTF-16BE";
}

bool is_gbk_character(uint8_t lead, uint8_t trail) {
  return lead != 0xff && trail >= 0x40 && trail != 0x7f && trail != 0xff;
}

/// GB 2312's punctuation, and its first level of ideographs.
bool is_common_gbk_character(uint8_t lead, uint8_t trail) { return lead >= 0xa1 && lead <= 0xd7 && trail >= 0xa1; }

/// Much Latin-1 is also well-formed GBK: "élève" is two rare ideographs and a letter. Real Chinese consists mostly of
/// the common ones, or has long runs of high bytes.
bool looks_like_gbk(std::string_view bytes) {
  constexpr size_t kLongRun = 4;
  size_t characters = 0;
  size_t common = 0;
  size_t run = 0;
  size_t longest_run = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    const auto lead = static_cast<uint8_t>(bytes[i]);
    run = lead < 0x80 ? 0 : run + 1;
    if (lead <= 0x80) continue;  // ASCII and the euro sign have one byte.
    ++i;
    if (i == bytes.size()) return false;
    const auto trail = static_cast<uint8_t>(bytes[i]);
    if (!is_gbk_character(lead, trail)) return false;
    ++characters;
    if (is_common_gbk_character(lead, trail)) ++common;
    longest_run = std::max(longest_run, run);
  }
  return characters > 0 && (common * 2 >= characters || longest_run >= kLongRun);
}

const char* guessed_legacy_encoding(std::string_view bytes) { return looks_like_gbk(bytes) ? "GBK" : "windows-1252"; }

/// Whether nine tenths of the bytes beyond ASCII are well-formed UTF-8. That is too unlikely to arise by chance for a
/// few stray bytes to outweigh it.
bool mostly_utf8(std::string_view bytes) {
  if (is_utf8(bytes)) return true;
  const auto high_bytes = [](std::string_view text) {
    return std::ranges::count_if(text, [](char c) { return c & 0x80; });
  };
  return high_bytes(valid_utf8(bytes)) * 10 >= high_bytes(bytes) * 9;
}

std::string convert(std::string_view bytes, const std::string& from, const std::string& to) {
  if (from == to) return std::string{bytes};
  std::string result;
  const auto convert_and_resize = [&] {
    UErrorCode outcome = U_ZERO_ERROR;
    const int32_t size = ucnv_convert(to.c_str(), from.c_str(), result.data(), static_cast<int32_t>(result.size()),
                                      bytes.data(), static_cast<int32_t>(bytes.size()), &outcome);
    result.resize(static_cast<size_t>(size));
    return outcome;
  };
  UErrorCode status = convert_and_resize();  // With no room, this only finds out how much is needed.
  if (status == U_BUFFER_OVERFLOW_ERROR) status = convert_and_resize();
  if (U_FAILURE(status)) throw std::runtime_error{"cannot convert text from " + from + ": " + u_errorName(status)};
  return result;
}

}  // namespace

Encoding detect_encoding(std::string_view bytes, const std::string& stated) {
  for (const auto& [name, mark] : kByteOrderMarks)
    if (bytes.starts_with(mark)) return {.name = std::string{name}, .byte_order_mark = std::string{mark}};
  const char* utf16 = unmarked_utf16(bytes);
  if (!utf16 && is_utf8(bytes)) return {.name = "UTF-8"};
  if (!stated.empty()) return {.name = stated};
  if (utf16) return {.name = utf16, .guessed = true};
  if (mostly_utf8(bytes)) return {.name = "UTF-8", .guessed = true};
  return {.name = guessed_legacy_encoding(bytes), .guessed = true};
}

Message guess_warning(const std::string& file, const Encoding& encoding, const Message& way_out) {
  if (!encoding.guessed) return {};
  const std::string reading = encoding.name == "UTF-8" ? "UTF-8 with some stray bytes" : encoding.name;
  return prefixed(file + " is not valid UTF-8 and names no encoding, so it was read as " + reading +
                      "; if that is wrong, save it as UTF-8, or ",
                  way_out);
}

bool is_known_encoding(const std::string& name) {
  UErrorCode status = U_ZERO_ERROR;
  return ucnv_countAliases(name.c_str(), &status) > 0;
}

std::string checked_encoding(const std::string& name) {
  if (name.empty() || is_known_encoding(name)) return name;
  throw InputError{"there is no encoding `" + name + "`; name one such as cp1251, cp1250, GBK, Big5 or Shift_JIS"};
}

std::string decode(std::string_view bytes, const Encoding& encoding) {
  return convert(bytes.substr(encoding.byte_order_mark.size()), encoding.name, "UTF-8");
}

std::string encode(std::string_view text, const Encoding& encoding) {
  return encoding.byte_order_mark + convert(text, "UTF-8", encoding.name);
}

bool is_binary(std::string_view bytes) {
  if (!has(bytes, "\0"sv)) return false;
  const std::string name = detect_encoding(bytes).name;
  return !name.starts_with("UTF-16") && !name.starts_with("UTF-32");
}

std::string clean_text(std::string bytes, const std::string& stated) {
  if (is_binary(bytes)) return bytes;
  const Encoding encoding = detect_encoding(bytes, stated);
  if (encoding.name != "UTF-8" || !encoding.byte_order_mark.empty()) bytes = decode(bytes, encoding);
  if (bytes.ends_with('\x1a')) bytes.pop_back();  // The end-of-file mark of DOS editors.
  if (!has(bytes, "\r")) return bytes;
  // A file that was converted twice ends its lines with CR CR LF; one from an old Mac, with CR alone.
  for (const char* line_end : {"\r\r\n", "\r\n", "\r"}) bytes = replace_all(std::move(bytes), line_end, "\n");
  return bytes;
}

std::string clean_name(std::string_view bytes) {
  if (is_utf8(bytes)) return normalised(bytes);
  return normalised(convert(bytes, guessed_legacy_encoding(bytes), "UTF-8"));
}

}  // namespace judge
