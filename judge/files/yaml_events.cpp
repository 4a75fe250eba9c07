#include "judge/files/yaml_events.hpp"

#include <fmt/core.h>

#include <memory>

#include "judge/model/text.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

std::string yaml_name(const yaml_char_t* name) { return name ? reinterpret_cast<const char*>(name) : ""; }

int line_of_mark(const yaml_mark_t& mark) { return static_cast<int>(mark.line) + 1; }

// A character below U+00A0 that libyaml must not see goes through it as a stand-in: U+00xx becomes U+F00xx, which is
// for private use. In UTF-8 that is two fixed bytes, and two that hold six bits of the code each.
constexpr std::string_view kStandInStart = "\xf3\xb0";
constexpr size_t kStandInSize = 4;
constexpr int kFirstWithoutStandIn = 0xa0;
/// In UTF-8, each of U+0080 to U+00BF is this byte and then its code.
constexpr char kLatin1Lead = '\xc2';

bool continues_utf8_character(char byte) { return (byte & 0xc0) == 0x80; }

std::string stand_in_for(unsigned char code) {
  return std::string{kStandInStart} + static_cast<char>(0x80 | (code >> 6)) + static_cast<char>(0x80 | (code & 0x3f));
}

std::string without_stand_ins(std::string_view text) {
  std::string plain;
  for (size_t at = text.find(kStandInStart); at != std::string_view::npos; at = text.find(kStandInStart)) {
    const std::string_view character = text.substr(at, kStandInSize);
    const int code = ((character[2] & 0x3f) << 6) | (character[3] & 0x3f);
    plain.append(text.substr(0, at));
    if (code >= kFirstWithoutStandIn)
      plain.append(character);
    else if (code >= 0x80)
      plain.append({kLatin1Lead, static_cast<char>(code)});
    else
      plain += static_cast<char>(code);
    text.remove_prefix(at + kStandInSize);
  }
  return plain.append(text);
}

}  // namespace

int line_at_offset(std::string_view text, size_t offset) {
  return static_cast<int>(std::ranges::count(text.substr(0, offset), '\n')) + 1;
}

std::string spelled_for_libyaml(std::string_view text) {
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const std::string valid = is_utf8(text) ? "" : valid_utf8(text);
  if (!valid.empty()) text = valid;
  std::string spelled;
  for (size_t at = text.find(kLatin1Lead); at != std::string_view::npos; at = text.find(kLatin1Lead)) {
    const auto code = static_cast<unsigned char>(text[at + 1]);
    spelled.append(text.substr(0, at));
    if (code < kFirstWithoutStandIn)
      spelled.append(stand_in_for(code));
    else
      spelled.append(text.substr(at, 2));
    text.remove_prefix(at + 2);
  }
  spelled.append(text);
  return spelled;
}

YamlEvents::YamlEvents(std::string_view text) : text_{text} {
  if (!yaml_parser_initialize(&parser_)) throw std::bad_alloc{};
  yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
  yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()), text.size());
}

YamlEvent YamlEvents::next() {
  using Type = YamlEvent::Type;
  yaml_event_t event{};
  if (!yaml_parser_parse(&parser_, &event)) throw fault();
  const std::unique_ptr<yaml_event_t, void (*)(yaml_event_t*)> owner{&event, yaml_event_delete};
  YamlEvent found;
  switch (event.type) {
    case YAML_STREAM_START_EVENT:
    case YAML_DOCUMENT_END_EVENT: return next();
    case YAML_NO_EVENT:
    case YAML_STREAM_END_EVENT: break;
    case YAML_DOCUMENT_START_EVENT: found.type = Type::Document; break;
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT: found.type = Type::Close; break;
    case YAML_SCALAR_EVENT: found = scalar_from(event); break;
    case YAML_ALIAS_EVENT: found = {.type = Type::Alias, .text = yaml_name(event.data.alias.anchor)}; break;
    case YAML_SEQUENCE_START_EVENT:
      found = {.type = Type::List,
               .anchor = yaml_name(event.data.sequence_start.anchor),
               .block = event.data.sequence_start.style == YAML_BLOCK_SEQUENCE_STYLE};
      break;
    case YAML_MAPPING_START_EVENT:
      found = {.type = Type::Map,
               .anchor = yaml_name(event.data.mapping_start.anchor),
               .block = event.data.mapping_start.style == YAML_BLOCK_MAPPING_STYLE};
      break;
  }
  found.line = line_of_mark(event.start_mark);
  found.column = event.start_mark.column;
  return found;
}

