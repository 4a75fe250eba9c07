#include "judge/feedback/crash.hpp"

#include <boost/regex.hpp>
#include <span>

#include "judge/model/unicode.hpp"

namespace judge {
namespace {

using enum CrashKind;

/// Says nothing that the run could have chosen.
const char* fixed_message_for(CrashKind kind) {
  switch (kind) {
    case Index: return "an index is outside its array";
    case Null: return "a null pointer is used";
    case Memory: return "memory is used that is not the program's";
    case Overflow: return "a number overflows its type";
    case Division: return "a number is divided by zero";
    case Recursion: return "the recursion never ends, or goes too deep";
    case Assertion: return "an assertion fails";
    case Exception: return "an exception is not caught";
    case Undefined: break;
  }
  return "the program's behaviour is undefined";
}

/// In `message`, $1 and so on are the pattern's groups, and @ is the array on that line. Empty means the fixed one.
struct Sign {
  const char* pattern;
  CrashKind kind;
  const char* message;
};

constexpr std::array kNativeSigns{
    Sign{R"(runtime error: index (-\d+) out of bounds)", Index, "index $1 is before the start of @"},
    Sign{R"(runtime error: index (\d+) out of bounds)", Index, "index $1 is past the end of @"},
    Sign{R"(runtime error: signed integer overflow: (.+?) cannot be represented in type '(.+?)')", Overflow,
         "$1 does not fit in `$2`"},
    Sign{R"(runtime error: (shift exponent.*|left shift.*|negation of.*))", Overflow, "$1"},
    Sign{R"(runtime error: division by zero|AddressSanitizer: FPE)", Division, ""},
    Sign{R"(runtime error: [^\n]*null pointer|address points to the zero page)", Null, ""},
    Sign{R"(runtime error: execution reached the end of a value-returning)", Undefined,
         "the function ends without returning a value"},
    Sign{R"(runtime error: (.+))", Undefined, "$1"},
    Sign{R"(AddressSanitizer: stack-overflow)", Recursion, ""},
    Sign{R"(AddressSanitizer: [a-z-]+-buffer-(?:over|under)flow)", Index, "an index is outside @"},
    Sign{R"(AddressSanitizer: (?:heap|stack)-use-after)", Memory,
         "memory is used after it was freed or its scope ended"},
    Sign{R"(AddressSanitizer: attempting (?:double-)?free)", Memory, "memory is freed twice, or was never allocated"},
    Sign{R"(Assertion '(?:__n|__pos|__position) <=? [^\n]*' failed)", Index, "an index is past the end of @"},
    Sign{R"(Assertion '!(?:this->)?empty\(\)' failed)", Index, "an element is taken from an empty container"},
    Sign{R"(instance of 'std::out_of_range'\s+what\(\):[^\n]*?which is (\d+)\) >=)", Index,
         "index $1 is past the end of @"},
    Sign{R"(instance of '(.+?)'\s+what\(\):\s+(.+))", Exception, "`$1` is not caught: $2"},
    Sign{R"(instance of '(.+?)')", Exception, "`$1` is not caught"},
    Sign{R"(Assertion .(.+). failed)", Assertion, "the assertion `$1` fails"},
    Sign{R"(AddressSanitizer: (?:SEGV|BUS|[a-z-]+-overlap|unknown-crash))", Memory, ""}};

constexpr std::array kExceptionSigns{
    Sign{R"(^RecursionError|java\.lang\.StackOverflowError)", Recursion, ""},
    Sign{R"(^(IndexError.*)|^Exception in thread "[^"\n]*" [\w.]*\.(\w*IndexOutOfBoundsException.*))", Index, "$1$2"},
    Sign{R"(^(ZeroDivisionError.*)|^Exception in thread "[^"\n]*" java\.lang\.(ArithmeticException: / by zero))",
         Division, "$1$2"},
    Sign{R"(^Exception in thread "[^"\n]*" java\.lang\.(NullPointerException.*))", Null, "$1"},
    Sign{R"(^(AssertionError.*))", Assertion, "$1"},
    Sign{R"(^Exception in thread "[^"\n]*" (?:\w+\.)*(.+)|^([\w.]*(?:Error|Exception|StopIteration)\b.*))", Exception,
         "$1$2"}};

/// The first sign that the report has, or null. Fills `match`.
const Sign* find_sign(const std::string& report, Syntax syntax, boost::smatch& match) {
  std::span<const Sign> signs = kExceptionSigns;
  if (syntax == Syntax::C) signs = kNativeSigns;
  for (const Sign& sign : signs)
    if (boost::regex_search(report, match, boost::regex{sign.pattern}, boost::match_not_dot_newline)) return &sign;
  return nullptr;
}

struct Place {
  const File* file = nullptr;
  int line = 0;
  size_t column = 0;
};

/// The program's file that a report means by `path`, or null.
const File* own_file_at(const std::string& path, const Layout& layout) {
  if (path.starts_with("/usr/") || path.starts_with("../")) return nullptr;
  // Java names a file without its folder; where there is one, it tells namesakes apart.
  for (const File& file : layout.files)
    if (path == file.name || (has(file.name, "/") && path.ends_with("/" + file.name))) return &file;
  for (const File& file : layout.files)
    if (Path{file.name}.filename() == Path{path}.filename()) return &file;
  return nullptr;
}

/// The innermost place that is in the program's own files: the first that is named, or in Python the last.
Place place_in(const std::string& errors, Syntax syntax, const Layout& layout) {
  // The groups of both are the path, the line and the column.
  const boost::regex pattern{syntax == Syntax::Python ? R"re(^  File "([^"\n]+)", line (\d{1,7})())re"
                                                      : R"(([^\s(:]+):(\d{1,7})(?::(\d{1,5}))?)"};
  Place place;
  for (boost::sregex_iterator it{errors.begin(), errors.end(), pattern}, end; it != end; ++it) {
    const File* file = own_file_at(it->str(1), layout);
    if (!file) continue;
    place = {.file = file,
             .line = std::stoi(it->str(2)),
             .column = static_cast<size_t>(parse_integer(it->str(3)).value_or(0))};
    if (syntax != Syntax::Python) break;
  }
  return place;
}

/// Prefers the places that a report names from the line of `offset` on. Python names them before its message.
Place place_of_crash(const std::string& report, size_t offset, Syntax syntax, const Layout& layout) {
  if (syntax != Syntax::Python) {
    const size_t line_start = report.rfind('\n', offset) + 1;
    const Place place = place_in(report.substr(line_start), syntax, layout);
    if (place.file) return place;
  }
  return place_in(report, syntax, layout);
}

std::optional<std::string> source_line_at(const Place& place) {
  if (!place.file) return {};
  const Strings lines = lines_of(place.file->bytes);
  if (place.line < 1 || place.line > std::ssize(lines)) return {};
  return lines[static_cast<size_t>(place.line - 1)];
}

/// Whether the column, counted from 1, has an outer bracket of the subscripts `[...][...]` that start at `first`.
bool is_bracket_of_subscripts(const std::string& code, size_t first, size_t column) {
  int depth = 0;
  for (size_t at = first; at < code.size(); ++at) {
    const bool was_outside = depth == 0;
    if (was_outside && code[at] != '[') return false;
    if (code[at] == '[') ++depth;
    if (code[at] == ']') --depth;
    if (at + 1 == column) return was_outside || depth == 0;
  }
  return false;
}

/// The array that is indexed at a column, or the only one on the line.
std::string array_at(const std::string& code, size_t column) {
  static const boost::regex kIndexed{R"(([A-Za-z_]\w*)\s*(?:\[|\.(?:at|set|reset|test|flip)\())"};
  Strings names;
  std::string pointed_at;
  for (boost::sregex_iterator it{code.begin(), code.end(), kIndexed}, end; it != end; ++it) {
    const std::string name = it->str(1);
    if (!contains(names, name)) names.push_back(name);
    // The compiler points at a bracket of the access.
    const auto bracket = static_cast<size_t>(it->position() + it->length() - 1);
    if (is_bracket_of_subscripts(code, bracket, column)) pointed_at = name;
  }
  if (!pointed_at.empty()) return "`" + pointed_at + "`";
  return names.size() == 1 ? "`" + names.front() + "`" : "an array";
}

}  // namespace

std::string from_last_traceback(const std::string& errors) {
  const size_t last = errors.rfind("Traceback (most recent call last)");
  return last == std::string::npos ? errors : errors.substr(last);
}

std::optional<Crash> read_crash(const std::string& errors, Syntax syntax, const Layout& layout, bool hidden) {
  constexpr size_t kLongestCodeExamined = 1000;
  constexpr size_t kLongestMessage = 300;
  const std::string report = syntax == Syntax::Python ? from_last_traceback(errors) : errors;
  boost::smatch match;
  const Sign* sign = find_sign(report, syntax, match);
  if (!sign) return {};

  Crash crash{.kind = sign->kind, .message = fixed_message_for(sign->kind)};
  const Place place = place_of_crash(report, static_cast<size_t>(match.position()), syntax, layout);
  std::string code;
  if (const auto line = source_line_at(place)) {
    code = shorten(*line, kLongestCodeExamined);
    crash.file = layout.original_name(place.file->name);
    crash.line = place.line;
    crash.code = valid_utf8(shorten(code, Crash::kLongestCode));
  }

  const std::string filled_in = match.format(replace_all(sign->message, "@", array_at(code, place.column)));
  if (filled_in.empty()) return crash;
  const std::string message = valid_utf8(shorten(filled_in, kLongestMessage));
  const bool quotes_the_run = has(sign->message, "$") || has(sign->message, "@");
  if (hidden && quotes_the_run)
    crash.detail = message;
  else
    crash.message = message;
  return crash;
}

}  // namespace judge
