// Finds out which encoding a text was saved in, and converts it.
#pragma once

#include <string>
#include <string_view>

#include "judge/model/message.hpp"

namespace judge {

struct Encoding {
  std::string name;  ///< As ICU knows it.
  std::string byte_order_mark;
  bool guessed = false;  ///< Neither the file nor a person said so.
};

/// What a byte order mark says; else UTF-8 if the bytes are that; else `stated`. Where nobody has stated one, it is a
/// guess among UTF-16, GBK and Windows' superset of Latin-1, of which the user must be told: see `guess_warning`.
Encoding detect_encoding(std::string_view bytes, const std::string& stated = "");

/// Empty unless the encoding is a guess. `way_out` ends the sentence "save it as UTF-8, or ...".
Message guess_warning(const std::string& file, const Encoding& encoding,
                      const Message& way_out = {"name its encoding", Remedy::StateEncoding});

bool is_known_encoding(const std::string& name);
/// Throws an InputError unless the name is empty or known.
std::string checked_encoding(const std::string& name);

/// To UTF-8, without the byte order mark.
std::string decode(std::string_view bytes, const Encoding& encoding);
/// From UTF-8, with the byte order mark.
std::string encode(std::string_view text, const Encoding& encoding);

/// Whether it has zero bytes that no wide encoding explains.
bool is_binary(std::string_view bytes);

/// UTF-8 with LF line ends, and no byte order mark. Binary data is left as it is.
std::string clean_text(std::string bytes, const std::string& stated = "");

/// A file's name as composed UTF-8.
std::string clean_name(std::string_view bytes);

}  // namespace judge
