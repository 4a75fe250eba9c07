// A program's output, shown so that two texts that differ also look different.
#pragma once

#include "judge/web/templates.hpp"

namespace judge::web {

/// What gets a mark. Each has those before it too.
enum class Marked : uint8_t {
  Invisible,  ///< Characters that have no shape, or that of a space without being one.
  LineEnds,   ///< Line breaks, tabs, and the spaces at both ends of a line.
  AllSpaces,
};

/// The pieces for visible-text.html. Each has `text`, and is a `mark` or not.
List visible_text(const std::string& text, Marked marked);

/// Names the first characters in which two lines differ, if they are not ASCII and so could look alike. Else empty.
std::string unlike_characters(const std::string& expected, const std::string& actual);

}  // namespace judge::web
