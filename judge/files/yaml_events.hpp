// The only place that sees libyaml.
#pragma once

#include <yaml.h>

#include <optional>
#include <string>
#include <string_view>

namespace judge {

/// A change to a text that keeps its meaning, and gets libyaml past a form that other parsers take.
struct YamlRespelling {
  size_t at = 0, size = 0;  ///< The bytes that `text` replaces.
  std::string text;
  bool indents = false;  ///< It makes spaces of tabs at the start of a line.
};

/// The line of a text, counted from 1, that has the byte at `offset`.
int line_at_offset(std::string_view text, size_t offset);

/// What is wrong with a YAML text, and the remedy.
struct YamlFault {
  int line = 0;
  std::string message;
  std::optional<YamlRespelling> respelling;
};

struct YamlEvent {
  enum class Type : uint8_t { Scalar, Alias, List, Map, Close, Document, End };

  Type type = Type::End;
  std::string text;    ///< A scalar's value, or the name that an alias gives.
  std::string anchor;  ///< The name that `&` gives it.
  int line = 0;
  size_t column = 0;
  bool plain = false;             ///< A scalar without quotes or a tag.
  bool block = false;             ///< A list or a map without brackets.
  std::string_view quoted_lines;  ///< The source of a quoted scalar that takes several lines.
};

/// Replaces what libyaml would refuse even in a comment: bytes that are not UTF-8, and the control characters that a
/// wrong guess at an encoding leaves. The latter are put back in the events.
std::string spelled_for_libyaml(std::string_view text);

/// Parses a result of `spelled_for_libyaml`, which must outlive it. Throws a YamlFault.
class YamlEvents {
 public:
  explicit YamlEvents(std::string_view text);
  YamlEvents(const YamlEvents&) = delete;
  YamlEvents& operator=(const YamlEvents&) = delete;
  ~YamlEvents() { yaml_parser_delete(&parser_); }

  YamlEvent next();

 private:
  YamlEvent scalar_from(const yaml_event_t& event);
  YamlFault fault();
  [[nodiscard]] std::optional<YamlRespelling> respelling_at(size_t at) const;
  size_t byte_at(const yaml_mark_t& mark);

  std::string_view text_;
  yaml_parser_t parser_{};
  size_t characters_passed_ = 0, bytes_passed_ = 0;
};

}  // namespace judge
