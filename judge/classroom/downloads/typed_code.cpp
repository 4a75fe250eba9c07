#include "judge/classroom/downloads/typed_code.hpp"

#include "judge/classroom/html_text.hpp"

namespace judge {
namespace {

/// Where a part of it is set as code, only that part.
std::string text_of_page(const std::string& html) {
  const HtmlText text = text_of_html(html);
  return replace_all(trim(text.preformatted).empty() ? text.all : text.preformatted, "\u00A0", " ");
}

std::string extension_for_typed(const std::string& source) {
  const Strings lines = lines_of(source);
  const auto starts_a_line = [&](std::string_view start) {
    return std::ranges::any_of(lines, [&](const std::string& line) { return trim(line).starts_with(start); });
  };
  if (starts_a_line("#include")) {
    const auto names_cpp_header = [](const std::string& line) {
      return trim(line).starts_with("#include") && (!has(line, ".h") || has(line, "++"));
    };
    return std::ranges::any_of(lines, names_cpp_header) ? ".cpp" : ".c";
  }
  if (has(source, "void main(") && has(source, "class ")) return ".java";
  const bool prints_like_python =
      starts_a_line("print(") || has(source, ": print(") || starts_a_line("sys.stdout.write(");
  return prints_like_python ? ".py" : "";
}

}  // namespace

std::optional<File> typed_program(const std::string& html) {
  std::string source = text_of_page(html);
  const std::string extension = extension_for_typed(source);
  if (extension.empty()) return {};
  return File{.name = "typed" + extension, .bytes = std::move(source)};
}

}  // namespace judge
