#include "judge/language/source_text.hpp"

#include <boost/regex.hpp>

#include "judge/language/notebook.hpp"
#include "judge/language/tokens.hpp"
#include "judge/model/errors.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

std::string encoding_in_force(const File& file, const std::string& stated) {
  // PEP 263: a comment on the first or second line. No other language here starts a line so.
  static const boost::regex kCodingLine{
      R"(\A(?:[ \t\f]*(?:#[^\r\n]*)?\r?\n)??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+))"};
  constexpr size_t kBytesExamined = 400;
  const std::string head = file.bytes.substr(0, kBytesExamined);
  boost::smatch match;
  if (!has(head, "coding") || !boost::regex_search(head, match, kCodingLine)) return stated;
  const std::string declared = replace_all(lower(match.str(1)), "_", "-");
  // Editors put these into every new file, however they then save it. And a file that is really in one of them needs
  // no declaration to be read.
  const bool says_nothing = declared.starts_with("utf") || is_among(declared, "ascii us-ascii");
  return says_nothing || !is_known_encoding(declared) ? stated : declared;
}

}  // namespace

Encoding source_encoding(const File& file, const std::string& stated) {
  return detect_encoding(file.bytes, encoding_in_force(file, stated));
}

std::string source_text(const File& file, const std::string& stated) {
  return clean_text(file.bytes, encoding_in_force(file, stated));
}

std::string without_coding_comments(std::string text) {
  size_t start = 0;
  for (int line = 0; line < 2 && start < text.size(); ++line) {
    const size_t end = std::min(text.find('\n', start), text.size());
    const std::string_view content = trim(std::string_view{text}.substr(start, end - start));
    if (content.starts_with('#') && (has(content, "coding:") || has(content, "coding=")))
      text.replace(start, end - start, end - start, '#');
    start = end + 1;
  }
  return text;
}

std::string shown_source(const File& file, const std::string& stated) {
  if (is_binary(file.bytes)) return "(not text)";
  try {
    return valid_utf8(is_notebook(file.name) ? script_of_notebook(file.bytes) : source_text(file, stated));
  } catch (const InputError&) {
    return valid_utf8(file.bytes);  // A damaged notebook is shown as it is.
  }
}

}  // namespace judge
