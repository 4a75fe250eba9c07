#include "judge/grading/tasks/unit/blanking.hpp"

#include <fmt/core.h>

#include <boost/regex.hpp>

#include "judge/language/tokens.hpp"
#include "judge/model/unicode.hpp"

namespace judge {
namespace {

constexpr std::string_view kBlankStart = "{ /* judge */";

struct FunctionBody {
  size_t start = 0, size = 0;  ///< From its `{` through its `}`.
  int first_line = 0, last_line = 0;
};

bool opens_function(const TokenList& code, size_t brace) {
  size_t before = brace - 1;
  while (is_among(code[before], "const override final noexcept")) --before;
  if (code[before] == ")") return true;
  while (code.is_name(before) || code[before] == "," || code[before] == ".") {
    if (code[before] == "throws") return true;
    --before;
  }
  return false;
}

std::vector<FunctionBody> function_bodies(const std::string& source, Syntax syntax) {
  const TokenList code{tokenise(source, syntax)};
  const auto offset_of = [&](size_t at) { return static_cast<size_t>(code[at].data() - source.data()); };
  const Strings lines = split(source, '\n');
  const auto is_in_directive = [&](size_t at) {
    const auto line = static_cast<size_t>(code.line(at) - 1);
    return trim(lines.at(line)).starts_with('#') || (line > 0 && lines[line - 1].ends_with('\\'));
  };
  std::vector<FunctionBody> bodies;
  for (size_t at = 1; at < code.size(); ++at) {
    if (code[at] != "{" || is_in_directive(at) || !opens_function(code, at)) continue;
    const size_t end = code.closing(at);
    if (end >= code.size()) break;
    bodies.push_back({.start = offset_of(at),
                      .size = offset_of(end) + 1 - offset_of(at),
                      .first_line = code.line(at),
                      .last_line = code.line(end)});
    at = end;
  }
  return bodies;
}

/// By line of that file. GCC names the line that needs a template first, and the template's error after it.
std::multimap<int, std::string> errors_in(const std::string& file, const std::string& output) {
  static const boost::regex kPlace{
      R"((?:\./)?([^\s:][^:]*):(\d+):(?:\d+:)? +(error|fatal error|required from here)\b.*)"};
  std::multimap<int, std::string> errors;
  std::optional<int> required_from;
  auto last = errors.end();
  for (const std::string& line : lines_of(output)) {
    boost::smatch place;
    if (!boost::regex_match(line, place, kPlace)) {
      if (last != errors.end() && line.starts_with("  symbol:")) last->second += "\n" + line;
      continue;
    }
    const int number = static_cast<int>(parse_integer(place[2].str()).value_or(0));
    last = errors.end();
    if (place[3] == "required from here")
      required_from = place[1] == file ? std::optional{number} : std::nullopt;
    else if (place[1] == file)
      last = errors.emplace(number, line);
    else if (required_from)
      last = errors.emplace(*required_from, line);
  }
  return errors;
}

/// The same in C++ and in Java.
std::string string_literal(const std::string& text) {
  std::string literal = "\"";
  for (const char c : text) {
    const bool is_plain = !is_ascii_byte(c) || (c >= ' ' && c != '"' && c != '\\' && c != '?');
    literal += is_plain ? std::string{c} : fmt::format("\\{:03o}", static_cast<int>(c));
  }
  return literal + "\"";
}

std::string blank_body(const std::string& errors, int lines, Syntax syntax) {
  constexpr size_t kLongestErrors = 1000;
  const std::string literal = string_literal(valid_utf8(shorten(errors, kLongestErrors)));
  const std::string call = syntax == Syntax::Java
                               ? "throw judge.driver.Driver.unbuilt(" + literal + ");"
                               : R"(extern void judge_unbuilt(const char*) __asm__("judge_unbuilt"); judge_unbuilt()" +
                                     literal + "); __builtin_trap();";
  return std::string{kBlankStart} + call + std::string(static_cast<size_t>(lines), '\n') + "}";
}

}  // namespace

Blanked blank_faulty_bodies(Files& tests, const std::string& output, Syntax syntax) {
  bool has_blanked = false;
  bool any_is_left = false;
  for (File& file : tests) {
    const std::multimap<int, std::string> errors = errors_in(file.name, output);
    std::vector<FunctionBody> bodies = function_bodies(file.bytes, syntax);
    std::ranges::reverse(bodies);  // So that those still to come do not move.
    for (const FunctionBody& body : bodies) {
      if (std::string_view{file.bytes}.substr(body.start).starts_with(kBlankStart)) continue;
      Strings own;
      for (const auto& [line, error] : errors)
        if (line >= body.first_line && line <= body.last_line && !contains(own, error)) own.push_back(error);
      if (own.empty()) {
        any_is_left = true;
        continue;
      }
      file.bytes.replace(body.start, body.size, blank_body(join(own, "\n"), body.last_line - body.first_line, syntax));
      has_blanked = true;
    }
  }
  return {.has_changed = has_blanked, .any_is_left = any_is_left};
}

}  // namespace judge