YamlEvent YamlEvents::scalar_from(const yaml_event_t& event) {
  const auto& scalar = event.data.scalar;
  YamlEvent found{.type = YamlEvent::Type::Scalar,
                  .text = without_stand_ins({reinterpret_cast<const char*>(scalar.value), scalar.length}),
                  .anchor = yaml_name(scalar.anchor),
                  .plain = scalar.style == YAML_PLAIN_SCALAR_STYLE && !scalar.tag};
  const bool quoted =
      scalar.style == YAML_SINGLE_QUOTED_SCALAR_STYLE || scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE;
  if (quoted && event.end_mark.line > event.start_mark.line) {
    const size_t start = byte_at(event.start_mark);
    found.quoted_lines = text_.substr(start, byte_at(event.end_mark) - start);
  }
  return found;
}

// A mark counts characters, not bytes. Marks are asked for in their order, so the count goes on from the last one.
size_t YamlEvents::byte_at(const yaml_mark_t& mark) {
  for (; characters_passed_ < mark.index && bytes_passed_ < text_.size(); ++characters_passed_) {
    ++bytes_passed_;
    while (bytes_passed_ < text_.size() && continues_utf8_character(text_[bytes_passed_])) ++bytes_passed_;
  }
  return bytes_passed_;
}

// libyaml has no codes for its syntax errors, so this and `fault` can tell them apart only by its words.
std::optional<YamlRespelling> YamlEvents::respelling_at(size_t at) const {
  const std::string_view problem = parser_.problem;
  const std::string_view rest = text_.substr(at);
  const std::string_view before = text_.substr(0, at);
  const std::string_view line_before = before.substr(before.rfind('\n') + 1);
  if (rest.starts_with('\t')) {
    const size_t size = std::min(rest.find_first_not_of(" \t"), rest.size());
    const bool starts_block_text =
        has(problem, "indentation space") && parser_.problem_mark.line == parser_.context_mark.line + 1;
    if (starts_block_text && !line_before.empty())
      return YamlRespelling{.at = at, .size = 1, .text = stand_in_for('\t')};
    return YamlRespelling{.at = at, .size = size, .text = std::string(size, ' '), .indents = trim(line_before).empty()};
  }
  if (has(problem, "unknown escape") && rest.starts_with("\\'"))  // "it\'s"
    return YamlRespelling{.at = at, .size = 1};
  if (has(problem, "unexpected ':'") && rest.size() > 1 && has(",]}", rest.substr(1, 1)))  // {key:}
    return YamlRespelling{.at = at + 1, .text = " "};
  if (has(problem, "node content") && rest.size() > 1 && rest[0] == ':' && is_letter(rest[1]))  // [:symbol]
    return YamlRespelling{.at = at, .size = 1, .text = stand_in_for(':')};
  if (has(problem, "alphabetic") && rest.starts_with('.') && !line_before.ends_with('*'))  // &an.anchor
    return YamlRespelling{.at = at, .size = 1, .text = "-"};
  return {};
}

YamlFault YamlEvents::fault() {
  if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc{};
  if (parser_.error == YAML_READER_ERROR)
    return {.line = line_at_offset(text_, parser_.problem_offset),
            .message = fmt::format("this line has the control character 0x{:02X}; remove it, or fetch the file again "
                                   "if it is damaged",
                                   parser_.problem_value)};

  const std::string_view problem = parser_.problem;
  const std::string_view context = parser_.context ? parser_.context : "";
  const int line = line_of_mark(parser_.problem_mark);
  const int opened = line_of_mark(parser_.context_mark);
  const size_t at = byte_at(parser_.problem_mark);
  const auto invalid = [&](int where, std::string_view remedy) {
    return YamlFault{.line = where,
                     .message = fmt::format("this is not valid YAML ({}); {}", problem, remedy),
                     .respelling = respelling_at(at)};
  };
  if (has(context, "quoted scalar") && has(problem, "found unexpected"))
    return {.line = opened, .message = "the quote that opens here is never closed; close it"};
  if (has(context, "quoted scalar")) return invalid(line, "put single quotes around text that has a backslash");
  if (text_.substr(at).starts_with("```"))
    return invalid(line, "remove the lines of backticks that Markdown puts around code");
  if (has(context, "simple key"))
    return invalid(opened, "write this line as `key: value`, or finish it if it is cut short");
  if (has(context, "flow sequence") || has(context, "flow mapping"))
    return invalid(opened, "close the bracket that opens here, and put commas between its values");
  if (has(context, "flow node") && at == text_.size())
    return {.line = std::max(line - 1, 1), .message = "the file ends inside a bracket; close it"};
  if (has(problem, "<document start>") || has(context, "directive"))
    return {.line = line,
            .message =
                "the YAML above has ended, so this would be lost; indent the first key as far as the others, and "
                "remove any line above that is `...` or starts with `%`"};
  return invalid(
      line, "indent with spaces, close each quote, and put quotes around text that has `: ` in it or starts with `*`");
}

}  // namespace judge
