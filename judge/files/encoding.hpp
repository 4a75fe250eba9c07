// Text as people really save it.
#pragma once

#include <string>
#include <string_view>

namespace judge {

struct Encoding {
  std::string name;  ///< As ICU knows it.
  std::string byte_order_mark;
};

/// UTF-8, UTF-16 or UTF-32, with or without a byte order mark; else GBK; else Windows' superset of Latin-1.
Encoding detect_encoding(std::string_view bytes);

bool is_known_encoding(const std::string& name);

/// To UTF-8, without the byte order mark.
std::string decode(std::string_view bytes, const Encoding& encoding);
/// From UTF-8, with the byte order mark.
std::string encode(std::string_view text, const Encoding& encoding);

/// Whether it has zero bytes that no wide encoding explains.
bool is_binary(std::string_view bytes);

/// UTF-8 with LF line ends, and no byte order mark. Binary data is left as it is.
std::string clean_text(std::string bytes);

/// A file's name as composed UTF-8.
std::string clean_name(std::string_view bytes);

}  // namespace judge
