// How a source's bytes are read, wherever it is compiled or shown.
#pragma once

#include "judge/files/encoding.hpp"
#include "judge/model/submission.hpp"

namespace judge {

/// As `detect_encoding`, but Python's coding line outranks what is `stated`. A source that is valid UTF-8 is that
/// whatever its coding line says, so converting one twice does no harm.
Encoding source_encoding(const File& file, const std::string& stated);

/// Clean UTF-8.
std::string source_text(const File& file, const std::string& stated);

/// For Python's text once it is UTF-8, whatever a `# coding:` comment says.
std::string without_coding_comments(std::string text);

/// For a reader: also valid UTF-8, and a notebook as the script that is run.
std::string shown_source(const File& file, const std::string& stated);

}  // namespace judge
