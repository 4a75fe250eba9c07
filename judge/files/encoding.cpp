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

/// Code and data are mostly ASCII, which in UTF-16 has a zero in every other byte.
const char* unmarked_utf16(std::string_view bytes) {
  if (bytes.size() % 2) return nullptr;
  bytes = bytes.substr(0, 4096);
  size_t little = 0;
  size_t big = 0;
  const auto is_text = [](char c) { return is_space(c) || (c >= ' ' && c <= '~'); };
  for (size_t i = 0; i < bytes.size(); i += 2) {
    if (!bytes[i] && !bytes[i + 1]) return nullptr;
    little += is_text(bytes[i]) && !bytes[i + 1];
    big += is_text(bytes[i + 1]) && !bytes[i];
  }
  if (std::max(little, big) * 4 <= bytes.size()) return nullptr;
  return little > big ? "UTF-16LE" : "UTF-16BE";
}

/// Much Latin-1 is also well-formed GBK: "élève" is two rare ideographs and a letter. Real Chinese consists mostly of
/// the common ones, or has long runs of high bytes.
bool looks_like_gbk(std::string_view bytes) {
  size_t characters = 0;
  size_t common = 0;
  size_t run = 0;
  size_t longest_run = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    const auto lead = static_cast<uint8_t>(bytes[i]);
    run = lead < 0x80 ? 0 : run + 1;
    if (lead <= 0x80) continue;
    const auto trail = static_cast<uint8_t>(++i < bytes.size() ? bytes[i] : 0);
    if (lead == 0xff || trail < 0x40 || trail == 0x7f || trail == 0xff) return false;
    ++characters;
    common += lead >= 0xa1 && lead <= 0xd7 && trail >= 0xa1;
    longest_run = std::max(longest_run, run);
  }
  return characters > 0 && (common * 2 >= characters || longest_run >= 4);
}

/// Well-formed UTF-8 is too unlikely to arise by chance for a few stray bytes to outweigh it.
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
  UErrorCode status = U_BUFFER_OVERFLOW_ERROR;
  for (int pass = 0; pass < 2 && status == U_BUFFER_OVERFLOW_ERROR; ++pass) {
    status = U_ZERO_ERROR;
    const int32_t size = ucnv_convert(to.c_str(), from.c_str(), result.data(), static_cast<int32_t>(result.size()),
                                      bytes.data(), static_cast<int32_t>(bytes.size()), &status);
    result.resize(static_cast<size_t>(size));
  }
  if (U_FAILURE(status)) throw std::runtime_error{"cannot convert text from " + from + ": " + u_errorName(status)};
  return result;
}

}  // namespace

Encoding detect_encoding(std::string_view bytes, const std::string& stated) {
  for (const auto& [name, mark] : kByteOrderMarks)
    if (bytes.starts_with(mark)) return {std::string{name}, std::string{mark}};
  const char* utf16 = unmarked_utf16(bytes);
  if (!utf16 && is_utf8(bytes)) return {.name = "UTF-8"};
  if (!stated.empty()) return {.name = stated};
  if (utf16) return {.name = utf16, .guessed = true};
  if (mostly_utf8(bytes)) return {.name = "UTF-8", .guessed = true};
  return {.name = looks_like_gbk(bytes) ? "GBK" : "windows-1252", .guessed = true};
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
  return replace_all(replace_all(replace_all(std::move(bytes), "\r\r\n", "\n"), "\r\n", "\n"), "\r", "\n");
}

std::string clean_name(std::string_view bytes) {
  if (is_utf8(bytes)) return normalised(bytes);
  return normalised(convert(bytes, looks_like_gbk(bytes) ? "GBK" : "windows-1252", "UTF-8"));
}

}  // namespace judge
